import type { MigrationInterface, QueryRunner } from 'typeorm';

// What the period totals include already, by the day of the sale that it undoes.
const UNDONE_SALES = `
  WITH undone AS MATERIALIZED (
    SELECT entry.tenant_id, entry.transaction_sequence, entry.currency, entry.account_code, entry.amount,
      undoing.effective_on AS undone_on, sale.effective_on AS sold_on
    FROM movements AS undoing
    JOIN movements AS sale ON sale.tenant_id = undoing.tenant_id AND sale.invoice_id = undoing.invoice_id
    JOIN ledger_entries AS entry
      ON entry.tenant_id = undoing.tenant_id AND entry.transaction_sequence = undoing.transaction_sequence
    WHERE undoing.kind IN ('CREDIT_NOTE', 'CANCELLATION') AND sale.kind = 'INVOICE'
      AND sale.effective_on < undoing.effective_on AND entry.account_code NOT IN ('accounts-receivable', 'customer-credit')
  )
  INSERT INTO undone_sales (tenant_id, currency, undone_on, sold_on, account_code, amount)
  SELECT tenant_id, currency, undone_on, sold_on, account_code, sum(amount)
  FROM undone JOIN period_total_cursors AS summed USING (tenant_id)
  WHERE undone.transaction_sequence <= summed.transaction_sequence GROUP BY 1, 2, 3, 4, 5`;

const THROUGH_EACH_DAY = Array.from(
  { length: 31 },
  (_, n) => `coalesce(sum(sign * amount) FILTER (WHERE date_part('day', day) <= ${n + 1}), 0)`,
);

const SHIFTS = `
  INSERT INTO rate_day_shifts (tenant_id, currency, starts_on, account_code, totals)
  SELECT tenant_id, currency, date_trunc('month', day::timestamp)::date, account_code, ARRAY[${THROUGH_EACH_DAY.join(', ')}]
  FROM undone_sales, LATERAL (VALUES (sold_on, 1), (undone_on, -1)) AS ends (day, sign) GROUP BY 1, 2, 3, 4`;

export class FinancialYears1798000000040 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tenants ADD COLUMN year_start_month integer NOT NULL DEFAULT 1');
    await runner.query('ALTER TABLE tenants ADD CONSTRAINT year_start_month CHECK (year_start_month BETWEEN 1 AND 12)');

    // A closing entry is marked in its ledger key. An index on that would slow every posting, so they are listed here.
    await runner.query(`
      CREATE TABLE closing_entries (
        transaction_sequence bigint NOT NULL,
        effective_on         date NOT NULL,
        closes_on            date NOT NULL,
        tenant_id            identifier NOT NULL,
        PRIMARY KEY (tenant_id, transaction_sequence)
      )`);
    await runner.query(`CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'closing_entries')`);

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

    // Before the policies, under which Citus cannot copy rows from its workers.
    await runner.query(UNDONE_SALES);
    await runner.query(SHIFTS);
    for (const table of ['closing_entries', 'undone_sales', 'rate_day_shifts']) {
      await runner.query(`CALL isolate_tenants('${table}')`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of ['rate_day_shifts', 'undone_sales', 'closing_entries']) {
      await runner.query(`DROP TABLE ${table}`);
    }
    await runner.query('ALTER TABLE tenants DROP COLUMN year_start_month');
  }
}
