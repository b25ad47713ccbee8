import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['period_totals', 'period_total_cursors', 'undone_sales', 'rate_day_shifts'];

/** What reports and dated balances read in place of the entries. */
export class PeriodTotals1798000000021 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await createTables(runner);
    // Before the policies, under which Citus cannot copy rows from its workers.
    for (const sql of [MONTHS, YEARS, CURSORS, UNDONE_SALES, SHIFTS]) await runner.query(sql);
    for (const table of TABLES) await runner.query(`CALL isolate_tenants('${table}')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of TABLES) await runner.query(`DROP TABLE ${table}`);
  }
}

async function createTables(runner: QueryRunner): Promise<void> {
  // totals[n] is the sum of the account's entries in a month through its nth day, or in a year through its nth month.
  // A report reads a period's rows in one stretch. The spare room lets a row be rewritten within its page.
  await runner.query(`
    CREATE TABLE period_totals (
      starts_on    date NOT NULL,
      tenant_id    identifier NOT NULL,
      account_code identifier NOT NULL,
      currency     identifier NOT NULL,
      span         identifier NOT NULL,
      totals       numeric[] NOT NULL,
      PRIMARY KEY (tenant_id, currency, span, starts_on, account_code),
      CHECK ((span, cardinality(totals)) IN (('month', 31), ('year', 12)))
    ) WITH (fillfactor = 80)`);
  // The last transaction that the totals include, and the currencies that occur in them.
  await runner.query(`
    CREATE TABLE period_total_cursors (
      tenant_id            identifier PRIMARY KEY,
      transaction_sequence bigint NOT NULL DEFAULT 0,
      currencies           text[] NOT NULL DEFAULT '{}'
    )`);
  // The entries of credit notes and cancellations, added up by their own day and their invoice's.
  await runner.query(`
    CREATE TABLE undone_sales (
      undone_on    date NOT NULL,
      sold_on      date NOT NULL,
      tenant_id    identifier NOT NULL,
      currency     identifier NOT NULL,
      account_code identifier NOT NULL,
      amount       numeric NOT NULL,
      PRIMARY KEY (tenant_id, currency, undone_on, sold_on, account_code)
    )`);
  // What a month's period totals gain once all of those are counted on their invoice's day.
  await runner.query(`
    CREATE TABLE rate_day_shifts (
      starts_on    date NOT NULL,
      tenant_id    identifier NOT NULL,
      currency     identifier NOT NULL,
      account_code identifier NOT NULL,
      totals       numeric[] NOT NULL CHECK (cardinality(totals) = 31),
      PRIMARY KEY (tenant_id, currency, starts_on, account_code)
    )`);
}

/** The array whose nth element adds up the amounts whose `part` is at most n. */
function runningTotals(amount: string, part: string, count: number): string {
  const sums = Array.from(
    { length: count },
    (_, n) => `coalesce(sum(${amount}) FILTER (WHERE ${part} <= ${n + 1}), 0)`,
  );
  return `ARRAY[${sums.join(', ')}]`;
}

const MONTHS = `
  INSERT INTO period_totals (tenant_id, currency, starts_on, account_code, span, totals)
  SELECT tenant_id, currency, date_trunc('month', effective_on::timestamp)::date, account_code, 'month',
    ${runningTotals('amount', "date_part('day', effective_on)", 31)}
  FROM (
    SELECT tenant_id, currency, effective_on, account_code, sum(amount) AS amount FROM ledger_entries GROUP BY 1, 2, 3, 4
  ) AS days GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4`;

const YEARS = `
  INSERT INTO period_totals (tenant_id, currency, starts_on, account_code, span, totals)
  SELECT tenant_id, currency, date_trunc('year', starts_on::timestamp)::date, account_code, 'year',
    ${runningTotals('totals[31]', "date_part('month', starts_on)", 12)}
  FROM period_totals GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4`;

const CURSORS = `
  INSERT INTO period_total_cursors (tenant_id, transaction_sequence, currencies)
  SELECT tenant_id, transaction_sequence, array_agg(DISTINCT currency::text ORDER BY currency::text)
  FROM book_heads JOIN period_totals USING (tenant_id) GROUP BY 1, 2`;

const UNDONE_SALES = `
  INSERT INTO undone_sales (tenant_id, currency, undone_on, sold_on, account_code, amount)
  SELECT entry.tenant_id, entry.currency, undoing.effective_on, sale.effective_on, entry.account_code, sum(entry.amount)
  FROM movements AS undoing
  JOIN movements AS sale ON sale.tenant_id = undoing.tenant_id AND sale.invoice_id = undoing.invoice_id
  JOIN ledger_entries AS entry
    ON entry.tenant_id = undoing.tenant_id AND entry.transaction_sequence = undoing.transaction_sequence
  WHERE undoing.kind IN ('CREDIT_NOTE', 'CANCELLATION') AND sale.kind = 'INVOICE'
    AND sale.effective_on < undoing.effective_on AND entry.account_code NOT IN ('accounts-receivable', 'customer-credit')
  GROUP BY 1, 2, 3, 4, 5`;

const SHIFTS = `
  INSERT INTO rate_day_shifts (tenant_id, currency, starts_on, account_code, totals)
  SELECT tenant_id, currency, date_trunc('month', day::timestamp)::date, account_code,
    ${runningTotals('sign * amount', "date_part('day', day)", 31)}
  FROM undone_sales, LATERAL (VALUES (sold_on, 1), (undone_on, -1)) AS ends (day, sign) GROUP BY 1, 2, 3, 4`;
