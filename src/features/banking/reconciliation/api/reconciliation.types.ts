import { Field, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../../platform/graphql/connection';
import { DateScalar } from '../../../../platform/graphql/scalars';
import { enumOf, MoneyField, NullableField, NullableMoneyField } from '../../../../platform/graphql/types';
import type { Day } from '../../../../platform/values/dates';
import type { ItemKind } from '../reconcile';

const ItemKindEnum = enumOf<ItemKind>('BankReconciliationItemKind', 'Why only one side has this money on the day.', {
  UNMATCHED_LINE: 'A line that waits to be matched.',
  IGNORED_LINE: 'A line that was ignored, so the ledger never gets it.',
  POSTED_LATER: 'A line that is matched to a posting of a later day.',
  UNMATCHED_POSTING: 'A posting that no line accounts for.',
  AT_BANK_LATER: 'A posting that is matched to a line of a later day.',
});

@ObjectType({ description: 'Money that only the bank, or only the ledger, has by the end of the day.' })
export class BankReconciliationItem {
  @Field(() => ItemKindEnum, { description: 'Which side has it, and why the other does not.' })
  kind!: ItemKind;

  @Field(() => DateScalar, { description: 'Its day on the side that has it.' })
  on!: Day;

  @MoneyField("What it adds to `difference`: a line's amount, or a posting's with the sign turned.")
  amount!: bigint;
}

export const { Connection: BankReconciliationItemConnection } = connectionOf(
  'BankReconciliationItem',
  () => BankReconciliationItem,
);

@ObjectType({
  description:
    'A bank account against its ledger account. `difference` = `openingDifference` + `itemsTotal` + `unexplained`.',
})
export class BankReconciliation {
  @Field(() => DateScalar, { description: 'The day at whose end both balances are taken.' })
  on!: Day;

  @NullableField(() => DateScalar, "The last day of any statement. After it, the bank's balance is the last known one.")
  statementsEndOn?: Day;

  @NullableMoneyField('Null if no statement or argument gives a balance, or the day is before the first statement.')
  bankBalance?: bigint;

  @MoneyField("The ledger account's balance.")
  ledgerBalance!: bigint;

  @NullableMoneyField("The bank's balance less the ledger's. Null if the bank's is.")
  difference?: bigint;

  @NullableMoneyField(
    "The first statement's opening balance, less the unmatched postings before it and any opening balance in the ledger. Null if no statement gives a balance.",
  )
  openingDifference?: bigint;

  @MoneyField('The sum of all `items`.')
  itemsTotal!: bigint;

  @NullableMoneyField(
    "What the bank's balance moved by without a line, as when a statement is missing. Null if `difference` is.",
  )
  unexplained?: bigint;
}
