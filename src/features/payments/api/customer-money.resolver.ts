import { Resolver, Root } from 'type-graphql';
import { create, type EntityClass } from '../../../platform/database/entity';
import { newestFirst } from '../../../platform/database/paging';
import { PageArgs } from '../../../platform/graphql/connection';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { CurrencyArg, NullableRelation, Reads, Relation } from '../../../platform/graphql/resolvers';
import { CurrencyScalar } from '../../../platform/graphql/scalars';
import type { Currency } from '../../../platform/values/currency';
import { amountIn, type CurrencyAmount, money, type Money } from '../../../platform/values/money';
import { CustomerType } from '../../customers/api/customer.types';
import { Customer } from '../../customers/customer.entity';
import { Invoice } from '../../invoices/invoice.entity';
import { amountsDueAsSeen, credits } from '../customer-balances';
import { Payment } from '../payment.entity';

const THEIRS = 'item.customerId = parent.id';

@Resolver(() => CustomerType)
export class CustomerMoneyResolver {
  @Relation(() => MoneyType, 'What the customer owes on open invoices.')
  async amountDue(
    @Root() { id }: Customer,
    @CurrencyArg() currency: Currency | null,
    @Reads() reader: Reader,
  ): Promise<Money> {
    return moneyIn(await reader.load(amountsDueAsSeen, id), await reader.currency(currency));
  }

  @Relation(() => [MoneyType], 'The same, in every currency in which something is due.')
  async amountsDue(@Root() { id }: Customer, @Reads() reader: Reader): Promise<Money[]> {
    return (await reader.load(amountsDueAsSeen, id)).map(({ amount, currency }) => money(amount, currency));
  }

  @Relation(() => MoneyType, 'Money received from the customer that is not applied to any invoice.')
  async credit(
    @Root() { id }: Customer,
    @CurrencyArg() currency: Currency | null,
    @Reads() reader: Reader,
  ): Promise<Money> {
    return moneyIn(await reader.load(credits, id), await reader.currency(currency));
  }

  @Relation(() => [MoneyType], 'The same, in every currency in which the customer has credit.')
  async credits(@Root() { id }: Customer, @Reads() reader: Reader): Promise<Money[]> {
    return (await reader.load(credits, id)).map(({ amount, currency }) => money(amount, currency));
  }

  @NullableRelation(
    () => CurrencyScalar,
    "The customer's `currency`, else that of their newest invoice, else of their newest payment, else of their newest draft. Null if there is none. Staff only.",
  )
  async usualCurrency(@Root() { id, currency }: Customer, @Reads() reader: Reader): Promise<Currency | undefined> {
    async function ofNewest(entity: EntityClass<Invoice | Payment>, condition: string): Promise<Currency | undefined> {
      const { nodes } = await reader.pageUnder(id, newestFirst(entity), create(PageArgs, { first: 1 }), condition);
      return nodes[0]?.currency;
    }
    return (
      currency ??
      (await ofNewest(Invoice, `${THEIRS} AND item.status NOT IN ('DRAFT', 'CANCELLED')`)) ??
      (await ofNewest(Payment, THEIRS)) ??
      (await ofNewest(Invoice, THEIRS))
    );
  }
}

function moneyIn(amounts: CurrencyAmount[], currency: Currency): Money {
  return money(amountIn(currency, amounts), currency);
}
