// The lines and postings that only the bank, or only the ledger, has by the end of a day.
import { plannedApart, queryWithGenericPlan } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import type { Day } from '../../../platform/values/dates';
import { BadInputError } from '../../../platform/values/errors';
import { OPENING_BALANCES } from '../../invoices/accounts';
import { BY_DATE } from '../../ledger/ledger-entry.entity';
import type { BankAccount } from '../bank-account.entity';
import { IS_BANKS_MONEY } from '../bank-line.entity';
import { isMatched } from '../matching/matched-posting.entity';

const MAX_OPEN_ITEMS = 100_000;

export interface UnmatchedLine {
  bankLineId: string;
  bookedOn: Day;
  amount: bigint;
  isIgnored: boolean;
}

export interface Posting {
  transactionSequence: bigint;
  line: number;
  effectiveOn: Day;
  amount: bigint;
}

export interface UnmatchedPosting extends Posting {
  /** It brought the balance over from other books, so no line will come for it, whatever its date. */
  isOpeningBalance: boolean;
}

export interface MatchedAcross extends Posting {
  bankLineId: string;
  bookedOn: Day;
}

/** `opensOn` is the day before the first statement's. */
export interface Scope {
  bankAccount: BankAccount;
  opensOn: Day;
  on: Day;
}

const LINES = `bank_lines AS item WHERE item.bank_account_id = $2 AND item.tenant_id = $1 AND ${IS_BANKS_MONEY}`;

export function findUnmatchedLines(transaction: Transaction, { bankAccount, on }: Scope): Promise<UnmatchedLine[]> {
  return queryUpToMost(
    transaction,
    `SELECT id AS "bankLineId", booked_on AS "bookedOn", amount, status = 'IGNORED' AS "isIgnored"
     FROM ${LINES} AND booked_on <= $3 AND status <> 'MATCHED'`,
    [bankAccount.id, on],
  );
}

/** Those of the statements' days. Earlier ones are in the opening balance. */
export function findUnmatchedPostings(
  transaction: Transaction,
  { bankAccount, opensOn, on }: Scope,
): Promise<UnmatchedPosting[]> {
  return queryUpToMost(
    transaction,
    `SELECT transaction_sequence AS "transactionSequence", line, effective_on AS "effectiveOn", amount,
       (SELECT bool_or(account_code = '${OPENING_BALANCES}') FROM ledger_entries
        WHERE tenant_id = $1 AND transaction_sequence = entry.transaction_sequence) AS "isOpeningBalance"
     FROM ledger_entries AS entry
     WHERE account_code = $2 AND currency = $3 AND tenant_id = $1 AND effective_on > $4 AND effective_on <= $5
       AND ${BY_DATE} AND NOT (${isMatched('entry')})`,
    [bankAccount.accountCode, bankAccount.currency, opensOn, on],
  );
}

/** Matched postings that the day's end divides from their lines, and those from before the first statement. */
export function findMatchedAcross(
  transaction: Transaction,
  { bankAccount, opensOn, on }: Scope,
): Promise<MatchedAcross[]> {
  const postings = plannedApart(`
    SELECT transaction_sequence, line, effective_on FROM matched_postings WHERE bank_line_id = bank.id AND tenant_id = $1`);
  return queryUpToMost(
    transaction,
    `SELECT bank.id AS "bankLineId", booked_on AS "bookedOn", transaction_sequence AS "transactionSequence", line,
       effective_on AS "effectiveOn", (
         SELECT amount FROM ledger_entries
         WHERE tenant_id = $1 AND transaction_sequence = matched.transaction_sequence AND line = matched.line
       ) AS amount
     FROM ${plannedApart(`SELECT id, booked_on FROM ${LINES}`)} AS bank, LATERAL ${postings} AS matched
     WHERE (booked_on <= $4) <> (effective_on <= $4) OR effective_on <= $3`,
    [bankAccount.id, opensOn, on],
  );
}

async function queryUpToMost<Row>(transaction: Transaction, sql: string, values: unknown[]): Promise<Row[]> {
  const rows = await queryWithGenericPlan<Row>(transaction, `${sql} LIMIT ${MAX_OPEN_ITEMS + 1}`, [
    transaction.tenantId,
    ...values,
  ]);
  if (rows.length <= MAX_OPEN_ITEMS) return rows;
  throw new BadInputError(
    `More than ${MAX_OPEN_ITEMS} lines or postings are unmatched on that day. Import and match its statements, or choose an earlier day.`,
  );
}
