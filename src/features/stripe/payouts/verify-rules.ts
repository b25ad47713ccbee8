import type { Checks } from '../../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../../platform/verify/rule';
import { STRIPE_CLEARING } from '../accounts';
import { IN_TRANSIT } from './accounts';
import { POSTING_KEY } from './postings';

/** SQL for what the posting in this column put on an account, in the currency of `item`. */
function posted(column: string, accountCode: string): string {
  // No join: without nested loops, it would read all entries for each item.
  return `coalesce((
    SELECT sum(entry.amount) FROM ledger_entries AS entry WHERE entry.tenant_id = $1
      AND entry.transaction_sequence = (SELECT sequence FROM ledger_transactions WHERE tenant_id = $1 AND id = item.${column})
      AND entry.account_code || '' = ${accountCode} AND entry.currency = item.currency
  ), 0)`;
}

const IN_TRANSIT_CODE = `(SELECT code FROM accounts WHERE tenant_id = $1 AND role = '${IN_TRANSIT.role}')`;
const IS_BOOKED = "status IN ('BOOKED', 'IN_TRANSIT') OR reason IN ('BANK_ACCOUNT_UNKNOWN', 'POSTED_BY_HAND')";

const balanceTransactions: Rule = {
  check: "Stripe's balance transactions",
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        [`what it changed in ${STRIPE_CLEARING}`]: [
          `recorded + ${posted('transaction_id', `'${STRIPE_CLEARING}'`)}`,
          `CASE WHEN ${IS_BOOKED} THEN amount - fee ELSE 0 END`,
        ],
        'what arrived of it': [
          posted('arrival_id', IN_TRANSIT_CODE),
          'CASE WHEN arrival_id IS NULL THEN 0 ELSE amount END',
        ],
      })} AS fault
    FROM stripe_balance_transactions AS item WHERE tenant_id = $1`,
};

const postings: Rule = {
  check: "postings of Stripe's balance",
  sql: `
    SELECT posting.id AS record, posting.sequence AS position,
      ${mismatch({
        'the number of balance transactions that it stands for': [
          'coalesce(named.times, 0)',
          'CASE WHEN reversal.id IS NULL THEN 1 ELSE 0 END',
        ],
      })} AS fault
    FROM ${own('ledger_transactions')} AS posting
    LEFT JOIN ${own('ledger_transactions')} AS reversal ON reversal.reverses_id = posting.id
    LEFT JOIN (
      SELECT posting_id, count(*) AS times
      FROM stripe_balance_transactions, unnest(ARRAY[transaction_id, arrival_id]::text[]) AS posting_id
      WHERE tenant_id = $1 GROUP BY posting_id
    ) AS named ON named.posting_id = posting.id
    WHERE starts_with(posting.idempotency_key, '${POSTING_KEY}')`,
};

export const verify: Checks = { money: [balanceTransactions, postings] };
