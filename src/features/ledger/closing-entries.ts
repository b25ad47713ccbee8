// A closing entry moves earnings to equity, and is no income or expense itself.
import { plannedApart, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { type InputPath, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Account } from './account.entity';
import { CURRENCY_EXCHANGE, isAssetOrLiability } from './chart';
import { ClosingEntry } from './closing-entry.entity';
import { TOP_LEVEL_CODE } from './ledger-entry.entity';
import type { LedgerTransaction } from './ledger-transaction.entity';
import type { PostedEntry } from './read-postings';

/** Ends a closing entry's ledger key, so that the hash covers the mark. */
export const CLOSING_MARK = '_CLOSING';

/** Before that mark, where the entry is dated after the last day of the earnings that it closes. */
const THROUGH_MARK = '_THROUGH_';

export interface ClosingLine
  extends Omit<PostedEntry, 'parentCode'>, Pick<ClosingEntry, 'closesOn'>, Pick<Account, 'type'> {
  /** The last day of the earnings that it closes. */
  through: Day;
  /** The closing entry's own, which a reversal repeats. */
  closingSequence: bigint;
}

const ORIGINAL = plannedApart(`
  SELECT sequence, idempotency_key FROM ledger_transactions WHERE tenant_id = $1 AND id = (
    SELECT coalesce(reverses_id, id) FROM ledger_transactions WHERE tenant_id = $1 AND sequence = closing.transaction_sequence
  )`);

const ENTRIES = 'ledger_entries WHERE tenant_id = $1 AND transaction_sequence = closing.transaction_sequence';

const LINES = {
  asPosted: `SELECT line, account_code, currency, amount::numeric FROM ${ENTRIES}`,
  underParents: `
    SELECT min(line) AS line, ${TOP_LEVEL_CODE} AS account_code, currency, sum(amount) AS amount FROM ${ENTRIES}
    GROUP BY 2, 3, CASE WHEN parent_code IS NULL THEN line END`,
};

/** What a closing entry's ledger key ends with. */
export function closingSuffix(effectiveOn: Day, through = effectiveOn): string {
  return (through === effectiveOn ? '' : THROUGH_MARK + through) + CLOSING_MARK;
}

export function isClosingEntry({ idempotencyKey }: LedgerTransaction): boolean {
  return idempotencyKey.endsWith(CLOSING_MARK);
}

/** `posted` is a closing entry, or the reversal of `original`. */
export function listAsClosing(books: Books, posted: LedgerTransaction, original = posted): void {
  const { sequence: transactionSequence, effectiveOn } = posted;
  books.insert(ClosingEntry, { transactionSequence, effectiveOn, closesOn: original.effectiveOn });
}

/** If it changed what the firm has or owes, income statements would no longer explain the balance sheet. */
export function refuseUnclosable(account: Pick<Account, 'code' | 'type' | 'role'>, path: InputPath): void {
  if (isAssetOrLiability(account) || account.role === CURRENCY_EXCHANGE.role) {
    const message = `A closing entry moves revenue and expenses to equity, so it cannot post to ${account.code}.`;
    throw new Refusal('INVALID_INPUT', path, message);
  }
}

/**
 * The entries of closing entries and of their reversals. A day that is left out sets no limit. As in reports, a parent
 * has one line for all its sub-accounts, unless they are wanted as posted.
 */
export async function closingLines(
  transaction: Transaction,
  { from, through }: { from?: Day; through?: Day | null },
  form: keyof typeof LINES = 'underParents',
): Promise<ClosingLine[]> {
  const rows = await queryWithGenericPlan<Omit<ClosingLine, 'amount'> & { amount: string }>(
    transaction,
    `SELECT transaction_sequence AS "transactionSequence", effective_on AS "effectiveOn", closes_on AS "closesOn", line,
       account_code AS "accountCode", currency, amount, (SELECT type FROM accounts WHERE tenant_id = $1 AND code = account_code),
       original.sequence AS "closingSequence",
       coalesce(substring(original.idempotency_key FROM '${THROUGH_MARK}(.*)${CLOSING_MARK}')::date, closes_on) AS through
     FROM closing_entries AS closing, LATERAL ${ORIGINAL} AS original, LATERAL ${plannedApart(LINES[form])} AS entry
     WHERE tenant_id = $1 AND effective_on BETWEEN $2 AND $3 ORDER BY transaction_sequence, line`,
    [transaction.tenantId, from ?? '-infinity', through ?? 'infinity'],
  );
  return rows.map((row) => ({ ...row, amount: BigInt(row.amount) }));
}

/** For each transaction, whether it is a closing entry or the reversal of one. */
export async function areClosing(transaction: Transaction, sequences: readonly bigint[]): Promise<boolean[]> {
  const rows = await transaction.findAll(ClosingEntry, 'transactionSequence', sequences);
  const listed = new Set(pluck(rows, 'transactionSequence'));
  return sequences.map((sequence) => listed.has(sequence));
}
