import { Field, ObjectType } from 'type-graphql';
import { DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import { MoneyField, NullableField } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import type { Account } from '../../ledger/account.entity';
import { AccountObjectType } from '../../ledger/api/account.types';
import type { Balances } from '../general-ledger';

@ObjectType({
  description: "An account's balances at both ends of a period. Debits are positive, and credits negative.",
})
class GeneralLedgerBalances {
  @MoneyField('Before the first day.')
  opening!: bigint;

  @MoneyField('At the end of the last day.')
  closing!: bigint;
}

@ObjectType({
  description:
    'One account in one currency. Its `statement` has the entries. Debits are positive, and credits negative.',
})
export class GeneralLedgerSection extends GeneralLedgerBalances {
  @Field(() => AccountObjectType, { description: 'The account.' })
  account!: Account;

  @NullableField(
    () => GeneralLedgerBalances,
    "In the tenant's currency, as consolidated reports count them. Null for `currency-exchange`, and for another currency if the tenant has no rates.",
  )
  converted?: Balances;
}

@ObjectType({ description: "An entry in the tenant's currency, rounded by itself." })
export class ConvertedEntry {
  @MoneyField('On the side that the entry has.')
  amount!: bigint;

  @Field(() => DecimalScalar, { description: "How much of the entry's currency one unit of the tenant's buys." })
  rate!: Decimal;

  @Field(() => DateScalar, {
    description: 'The day whose rate it takes: its own, or that of the invoice that it undoes.',
  })
  on!: Day;
}
