import { Args, FieldResolver, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page, whereGiven } from '../../../../platform/database/paging';
import { MoneyType } from '../../../../platform/graphql/money';
import type { Reader } from '../../../../platform/graphql/reader';
import { QueryFor, Reads, Relation } from '../../../../platform/graphql/resolvers';
import { type Money, money } from '../../../../platform/values/money';
import { InvoiceType } from '../../../invoices/api/invoice.types';
import { Invoice } from '../../../invoices/invoice.entity';
import { StripeCheckout } from '../checkout.entity';
import { StripeCheckoutConnection, StripeCheckoutsArgs, StripeCheckoutType } from './checkout.types';

@Resolver(() => StripeCheckoutType)
export class StripeCheckoutResolver {
  @QueryFor('ADMIN', () => StripeCheckoutConnection, "What came of the Pay button on customers' pages, newest first.")
  stripeCheckouts(
    @Args(() => StripeCheckoutsArgs) args: StripeCheckoutsArgs,
    @Reads() reader: Reader,
  ): Promise<Page<StripeCheckout>> {
    return reader.page(newestFirst(StripeCheckout), args, whereGiven({ 'item.invoiceId = ?': args.invoiceId }));
  }

  @FieldResolver(() => MoneyType, { description: 'What was due when it was begun.' })
  amount(@Root() { amount, currency }: StripeCheckout): Money {
    return money(amount, currency);
  }

  @Relation(() => InvoiceType, 'The invoice that it pays.')
  invoice(@Root() { invoiceId }: StripeCheckout, @Reads() reader: Reader): Promise<Invoice> {
    return reader.get(Invoice, invoiceId);
  }
}
