import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { CLOSING_MARK } from './closing-entries';
import { GENESIS_HASH } from './hash-chain';
import { stretchOf, TOP_LEVEL_CODE } from './ledger-entry.entity';
import { LAST_SUMMED } from './period-totals';
import { findNotedHead, walkChain } from './verify-chain';
import { referenceRules } from './verify-references';
import { noOverdraft } from './verify-limits';
import { subAccountRules } from './verify-sub-accounts';

const runningTotals: Rule = {
  check: 'running totals',
  sql: `
    SELECT
      concat(
        (SELECT id || ' ' FROM ledger_transactions WHERE tenant_id = $1 AND sequence = transaction_sequence),
        format('(transaction %s, entry %s)', transaction_sequence, line)
      ) AS record,
      ARRAY[transaction_sequence, line] AS position,
      ${mismatch({
        transaction_sequence: ['transaction_sequence', 'greatest(transaction_sequence, 1)'],
        running_total: ['running_total', 'so_far'],
        stretch: ['stretch', stretchOf('transaction_sequence')],
      })} AS fault
    FROM (
      SELECT transaction_sequence, line, running_total, stretch,
        sum(amount) OVER (
          PARTITION BY account_code, currency ORDER BY transaction_sequence, line ROWS UNBOUNDED PRECEDING
        ) AS so_far
      FROM ledger_entries WHERE tenant_id = $1
    ) AS entry`,
};

const SUMMED_ENTRIES = `ledger_entries WHERE tenant_id = $1 AND transaction_sequence <= ${LAST_SUMMED}`;

// It compares what each day or month adds to the total before it. Where that is nothing, no row takes part in the join.
const periodTotals: Rule = {
  check: 'period totals',
  sql: `
    WITH days AS (
      SELECT ${TOP_LEVEL_CODE} AS account_code, currency, effective_on::timestamp AS day, sum(amount) AS amount
      FROM ${SUMMED_ENTRIES} GROUP BY 1, 2, 3
    ), entered AS (
      SELECT account_code, currency, 'month' AS span, date_trunc('month', day)::date AS starts_on,
        date_part('day', day)::integer AS part, amount
      FROM days
      UNION ALL
      SELECT account_code, currency, 'year', date_trunc('year', day)::date, date_part('month', day)::integer, sum(amount)
      FROM days GROUP BY 1, 2, 4, 5
    ), stored AS (
      SELECT account_code, currency, span, starts_on, part, totals[part] - coalesce(totals[part - 1], 0) AS amount
      FROM period_totals, generate_series(1, cardinality(totals)) AS part
      WHERE tenant_id = $1 AND (totals[part] = coalesce(totals[part - 1], 0)) IS NOT TRUE
    )
    SELECT format('%s in %s (the %s from %s, part %s)', account_code, currency, span, starts_on, part) AS record,
      (starts_on, part, account_code, currency, span) AS position,
      ${mismatch({ total: ['CASE WHEN stored.part IS NULL THEN 0 ELSE stored.amount END', 'coalesce(entered.amount, 0)'] })} AS fault
    FROM stored FULL JOIN entered USING (account_code, currency, span, starts_on, part)`,
};

const periodTotalCursor: Rule = {
  check: 'period totals',
  sql: `
    SELECT 'their cursor' AS record, 1 AS position,
      ${mismatch({
        transaction_sequence: [
          'transaction_sequence',
          `SELECT coalesce(max(transaction_sequence), 0) FROM ${SUMMED_ENTRIES}`,
        ],
        currencies: ['currencies', `ARRAY(SELECT DISTINCT currency::text FROM ${SUMMED_ENTRIES} ORDER BY 1)`],
      })} AS fault
    FROM period_total_cursors WHERE tenant_id = $1`,
};

const closingEntries: Rule = {
  check: 'closing entries',
  sql: `
    WITH marked AS (
      SELECT id, sequence, effective_on FROM ledger_transactions
      WHERE tenant_id = $1 AND right(idempotency_key, ${CLOSING_MARK.length}) = '${CLOSING_MARK}'
    ), posted AS (
      SELECT sequence AS transaction_sequence, effective_on, effective_on AS closes_on FROM marked
      UNION ALL
      SELECT reversal.sequence, reversal.effective_on, marked.effective_on
      FROM marked JOIN ledger_transactions AS reversal ON reversal.tenant_id = $1 AND reversal.reverses_id = marked.id
    )
    SELECT 'transaction ' || transaction_sequence AS record, transaction_sequence AS position,
      ${mismatch({
        effective_on: ['listed.effective_on', 'posted.effective_on'],
        closes_on: ['listed.closes_on', 'posted.closes_on'],
      })} AS fault
    FROM ${own('closing_entries')} AS listed FULL JOIN posted USING (transaction_sequence)`,
};

const LAST_HASH = 'SELECT hash FROM ledger_transactions WHERE tenant_id = $1 ORDER BY sequence DESC LIMIT 1';

export const verify: Checks = {
  chain: {
    walk: walkChain,
    findNoted: findNotedHead,
    head: {
      transaction_sequence: ['transaction_sequence', 'SELECT count(*) FROM ledger_transactions WHERE tenant_id = $1'],
      transaction_hash: [
        "encode(transaction_hash, 'hex')",
        `coalesce(encode((${LAST_HASH}), 'hex'), '${GENESIS_HASH.toString('hex')}')`,
      ],
    },
  },
  entries: [
    runningTotals,
    periodTotals,
    periodTotalCursor,
    closingEntries,
    ...referenceRules,
    noOverdraft,
    ...subAccountRules,
  ],
};
