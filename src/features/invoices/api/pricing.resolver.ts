import { Arg, FieldResolver, Resolver, Root } from 'type-graphql';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { AmountScalar, DateScalar } from '../../../platform/graphql/scalars';
import { dropIdleNulls } from '../../../platform/graphql/validation';
import type { Day } from '../../../platform/values/dates';
import { ZERO } from '../../../platform/values/decimal';
import { formatPrice, type Money, money } from '../../../platform/values/money';
import { found } from '../../../platform/values/refusal';
import type { TaxCategory } from '../../../platform/values/tax-category';
import { TaxCategoryEnum } from '../../customers/api/party.types';
import { Customer } from '../../customers/customer.entity';
import { grossTotals } from '../gross-pricing';
import { InvoiceLine } from '../invoice-line.entity';
import type { Invoice } from '../invoice.entity';
import { priceLines } from '../price-lines';
import { checkRevenueAccounts, loadRevenueAccounts } from '../revenue-accounts';
import { categoryOfLine } from '../tax-categories';
import { dueOnIfSent, hasMovingDueDate } from '../terms';
import { convertedTaxOf, ConvertedTaxType } from './converted-tax.types';
import { InvoicePricingInput } from './draft.inputs';
import {
  GROSS_FEE,
  GROSS_SUBTOTAL,
  InvoiceLineType,
  InvoicePreview,
  InvoiceTaxType,
  InvoiceType,
  taxesOf,
} from './invoice.types';
import { previewOf } from './preview';

@Resolver(() => InvoiceType)
export class InvoicePricingResolver {
  @QueryFor('READER', () => InvoicePreview, 'Prices lines as `createInvoice` would, and stores nothing.')
  async previewInvoice(
    @Arg('input', () => InvoicePricingInput, { description: 'The lines.' }) input: InvoicePricingInput,
    @Reads() reader: Reader,
  ): Promise<Readonly<InvoicePreview>> {
    dropIdleNulls(input);
    const { customerId } = input;
    const customer =
      customerId === undefined ? undefined : found(await reader.find(Customer, customerId), 'customer', ['customerId']);
    checkRevenueAccounts(await loadRevenueAccounts(await reader.transaction(), [input]), input.lines);
    return previewOf(priceLines(await reader.tenant(), customer, input));
  }

  // Not a `Relation`, which would make every mutation that selects it read the invoice again.
  @FieldResolver(() => DateScalar, {
    description: 'The last day to pay on time. On a draft with `paymentTermsDays`, as if it were sent today.',
  })
  dueOn(@Root() invoice: Invoice, @Reads() reader: Reader): Day | Promise<Day> {
    return hasMovingDueDate(invoice) ? reader.today().then((today) => dueOnIfSent(invoice, today)) : invoice.dueOn;
  }

  @FieldResolver(() => [InvoiceTaxType], { description: 'Tax by category and rate, lowest rate first.' })
  taxes(@Root() invoice: Invoice): object[] {
    return taxesOf(invoice);
  }

  @FieldResolver(() => ConvertedTaxType, {
    nullable: true,
    description:
      "Its tax in the tenant's currency. Null unless it is in another, has tax, and was sent when the tenant had exchange rates.",
  })
  convertedTax(@Root() { convertedTax }: Invoice): object | null {
    return convertedTaxOf(convertedTax);
  }

  @NullableRelation(() => MoneyType, GROSS_SUBTOTAL)
  grossSubtotal(@Root() invoice: Invoice, @Reads() reader: Reader): Promise<Money | undefined> {
    return grossFigure('subtotal', invoice, reader);
  }

  @NullableRelation(() => MoneyType, GROSS_FEE)
  grossPlatformFee(@Root() invoice: Invoice, @Reads() reader: Reader): Promise<Money | undefined> {
    return grossFigure('platformFee', invoice, reader);
  }
}

async function grossFigure(
  name: 'subtotal' | 'platformFee',
  { id, pricesIncludeTax, total, currency }: Invoice,
  reader: Reader,
): Promise<Money | undefined> {
  if (!pricesIncludeTax) return undefined;
  return money(grossTotals(total, await reader.findAll(InvoiceLine, 'invoiceId', id))[name], currency);
}

@Resolver(() => InvoiceLineType)
export class InvoiceLineResolver {
  @FieldResolver(() => AmountScalar, {
    description: "With at least the currency's decimals. It includes tax where the invoice's prices do.",
  })
  unitPrice(@Root() { unitPrice, currency }: InvoiceLine): string {
    return formatPrice(unitPrice, currency);
  }

  @FieldResolver(() => AmountScalar, { description: 'Taken off the whole line, after `discountPercent`.' })
  discountAmount(@Root() { discountAmount, currency }: InvoiceLine): string {
    return formatPrice(discountAmount ?? ZERO, currency);
  }

  @FieldResolver(() => TaxCategoryEnum, { description: 'Why it is taxed as it is.' })
  taxCategory(@Root() line: InvoiceLine): TaxCategory {
    return categoryOfLine(line);
  }
}
