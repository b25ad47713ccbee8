// Dated balances of sub-accounts. Most have few entries, which a reader adds up. Period totals for each of a million
// would cost more than posting does, so only a busy one gets a total for each day, behind the same cursor.
import {
  equalsInOrder,
  plannedApart,
  queryWithGenericPlan,
  unindexedNumber,
  unindexedText,
} from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { LAST_SUMMED, STRETCH } from './period-totals';

/** A sub-account is busy in a currency once it has more entries than this. */
const FEW_ENTRIES = 500;
/** Counting an account's entries for each new one would take too long. One in 128, evenly spread, prompts a count. */
const IS_SAMPLED = 'hashint8(transaction_sequence * 1024 + line) % 128 = 0';

const OF_SUB_ACCOUNT = `${unindexedText('parent_code')} IS NOT NULL`;

// These two are about the account and currency of a row `used`.
const DAYS = 'sub_account_days WHERE tenant_id = $1 AND account_code = used.account_code AND currency = used.currency';

function entriesWhere(condition: string): string {
  return `
    SELECT effective_on, amount FROM ledger_entries
    WHERE ${equalsInOrder('account_code', 'used.account_code')} AND currency = used.currency AND tenant_id = $1 AND ${condition}
    ORDER BY account_code, transaction_sequence`;
}

const HAS_DAYS = `(SELECT true FROM ${DAYS} LIMIT 1)`;
const INSERT = 'INSERT INTO sub_account_days AS stored (tenant_id, account_code, currency, effective_on, amount)';

const ADD_TO_DAYS = `
  ${INSERT} SELECT $1, * FROM ${plannedApart(`
    SELECT account_code, currency, effective_on, sum(amount) FROM ${STRETCH} AND ${OF_SUB_ACCOUNT} GROUP BY 1, 2, 3`)} AS used
  WHERE ${HAS_DAYS}
  ON CONFLICT (tenant_id, account_code, currency, effective_on) DO UPDATE SET amount = stored.amount + excluded.amount`;

const SUMMED_ENTRIES = entriesWhere('transaction_sequence <= $3');

// No row conflicts. Without the clause, Citus would run this as a COPY.
const START_DAYS = `
  ${INSERT} SELECT $1, account_code, currency, effective_on, sum(amount) FROM ${plannedApart(`
    SELECT * FROM ${plannedApart(`
      SELECT DISTINCT account_code, currency FROM ${STRETCH} AND ${OF_SUB_ACCOUNT} AND ${IS_SAMPLED}`)} AS used
    WHERE CASE WHEN ${HAS_DAYS} THEN false ELSE EXISTS (${SUMMED_ENTRIES} OFFSET ${FEW_ENTRIES}) END`)} AS used,
    LATERAL ${plannedApart(SUMMED_ENTRIES)} AS entry
  GROUP BY 2, 3, 4 ON CONFLICT DO NOTHING`;

/** In this order, since an account's first days include the new entries. Once it has any, they are complete. */
export const addToSubAccountDays = [ADD_TO_DAYS, START_DAYS];

const THROUGH_DAY = `
  SELECT account_code AS code, summed.amount + (
    SELECT coalesce(sum(amount), 0)
    FROM (${entriesWhere(`transaction_sequence > summed.through AND ${unindexedNumber('effective_on')} <= $4`)}) AS entry
  ) AS amount
  FROM ${plannedApart(`
    SELECT wanted AS account_code, $2::text AS currency FROM unnest($3::text[]) AS wanted
    WHERE (SELECT parent_code FROM accounts WHERE tenant_id = $1 AND code = wanted) IS NOT NULL`)} AS used,
  LATERAL (
    SELECT coalesce(sum(amount) FILTER (WHERE effective_on <= $4), 0) AS amount,
      CASE WHEN count(*) > 0 THEN ${LAST_SUMMED} ELSE 0 END AS through
    FROM ${DAYS}
  ) AS summed`;

/** Debits less credits through a day, by code, for those of the accounts that are sub-accounts. */
export async function subAccountNetDebits(
  transaction: Transaction,
  codes: readonly string[],
  currency: Currency,
  day: Day,
): Promise<Map<string, bigint>> {
  const values = [transaction.tenantId, currency, [...new Set(codes)], day];
  const rows = await queryWithGenericPlan<{ code: string; amount: string }>(transaction, THROUGH_DAY, values);
  return new Map(rows.map(({ code, amount }) => [code, BigInt(amount)]));
}
