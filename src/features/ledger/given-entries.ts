// Entries as a caller gives them, for a transaction or a hold.
import { abs } from '../../platform/values/decimal';
import { describeMoney, toMinorUnits } from '../../platform/values/money';
import { found, type InputPath, Refusal } from '../../platform/values/refusal';
import type { LedgerEntryInput } from './api/transaction.types';
import { refuseControlAccount, refuseUnpostable } from './postable';
import { imbalancesOf } from './exchange';
import type { Funds } from './funds';
import type { PostingLine } from './post';

export function linesOf({ entries = [] }: { entries?: LedgerEntryInput[] }): PostingLine[] {
  return entries.map(({ accountCode, direction, amount }, index) => {
    const minorUnits = toMinorUnits(amount, ['entries', index, 'amount', 'amount']);
    return { accountCode, currency: amount.currency, amount: direction === 'DEBIT' ? minorUnits : -minorUnits };
  });
}

export function accountPath(index: number): InputPath {
  return ['entries', index, 'accountCode'];
}

export function refuseControlAccounts(lines: PostingLine[]): void {
  lines.forEach(({ accountCode }, index) => {
    refuseControlAccount(accountCode, accountPath(index));
  });
}

/** `advice` is for lines that are out of balance in several currencies. */
export function refuseImbalance(lines: PostingLine[], advice = ''): void {
  const [first, second] = imbalancesOf(lines);
  if (!first) return;
  const sides = first.amount > 0n ? 'Debits exceed credits' : 'Credits exceed debits';
  const message = `${sides} by ${describeMoney(abs(first.amount), first.currency)}. They must be equal in each currency.`;
  throw new Refusal('UNBALANCED_TRANSACTION', ['entries'], second && advice ? `${message} ${advice}` : message);
}

export function refuseUnpostableLines(lines: PostingLine[], { accounts }: Funds): void {
  lines.forEach(({ accountCode }, index) => {
    const path = accountPath(index);
    refuseUnpostable(found(accounts.get(accountCode), 'account', path), path);
  });
}
