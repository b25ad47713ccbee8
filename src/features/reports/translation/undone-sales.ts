// Credit notes and cancellations take the rate of their invoice's day. To find each one's invoice at every report would
// cost more than all the rest of it, so their entries are added up by both days, together with the period totals.
import { isLaterSequence, plannedApart } from '../../../platform/database/planner';
import { mismatch, own, type Rule } from '../../../platform/verify/rule';
import { CREDIT_NOTE_KEY } from '../../credit-notes/ledger-key';
import { CANCELLATION_KEY, ISSUE_KEY } from '../../invoices/ledger-keys';
import { CUSTOMER_CREDIT, RECEIVABLE } from '../../ledger/chart';
import { TOP_LEVEL_CODE } from '../../ledger/ledger-entry.entity';
import { LAST_SUMMED, totalsThroughEach } from '../../ledger/period-totals';

/** SQL for the day on which an invoice of tenant $1 was posted. For an imported one, that is not its `issuedOn`. */
export function invoiceDay(invoiceId: string): string {
  return `(
    SELECT effective_on FROM ledger_transactions
    WHERE tenant_id = $1 AND idempotency_key = (SELECT '${ISSUE_KEY}' || ${invoiceId})
  )`;
}

const idAfter = (prefix: string): string => `(SELECT substr(undoing.idempotency_key, ${prefix.length + 1}))`;

const UNDONE_INVOICE = `CASE
  WHEN starts_with(undoing.idempotency_key, '${CANCELLATION_KEY}') THEN ${idAfter(CANCELLATION_KEY)}
  ELSE (SELECT invoice_id FROM credit_notes WHERE tenant_id = $1 AND id = ${idAfter(CREDIT_NOTE_KEY)})
END`;

/** SQL for the credit notes and cancellations among tenant $1's transactions that meet a condition. */
export function undoings(condition: string): string {
  return plannedApart(`
    SELECT sequence, effective_on AS undone_on, ${invoiceDay(UNDONE_INVOICE)} AS sold_on
    FROM ledger_transactions AS undoing WHERE tenant_id = $1 AND ${condition}
      AND (starts_with(idempotency_key, '${CREDIT_NOTE_KEY}') OR starts_with(idempotency_key, '${CANCELLATION_KEY}'))`);
}

const COLUMNS = 'currency, undone_on, sold_on, account_code';

const ENTRIES = plannedApart(`
  SELECT currency, ${TOP_LEVEL_CODE} AS account_code, amount FROM ledger_entries
  WHERE tenant_id = $1 AND transaction_sequence = sequence`);

function undoneIn(condition: string): string {
  return `(
    SELECT ${COLUMNS}, sum(amount) AS amount FROM ${undoings(condition)} AS undoing, LATERAL ${ENTRIES} AS entry
    WHERE sold_on < undone_on AND account_code NOT IN ('${RECEIVABLE}', '${CUSTOMER_CREDIT}') GROUP BY ${COLUMNS}
  )`;
}

/** SQL for what `undone_sales` does not include yet. */
export const UNSUMMED_UNDONE_SALES = undoneIn(isLaterSequence('sequence', LAST_SUMMED));

const ADDED = undoneIn('sequence > $2 AND sequence <= $3');

function shiftsOf(undone: string): string {
  return `
    SELECT currency, day, account_code, sum(sign * amount) AS amount
    FROM ${undone} AS undone, LATERAL (VALUES (sold_on, 1), (undone_on, -1)) AS ends (day, sign) GROUP BY 1, 2, 3`;
}

export const ADD_UNDONE_SALES = `
  INSERT INTO undone_sales AS stored (tenant_id, ${COLUMNS}, amount) SELECT $1, * FROM ${ADDED} AS added
  ON CONFLICT (tenant_id, ${COLUMNS}) DO UPDATE SET amount = stored.amount + excluded.amount`;

export const ADD_SHIFTS = `
  INSERT INTO rate_day_shifts AS stored (tenant_id, currency, starts_on, account_code, totals)
  SELECT $1, currency, date_trunc('month', day::timestamp)::date, account_code, ${totalsThroughEach("date_part('day', day)", 31)}
  FROM (${shiftsOf(ADDED)}) AS added GROUP BY 2, 3, 4
  ON CONFLICT (tenant_id, currency, starts_on, account_code) DO UPDATE
  SET totals = ARRAY(SELECT unnest(stored.totals) + unnest(excluded.totals))`;

// From the movements, where the job goes by ledger keys.
const SUMMED = `(
  SELECT entry.currency, undoing.effective_on AS undone_on, sale.effective_on AS sold_on,
    ${TOP_LEVEL_CODE} AS account_code, amount
  FROM movements AS undoing
  JOIN movements AS sale ON sale.tenant_id = $1 AND sale.invoice_id = undoing.invoice_id AND sale.kind = 'INVOICE'
  JOIN ledger_entries AS entry ON entry.tenant_id = $1 AND entry.transaction_sequence = undoing.transaction_sequence
  WHERE undoing.tenant_id = $1 AND undoing.kind IN ('CREDIT_NOTE', 'CANCELLATION')
    AND undoing.transaction_sequence <= ${LAST_SUMMED} AND sale.effective_on < undoing.effective_on
    AND account_code NOT IN ('${RECEIVABLE}', '${CUSTOMER_CREDIT}')
)`;

function agrees(table: string, columns: string, stored: string, recomputed: string): Rule {
  return {
    check: 'period totals',
    sql: `
      SELECT concat_ws(' ', '${table}', ${columns}) AS record, (${columns}) AS position,
        ${mismatch({ amount: ['sum(stored)', 'sum(entered)'] })} AS fault
      FROM (
        SELECT ${columns}, amount AS stored, 0 AS entered FROM ${stored} AS kept
        UNION ALL SELECT ${columns}, 0, amount FROM ${recomputed} AS recomputed
      ) AS amounts GROUP BY ${columns}`,
  };
}

const SHIFTS_BY_DAY = `(
  SELECT currency, starts_on + part - 1 AS day, account_code, totals[part] - coalesce(totals[part - 1], 0) AS amount
  FROM rate_day_shifts, generate_series(1, 31) AS part WHERE tenant_id = $1
)`;

export const undoneSalesRules: Rule[] = [
  agrees('undone_sales', COLUMNS, own('undone_sales'), SUMMED),
  agrees('rate_day_shifts', 'currency, day, account_code', SHIFTS_BY_DAY, `(${shiftsOf(own('undone_sales'))})`),
];
