import { forEachWanted, plannedApart, queryWithGenericPlan } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { addDays, type Day } from '../../../platform/values/dates';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { BY_DATE, LedgerEntry } from '../../ledger/ledger-entry.entity';
import type { BankAccount } from '../bank-account.entity';
import { isMatched } from './matched-posting.entity';
import { type Posting, withoutCancelled, withSources } from './postings';

interface Search {
  around: Day[];
  days: number;
  /** Left out: any. */
  amounts?: bigint[];
  /** For each day: how many entries of those amounts to look at, and how many to give. Left out: all. */
  limits?: { read: number; found: number };
}

/** The postings near some days that wait for a line, in the order of their days. */
export async function findOpenPostings(
  transaction: Transaction,
  { accountCode, currency }: Pick<BankAccount, 'accountCode' | 'currency'>,
  { around, days, amounts, limits }: Search,
): Promise<Posting[]> {
  if (around.length === 0) return [];
  const wanted = daysAround(around, days);
  // What undoes a posting of a closed period stands on the first open day.
  const { closedThrough } = await transaction.getOwn(Tenant);
  const read = new Set(wanted);
  if (closedThrough && [...wanted].some((day) => day <= closedThrough)) read.add(addDays(closedThrough, 1));
  // With their opposites, which may cancel them.
  const sizes = amounts && [...new Set(amounts.flatMap((amount) => [amount, -amount]))];
  const ofDay = plannedApart(`
    SELECT * FROM ledger_entries
    WHERE tenant_id = $1 AND account_code = $2 AND currency = $3 AND effective_on = wanted AND ${BY_DATE}
      AND ($5::bigint[] IS NULL OR amount = ANY ($5)) LIMIT $6`);
  const open = forEachWanted('$4::date[]', `SELECT * FROM ${ofDay} AS entry WHERE NOT ${isMatched('entry')} LIMIT $7`);
  const entries = await queryWithGenericPlan<LedgerEntry>(
    transaction,
    `SELECT ${transaction.table(LedgerEntry).selection} FROM ${open} AS item ORDER BY effective_on, transaction_sequence, line`,
    [transaction.tenantId, accountCode, currency, [...read], sizes, limits?.read, limits?.found],
  );
  return withoutCancelled(await withSources(transaction, entries)).filter(({ effectiveOn }) => wanted.has(effectiveOn));
}

export function daysAround(around: Day[], days: number): Set<Day> {
  const offsets = Array.from({ length: 2 * days + 1 }, (_, index) => index - days);
  return new Set([...new Set(around)].flatMap((day) => offsets.map((offset) => addDays(day, offset))));
}
