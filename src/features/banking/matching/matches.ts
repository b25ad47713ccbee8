// Making and releasing a match. Every kind of match goes through here.
import { present } from '../../../platform/values/collections';
import { sum } from '../../../platform/values/decimal';
import { found, Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import { LedgerEntry } from '../../ledger/ledger-entry.entity';
import type { Payment } from '../../payments/payment.entity';
import type { BankAccount } from '../bank-account.entity';
import { BankLine, type BankLineStatus } from '../bank-line.entity';
import { lineSnapshot } from '../line-snapshot';
import { BankMatch, type MatchOrigin } from './bank-match.entity';
import { type Booking, MatchedPosting } from './matched-posting.entity';

/** A line and a posting of one amount that are at most this far apart are taken for the same money. */
export const FEW_DAYS = 5;
/** Up to this far apart, they may be. */
export const MAX_DAYS_APART = 14;
const MAX_ACCOUNT_LENGTH = 64;

/** One posting of a match. */
export interface Link {
  entry: Pick<LedgerEntry, 'transactionSequence' | 'line' | 'amount' | 'effectiveOn'>;
  /** Left out for a posting that was in the books already. */
  booked?: { as: Booking; id: string };
  /** The payment whose arrival it is. */
  payment?: Pick<Payment, 'id' | 'customerId' | 'amount'>;
  payerAccount?: string | null;
}

export function stageMatch(books: Books, line: BankLine, links: Link[], origin: MatchOrigin, ruleId?: string): void {
  if (sum(links, ({ entry }) => entry.amount) !== line.amount) throw new Error('A match must add up to its line');
  const bankLineId = line.id;
  books.insert(BankMatch, { bankLineId, origin, ruleId: ruleId ?? null, matchedAt: books.now });
  for (const { entry, booked, payment, payerAccount } of links) {
    books.insert(MatchedPosting, {
      transactionSequence: entry.transactionSequence,
      line: entry.line,
      bankLineId,
      effectiveOn: entry.effectiveOn,
      booking: booked?.as ?? null,
      recordId: booked?.id ?? payment?.id ?? null,
      customerId: payment?.customerId ?? null,
      paymentAmount: payment?.amount ?? null,
      payerAccount: (payment && payerKey(payerAccount)) ?? null,
    });
  }
  books.update(line, { status: 'MATCHED', isExamined: true, waitsForPaymentId: null });
  if (!books.tenant.hasBankMatches) books.update(books.tenant, { hasBankMatches: true });
  const paymentIds = links.flatMap(({ payment }) => payment?.id ?? []);
  books.emit('bank_line.matched', lineSnapshot(line, { origin, paymentIds }));
}

/** The line waits again, and is left to a person from now on. Nothing is posted. */
export function releaseMatch(books: Books, line: BankLine, match: BankMatch, postings: MatchedPosting[]): void {
  for (const row of [match, ...postings]) books.staging.delete(row);
  books.update(line, { status: 'UNMATCHED', wasUndone: true });
  books.emit('bank_line.unmatched', lineSnapshot(line));
}

/** Gives the postings that it had. */
export async function loadAndReleaseMatch(books: Books, line: BankLine): Promise<MatchedPosting[]> {
  const [[match], postings] = await Promise.all([
    books.transaction.findAll(BankMatch, 'bankLineId', [line.id]),
    books.transaction.findAll(MatchedPosting, 'bankLineId', [line.id]),
  ]);
  releaseMatch(books, line, present(match), postings);
  return postings;
}

/** Lines that were not booked because they might have been one of these payments get another look. It sees only what has been sent. */
export async function reexamineLinesWaitingFor(books: Books, links: Link[]): Promise<void> {
  const paymentIds = links.flatMap(({ payment, booked }) => (payment && !booked ? [payment.id] : []));
  if (paymentIds.length === 0) return;
  for (const line of await books.transaction.findAll(BankLine, 'waitsForPaymentId', paymentIds)) {
    books.update(line, { waitsForPaymentId: null, isExamined: false });
  }
}

/** The entries on the account that are staged and not yet written, by transaction. No booking makes more than one. */
export function stagedPostings(
  books: Books,
  account: Pick<BankAccount, 'accountCode' | 'currency'>,
): Map<bigint, LedgerEntry> {
  const entries = books.staging.staged(LedgerEntry).filter((entry) => isOn(account, entry));
  return new Map(entries.map((entry) => [entry.transactionSequence, entry]));
}

export function isOn(
  account: Pick<BankAccount, 'accountCode' | 'currency'>,
  entry: Pick<LedgerEntry, 'accountCode' | 'currency'>,
): boolean {
  return entry.accountCode === account.accountCode && entry.currency === account.currency;
}

/** The one spelling under which a payer's account is remembered. */
export function payerKey(account: string | null | undefined): string | undefined {
  const key = account?.toUpperCase().replace(/[^0-9A-Z]/g, '');
  return key && key.length <= MAX_ACCOUNT_LENGTH && /[1-9]/.test(key) ? key : undefined;
}

/** `action` completes "…so it cannot be". */
export async function loadLine(books: Books, id: string, status: BankLineStatus, action: string): Promise<BankLine> {
  const line = found(await books.transaction.find(BankLine, id), 'bank line', ['lineId']);
  if (line.status !== status) {
    const code = line.status === 'MATCHED' ? 'DUPLICATE' : 'INVALID_INPUT';
    throw new Refusal(
      code,
      ['lineId'],
      `This line is ${line.status}, so it cannot be ${action}. It must be ${status}.`,
    );
  }
  if (status === 'UNMATCHED' && line.duplicateOfId !== null) {
    const message = `This line may be a copy of another, so it cannot be ${action} yet. Say whether it is, with resolveBankLineDuplicate.`;
    throw new Refusal('DUPLICATE', ['lineId'], message, line.duplicateOfId);
  }
  return line;
}
