import { ArgsType, ID } from 'type-graphql';
import { BY_FIGURE, orderOf } from '../../../platform/graphql/list-arguments';
import { IsText, MAX_NAME_LENGTH } from '../../../platform/graphql/rules';
import { AmountScalar, DateScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import type { BankLineSortKey } from '../bank-line-list';
import type { BankLineStatus } from '../bank-line.entity';
import { BankLineStatusEnum } from './bank-line.types';

export const BANK_LINE_SORT_KEYS: Record<BankLineSortKey, string> = {
  CREATED_AT: 'When the line was imported.',
  BOOKED_ON: 'The day on which the bank booked it.',
  AMOUNT: `Its amount, with its sign. ${BY_FIGURE}`,
};

export const BankLineOrder = orderOf('BankLine', BANK_LINE_SORT_KEYS);

@ArgsType()
export class BankLineFilter {
  @NullableField(() => BankLineStatusEnum, 'With this status. Left out: any but WITHDRAWN.')
  status?: BankLineStatus | null;

  @NullableField(() => ID, 'Of this bank account.')
  bankAccountId?: string | null;

  @NullableField(() => ID, 'Added by this import, even if it was withdrawn.')
  importId?: string | null;

  @NullableField(() => Boolean, 'Only the lines that wait as possible duplicates, or only the others.')
  possibleDuplicate?: boolean | null;

  @NullableField(
    () => String,
    "Part of the text, the counterparty's name or account, or a reference, in any letter case, with or without accents.",
  )
  @IsText(MAX_NAME_LENGTH)
  search?: string | null;

  @NullableField(() => DateScalar, 'Booked on or after this day.')
  bookedFrom?: Day | null;

  @NullableField(() => DateScalar, 'Booked on or before this day.')
  bookedThrough?: Day | null;

  @NullableField(() => AmountScalar, 'With an amount of at least this, in major units. Money out is negative.')
  minAmount?: Decimal | null;

  @NullableField(() => AmountScalar, 'With an amount of at most this, in major units. Money out is negative.')
  maxAmount?: Decimal | null;
}
