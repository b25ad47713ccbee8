import { abs } from '../../platform/values/decimal';
import { money, toMoneyInput } from '../../platform/values/money';
import type { Snapshot } from '../../platform/writer/event.entity';
import type { Plain } from '../../platform/writer/operation';
import type { LedgerEntryInput } from './api/transaction.types';
import { LedgerTransaction } from './ledger-transaction.entity';
import type { PostingLine } from './post';

export type Direction = 'DEBIT' | 'CREDIT';

export function directionOf(amount: bigint): Direction {
  return amount > 0n ? 'DEBIT' : 'CREDIT';
}

/** As `postTransaction` takes it. */
export function toEntryInput({ accountCode, currency, amount }: PostingLine): Plain<LedgerEntryInput> {
  return { accountCode, direction: directionOf(amount), amount: toMoneyInput({ amount: abs(amount), currency }) };
}

export function withReason(description: string, reason: string | undefined): string {
  return reason ? `${description}: ${reason}` : description;
}

export function entriesInEvent(lines: PostingLine[]): object[] {
  return lines.map(({ accountCode, currency, amount }) => ({
    accountCode,
    direction: directionOf(amount),
    amount: money(abs(amount), currency),
  }));
}

export function transactionSnapshot(
  { id, sequence, description, effectiveOn, reversesId, externalId, metadata }: LedgerTransaction,
  lines: PostingLine[],
  isClosing?: boolean,
): Snapshot {
  return {
    id,
    sequence: String(sequence),
    description,
    effectiveOn,
    reversesId,
    entries: entriesInEvent(lines),
    ...(isClosing && { isClosing }),
    ...(externalId && { externalId }),
    ...(metadata && { metadataId: id }),
  };
}
