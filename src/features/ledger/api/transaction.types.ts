import { Field, ID, InputType, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { MoneyInput } from '../../../platform/graphql/money';
import { IsList, IsMetadata, IsName, IsNotBlank, IsText } from '../../../platform/graphql/rules';
import { BigIntScalar, DateScalar, DateTimeScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { JsonObject } from '../../../platform/values/json';
import { Nested } from '../../../platform/writer/input-errors';
import type { Direction } from '../journal';
import { LedgerTransaction } from '../ledger-transaction.entity';

export const DirectionEnum = enumOf<Direction>('Direction', 'The side of an account that an entry is on.', {
  DEBIT: 'Raises assets and expenses.',
  CREDIT: 'Raises liabilities, equity and revenue.',
});

@NodeType(
  LedgerTransaction,
  'Entries that balance in each currency. It never changes: a correction is a new transaction.',
)
export class LedgerTransactionType {
  @Field(() => BigIntScalar, {
    description: "Position in the tenant's ledger: 1, 2, 3… in commit order, without gaps.",
  })
  sequence!: bigint;

  @Field(() => String, {
    description: 'Built by the server from what happened, such as PAYMENT_SETTLEMENT_<invoice id>.',
  })
  idempotencyKey!: string;

  @Field(() => String, { description: 'What happened.' })
  description!: string;

  @Field(() => DateScalar, { description: 'The day that it counts for.' })
  effectiveOn!: Day;

  @Field(() => DateTimeScalar, { description: 'When it was written.' })
  recordedAt!: Date;

  @NullableField(() => String, "The caller's own id for this transaction; unique in the tenant.")
  externalId?: string;

  @NullableField(() => JsonScalar, 'Your own data.')
  metadata?: JsonObject;
}

export const { Connection: LedgerTransactionConnection } = connectionOf(
  'LedgerTransaction',
  () => LedgerTransactionType,
);

@ObjectType('LedgerEntry', { description: 'One debit or credit.' })
export class LedgerEntryType {
  @Field(() => DateScalar, { description: "The transaction's effective day." })
  effectiveOn!: Day;
}

export const { Connection: LedgerEntryConnection } = connectionOf('LedgerEntry', () => LedgerEntryType);

@InputType({ description: 'One debit or credit.' })
export class LedgerEntryInput {
  @Field(() => String, { description: 'Any account but the two control accounts.' })
  accountCode!: string;

  @Field(() => DirectionEnum, { description: 'The side.' })
  direction!: Direction;

  @Field(() => MoneyInput, { description: 'The amount.' })
  @Nested(() => MoneyInput)
  amount!: MoneyInput;
}

/** For each input that posts a transaction on the caller's own terms. */
@InputType()
export abstract class ReferencesInput {
  @NullableField(
    () => String,
    "Unique among the tenant's transactions, so that a retry under a new key is still caught.",
  )
  @IsName()
  externalId?: string;

  @NullableField(
    () => JsonScalar,
    'Your own data, which never changes. `transactions` finds it by its top-level values.',
  )
  @IsMetadata()
  metadata?: JsonObject;
}

@InputType({ description: 'A manual journal entry.' })
export class PostTransactionInput extends ReferencesInput {
  @Field(() => String, { description: 'What happened.' })
  @IsNotBlank()
  @IsText()
  description!: string;

  @NullableField(() => DateScalar, 'Defaults to today.')
  effectiveOn?: Day;

  @Field(() => [LedgerEntryInput], { description: 'They must balance in each currency, unless this is an `exchange`.' })
  @IsList(1)
  @Nested(() => LedgerEntryInput)
  entries!: LedgerEntryInput[];

  @NullableField(() => Boolean, 'Its entries are in two currencies, and `currency-exchange` balances each.')
  exchange?: boolean;

  @NullableField(
    () => Boolean,
    "A year's closing entry, between revenue, expense and equity accounts. Income statements leave it out.",
  )
  closing?: boolean;
}

@InputType({ description: 'The earnings to move to retained earnings.' })
export class PostClosingEntryInput {
  @Field(() => DateScalar, { description: "The last day whose earnings it moves, usually a financial year's." })
  through!: Day;

  @NullableField(() => DateScalar, 'Defaults to `through`. Give a later day if that one is closed.')
  effectiveOn?: Day;
}

@InputType({ description: 'The manual journal entry to undo.' })
export class ReverseTransactionInput {
  @Field(() => ID, { description: 'The transaction.' })
  transactionId!: string;

  @NullableField(
    () => DateScalar,
    'Not before the original. Defaults to today, but for a closing entry to its own day, or the first open one after it.',
  )
  effectiveOn?: Day;

  @NullableField(() => String, "Added to the reversal's description.")
  @IsText()
  reason?: string;
}

@PayloadType('The outcome of a manual posting.')
export class TransactionPayload {
  @NullableField(() => LedgerTransactionType, 'Null on a refusal.')
  transaction?: LedgerTransaction;
}
