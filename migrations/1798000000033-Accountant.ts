import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Account numbers, financial years and closing entries. */
export class Accountant1798000000033 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE accounts ADD COLUMN number text');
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
    await runner.query(`CALL isolate_tenants('closing_entries')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE closing_entries');
    await runner.query('ALTER TABLE tenants DROP COLUMN year_start_month');
    await runner.query('ALTER TABLE accounts DROP COLUMN number');
  }
}
