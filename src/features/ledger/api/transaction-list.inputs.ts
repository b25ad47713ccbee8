import { ArgsType, InputType } from 'type-graphql';
import { orderOf } from '../../../platform/graphql/list-arguments';
import { IsMetadata, Rule } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { JsonObject } from '../../../platform/values/json';
import { Nested } from '../../../platform/writer/input-errors';
import type { TransactionSortKey } from '../transaction-list';

export const LedgerTransactionOrder = orderOf<TransactionSortKey>('LedgerTransaction', {
  SEQUENCE: 'The order of posting.',
  EFFECTIVE_ON: 'The day that it counts for.',
});

const MAX_WANTED_VALUES = 20;

@InputType({ description: 'A transaction must meet all that is given.' })
export class TransactionFilter {
  @NullableField(() => String, 'Only the one with this `externalId`.')
  externalId?: string | null;

  @NullableField(() => String, 'With an entry on this account, or on one of its sub-accounts.')
  accountCode?: string | null;

  @NullableField(() => DateScalar, 'Effective on or after this day.')
  from?: Day | null;

  @NullableField(() => DateScalar, 'Effective on or before this day.')
  through?: Day | null;

  @NullableField(() => JsonScalar, 'Top-level values that the metadata must have. The number 1 is not the text "1".')
  @Rule(`have at most ${MAX_WANTED_VALUES} values`, (wanted: object) => Object.keys(wanted).length <= MAX_WANTED_VALUES)
  @IsMetadata()
  metadata?: JsonObject | null;
}

@ArgsType()
export class TransactionArgs {
  @NullableField(() => TransactionFilter, 'Narrows the list, together with the other arguments.')
  @Nested(() => TransactionFilter)
  filter?: TransactionFilter | null;

  @NullableField(() => DateScalar, 'Effective on or after this day.')
  effectiveFrom?: Day | null;

  @NullableField(() => DateScalar, 'Effective on or before this day.')
  effectiveThrough?: Day | null;

  @NullableField(() => CurrencyScalar, 'With an entry in this currency.')
  currency?: Currency | null;
}
