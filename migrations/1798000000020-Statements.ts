import type { MigrationInterface, QueryRunner } from 'typeorm';

const ACCOUNT_AND_DAY = 'account_code, currency, tenant_id, effective_on';

export class Statements1798000000020 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Dated balances come from the totals of periods, so only statements read entries by date. See `stretchOf`.
    await runner.query('DROP INDEX ledger_entries_in_date_order');
    // The column is reused, because a dropped one would lengthen every later row.
    await runner.query('ALTER TABLE ledger_entries RENAME day_total TO stretch');
    await runner.query('ALTER TABLE ledger_entries ALTER stretch TYPE integer USING transaction_sequence / 32');
    // The condition always holds. It keeps other queries off this index, which is small and so seems the cheapest.
    await runner.query(`
      CREATE INDEX ledger_entries_in_date_order ON ledger_entries (${ACCOUNT_AND_DAY}, stretch) WHERE stretch >= 0`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX ledger_entries_in_date_order');
    await runner.query('ALTER TABLE ledger_entries RENAME stretch TO day_total');
    await runner.query('ALTER TABLE ledger_entries ALTER day_total TYPE numeric');
    await runner.query('ALTER TABLE ledger_entries DISABLE TRIGGER forbid_update');
    await runner.query(`
      UPDATE ledger_entries AS entry SET day_total = summed.total FROM (
        SELECT tenant_id, transaction_sequence, line,
          sum(amount) OVER (PARTITION BY ${ACCOUNT_AND_DAY} ORDER BY transaction_sequence, line) AS total
        FROM ledger_entries
      ) AS summed
      WHERE summed.tenant_id = entry.tenant_id
        AND summed.transaction_sequence = entry.transaction_sequence AND summed.line = entry.line`);
    await runner.query('ALTER TABLE ledger_entries ENABLE TRIGGER forbid_update');
    await runner.query(`
      CREATE INDEX ledger_entries_in_date_order ON ledger_entries (${ACCOUNT_AND_DAY}, transaction_sequence, line)`);
  }
}
