import { TAX_CATEGORIES } from '../../platform/values/tax-category';
import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { minorUnitsOf } from '../currencies/minor-units-sql';
import { CURRENCY_EXCHANGE, CUSTOMER_CREDIT, RECEIVABLE } from '../ledger/chart';
import { BAD_DEBT, FEE_REVENUE, OPENING_BALANCES, REVENUE, TAX_PAYABLE } from './accounts';
import { ISSUE_KEY, SETTLEMENT_KEY } from './ledger-keys';
import { controlAccounts, movementsMatchEntries, neverNegative } from './tie-out-rules';
import { numbersRule } from './numbering/verify-rule';
import { convertedTax } from './verify-converted-tax';

const FIXED_ACCOUNTS = [REVENUE, FEE_REVENUE, TAX_PAYABLE, OPENING_BALANCES, BAD_DEBT, RECEIVABLE, CUSTOMER_CREDIT];
const IS_EXCHANGE = `account_code IN (SELECT code FROM accounts WHERE tenant_id = $1 AND role = '${CURRENCY_EXCHANGE.role}')`;
const IS_NAMED_BY_LINES = `account_code NOT IN ('${FIXED_ACCOUNTS.join("', '")}') AND NOT ${IS_EXCHANGE}`;
// Converted tax cancels against the exchange account's entry in its currency. What is left is the tax in the document's.
const IS_TAX = `(account_code = '${TAX_PAYABLE}' OR ${IS_EXCHANGE})`;

/**
 * What each transaction with this kind of key debits to the accounts that invoices and credit notes use. `revenue` includes
 * the accounts that lines name, and `account_nets` has each of those, on the side where the document puts them.
 */
export function postedFor(keyPrefix: string, side: 'credit' | 'debit'): string {
  const debit = (code: string): string => `coalesce(sum(amount) FILTER (WHERE account_code = '${code}'), 0)`;
  return `(
    SELECT substr(idempotency_key, ${keyPrefix.length + 1}) AS id, sequence, description, posted.effective_on,
      min(currency) FILTER (WHERE NOT ${IS_TAX}) AS currency, coalesce(sum(amount) FILTER (WHERE ${IS_TAX}), 0) AS tax,
      ${debit(FEE_REVENUE)} AS fee, ${debit(OPENING_BALANCES)} AS opening,
      ${debit(REVENUE)} + coalesce(sum(amount) FILTER (WHERE ${IS_NAMED_BY_LINES}), 0) AS revenue,
      jsonb_object_agg(account_code, (${side === 'debit' ? '' : '-'}amount)::text) FILTER (WHERE ${IS_NAMED_BY_LINES}) AS account_nets
    FROM ledger_transactions AS posted
    JOIN ledger_entries AS entry ON entry.tenant_id = $1 AND transaction_sequence = sequence
    WHERE posted.tenant_id = $1 AND starts_with(idempotency_key, '${keyPrefix}')
    GROUP BY posted.tenant_id, sequence
  )`;
}

/** Each document's `account_nets`, from a query for the `id` of the document, the `account_code` and the `net` of lines. */
export function accountNetsFrom(lines: string): string {
  return `(
    SELECT id, jsonb_object_agg(account_code, net::text) AS account_nets FROM (
      SELECT id, account_code, sum(net) AS net FROM (${lines}) AS lines
      WHERE account_code <> '${REVENUE}' GROUP BY id, account_code HAVING sum(net) <> 0
    ) AS accounts GROUP BY id
  )`;
}

function withoutTax(gross: string, rate: string): string {
  return `round((${gross}) * 100::numeric(30, 20) / (100 + ${rate}))`;
}

// PostgreSQL's round() on numeric is half away from zero, and its multiplication is exact.
const PRICE = `round(quantity * unit_price * (100 - discount_percent) * 0.01 * per_unit)
  - coalesce(round(sign(quantity) * discount_amount * per_unit), 0)`;

const lines: Rule = {
  check: 'invoice lines',
  sql: `
    SELECT format('%s (line %s)', invoice_id, position) AS record, invoice_id AS position,
      CASE WHEN gross IS NULL THEN ${mismatch({ net: ['net', PRICE] })} ELSE ${mismatch({ gross: ['gross', PRICE] })} END AS fault
    FROM (SELECT *, ${minorUnitsOf('currency')} AS per_unit FROM invoice_lines WHERE tenant_id = $1) AS line`,
};

const NET_OF_GROSS = `${withoutTax('so_far', 'tax_percent')} - ${withoutTax('so_far - gross', 'tax_percent')}`;

const grossLines: Rule = {
  check: 'gross prices',
  sql: `
    SELECT format('%s (line %s)', invoice_id, position) AS record, invoice_id AS position,
      ${mismatch({ net: ['net', NET_OF_GROSS] })} AS fault
    FROM (
      SELECT *, sum(gross) OVER (PARTITION BY tenant_id, invoice_id, tax_category, tax_percent ORDER BY position) AS so_far
      FROM invoice_lines WHERE tenant_id = $1 AND gross IS NOT NULL
    ) AS line`,
};

const CATEGORIES = `ARRAY['${Object.keys(TAX_CATEGORIES).join("', '")}']`;

// Where prices include tax, it is taken out of what is payable. So it is on an imported invoice, if it came with a rate.
const RATES = `(
  SELECT id, currency, category, rate, net, has_gross, base - net AS fee,
    CASE WHEN has_gross THEN payable - base WHEN net = ${withoutTax('imported', 'rate')} THEN imported - net
      ELSE round(base * rate * 0.01) END AS tax
  FROM (
    SELECT *, CASE WHEN has_gross THEN ${withoutTax('payable', 'rate')} ELSE payable END AS base
    FROM (
      SELECT invoice_id AS id, line.currency, tax_category AS category, tax_percent AS rate, sum(net) AS net,
        bool_or(gross IS NOT NULL) AS has_gross,
        sum(coalesce(gross, net)) + round(sum(coalesce(gross, net)) * min(platform_fee_percent) * 0.01) AS payable,
        min(total) FILTER (WHERE included_tax_percent = tax_percent) AS imported
      FROM invoice_lines AS line LEFT JOIN ${own('invoices')} AS invoice ON invoice.id = invoice_id
      WHERE line.tenant_id = $1 GROUP BY invoice_id, line.currency, tax_category, tax_percent
    ) AS prices
  ) AS bases
)`;

const totals: Rule = {
  check: 'invoice totals',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        subtotal: ['invoice.subtotal', 'priced.subtotal'],
        platform_fee: ['invoice.platform_fee', 'priced.fee'],
        tax: ['invoice.tax', 'priced.tax'],
        total: ['invoice.total', 'priced.subtotal + priced.fee + priced.tax'],
        taxes: ['invoice.taxes', 'priced.taxes'],
        prices_include_tax: ['prices_include_tax', 'has_gross'],
        account_nets: ['invoice.account_nets', 'named.account_nets'],
        due_on: ['due_on', 'coalesce(issued_on + payment_terms_days, due_on)'],
      })} AS fault
    FROM ${own('invoices')} AS invoice FULL JOIN (
      SELECT id, currency, sum(net) AS subtotal, sum(fee) AS fee, sum(tax) AS tax, bool_or(has_gross) AS has_gross,
        jsonb_agg(
          jsonb_strip_nulls(jsonb_build_object(
            'category', category, 'percent', trim_scale(rate)::text, 'base', (net + fee)::text, 'amount', tax::text
          ))
          ORDER BY rate, array_position(${CATEGORIES}, category::text) NULLS FIRST
        ) AS taxes
      FROM ${RATES} AS rates GROUP BY id, currency
    ) AS priced USING (id, currency)
    LEFT JOIN ${accountNetsFrom('SELECT invoice_id AS id, account_code, net FROM invoice_lines WHERE tenant_id = $1')} AS named USING (id)`,
};

// An imported invoice has no place in the series. One for nothing at all has no transaction.
const postings: Rule = {
  check: 'invoice postings',
  sql: `
    SELECT id AS record, id AS position,
      CASE WHEN posted.sequence IS NULL THEN
        CASE WHEN number IS NOT NULL AND ((subtotal, platform_fee, invoice.tax) <> (0, 0, 0) OR invoice.account_nets IS NOT NULL)
          THEN 'no transaction issued it' END
      WHEN number IS NULL THEN 'a transaction issued it, but it is missing or has no number'
      ELSE ${mismatch({
        number: ['number', "substr(description, length('Invoice ') + 1)"],
        currency: ['invoice.currency', 'posted.currency'],
        subtotal: ['subtotal', 'CASE WHEN opening = 0 THEN -revenue ELSE -opening - invoice.tax END'],
        account_nets: ['invoice.account_nets', 'posted.account_nets'],
        platform_fee: ['platform_fee', '-fee'],
        tax: ['CASE WHEN opening = 0 THEN invoice.tax ELSE 0 END', '-posted.tax'],
        issued_on: ['issued_on', 'CASE WHEN opening = 0 THEN effective_on ELSE least(issued_on, effective_on) END'],
        'whether it was imported': ['series_number IS NULL', 'opening <> 0'],
      })} END AS fault
    FROM ${own('invoices')} AS invoice FULL JOIN ${postedFor(ISSUE_KEY, 'credit')} AS posted USING (id)`,
};

const COPIES = ['customer_id', 'currency', 'total', 'issued_on', 'due_on'].map((column): [string, [string, string]] => [
  column,
  [`summary.${column}`, `invoice.${column}`],
]);

const summaries: Rule = {
  check: 'invoice summaries',
  sql: `
    SELECT id AS record, id AS position, ${mismatch(Object.fromEntries(COPIES))} AS fault
    FROM ${own('invoices')} AS invoice FULL JOIN ${own('invoice_summaries')} AS summary USING (id)`,
};

const STATUS = `CASE
  WHEN issued_on IS NULL THEN CASE status WHEN 'CANCELLED' THEN status ELSE 'DRAFT' END
  WHEN is_cancelled OR (status = 'CANCELLED' AND moved.id IS NULL) THEN 'CANCELLED'
  WHEN amount_due > 0 THEN CASE WHEN marked_overdue_on > due_on THEN 'OVERDUE' ELSE 'SENT' END
  WHEN amount_written_off > 0 THEN 'WRITTEN_OFF'
  WHEN total > 0 AND amount_credited = total THEN 'CREDITED'
  ELSE 'PAID' END`;

const amounts: Rule = {
  check: 'invoice amounts',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        customer_id: ['invoice.customer_id', 'coalesce(moved.customer_id, invoice.customer_id)'],
        currency: ['invoice.currency', 'coalesce(moved.currency, invoice.currency)'],
        total: ['CASE WHEN issued_on IS NULL THEN 0 ELSE total END', 'coalesce(invoiced, 0)'],
        amount_paid: ['amount_paid', 'coalesce(-paid, 0)'],
        amount_credited: ['amount_credited', 'coalesce(-credited, 0)'],
        amount_written_off: ['amount_written_off', 'coalesce(-written_off, 0)'],
        amount_due: ['amount_due', 'coalesce(due, 0)'],
        last_raised_on: ['last_raised_on', 'CASE WHEN is_cancelled THEN last_raised_on ELSE raised_on END'],
        written_off_on: ['written_off_on', 'CASE WHEN written_off < 0 THEN last_write_off END'],
        status: ['status', STATUS],
        settlement_count: ['settlement_count', 'coalesce(settlements, 0)'],
      })} AS fault
    FROM ${own('invoice_summaries')} AS invoice
    FULL JOIN (
      SELECT invoice_id AS id, customer_id, currency, sum(due_change) AS due,
        sum(due_change) FILTER (WHERE kind = 'INVOICE') AS invoiced,
        sum(due_change) FILTER (WHERE payment_id IS NOT NULL) AS paid,
        sum(due_change) FILTER (WHERE kind = 'CREDIT_NOTE') AS credited,
        sum(due_change) FILTER (WHERE kind IN ('WRITE_OFF', 'WRITE_OFF_UNDONE')) AS written_off,
        max(effective_on) FILTER (WHERE due_change > 0) AS raised_on,
        max(effective_on) FILTER (WHERE kind = 'WRITE_OFF') AS last_write_off,
        bool_or(kind = 'CANCELLATION') AS is_cancelled
      FROM movements WHERE tenant_id = $1 AND invoice_id IS NOT NULL GROUP BY invoice_id, customer_id, currency
    ) AS moved USING (id)
    LEFT JOIN (
      SELECT 'inv_' || split_part(idempotency_key, '_', 4) AS id, count(*) AS settlements
      FROM ledger_transactions WHERE tenant_id = $1 AND starts_with(idempotency_key, '${SETTLEMENT_KEY}') GROUP BY 1
    ) AS settled USING (id)`,
};

export const verify: Checks = {
  entries: [movementsMatchEntries],
  documents: [
    lines,
    grossLines,
    totals,
    postings,
    convertedTax,
    amounts,
    summaries,
    numbersRule('invoice numbers', 'INVOICE', 'invoices'),
  ],
  series: [
    { check: 'invoice series', noun: 'invoice', table: 'invoices', column: 'series_number', counter: 'invoice_number' },
  ],
  totals: [controlAccounts, neverNegative('amount due', 'invoice_id', 'due_change')],
};
