import { Args, Resolver, Root } from 'type-graphql';
import type { Order } from '../../../platform/database/paging';
import { PageArgs, Paged, pageRequest } from '../../../platform/graphql/connection';
import { OrderArg } from '../../../platform/graphql/list-arguments';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { AsOfArg, CurrencyArg, Reads, Relation, ReportFor } from '../../../platform/graphql/resolvers';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { type Money, money } from '../../../platform/values/money';
import { CustomerType } from '../../customers/api/customer.types';
import { Customer } from '../../customers/customer.entity';
import { type Aging, aging } from '../aging';
import { agingByCustomer, type AgingSortKey, type CustomerAging, type CustomerAgingPage } from '../aging-by-customer';
import { customerCredit } from '../customer-credit';
import { AgingFilterArgs, CustomerAgingOrder } from './aging.inputs';
import { AgingType, CustomerAgingConnection, CustomerAgingType } from './aging.types';
import { ConsolidatedArg, dayScopeOf } from './consolidated.args';

@Resolver(() => CustomerAgingType)
export class AgingResolver {
  @ReportFor('READER', () => AgingType, 'What customers owed on a day, by default today, and how late it was.')
  async aging(
    @CurrencyArg() currency: Currency | null,
    @AsOfArg() asOf: Day | null,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<Aging> {
    return aging(await reader.transaction(), await dayScopeOf(reader, currency, consolidated, asOf));
  }

  @ReportFor(
    'READER',
    () => CustomerAgingConnection,
    'The ageing of each customer who owed something. Later postings do not disturb the paging.',
  )
  async agingByCustomer(
    @CurrencyArg() currency: Currency | null,
    @AsOfArg() asOf: Day | null,
    @ConsolidatedArg() consolidated: boolean | null,
    @Args(() => AgingFilterArgs) filter: Readonly<AgingFilterArgs>,
    @OrderArg(CustomerAgingOrder, 'the oldest customer first') order: Order<AgingSortKey> | null,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<CustomerAgingPage> {
    const query = await dayScopeOf(reader, currency, consolidated, asOf);
    return agingByCustomer(await reader.transaction(), { ...query, ...filter }, order, pageRequest(args));
  }

  @ReportFor(
    'READER',
    () => MoneyType,
    "All customers' unapplied money. Equals the customer-credit balance on the same day.",
  )
  async customerCredit(
    @CurrencyArg() requested: Currency | null,
    @AsOfArg() asOf: Day | null,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<Money> {
    const scope = await dayScopeOf(reader, requested, consolidated, asOf);
    return money(await customerCredit(await reader.transaction(), scope), scope.currency);
  }

  @Relation(() => CustomerType, 'The customer.')
  customer(@Root() { customerId }: CustomerAging, @Reads() reader: Reader): Promise<Customer> {
    return reader.get(Customer, customerId);
  }
}

@Resolver(() => CustomerAgingConnection)
export class CustomerAgingPageResolver {
  @Relation(() => AgingType, 'The sum over all pages. The same on every page.')
  total(@Root() page: CustomerAgingPage): Promise<Aging> {
    return page.total();
  }
}
