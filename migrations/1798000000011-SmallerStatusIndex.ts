import type { MigrationInterface, QueryRunner } from 'typeorm';

// No list reads this index in the order of ids. Without the id, PostgreSQL stores each key once for all its rows.
export class SmallerStatusIndex1798000000011 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX invoices_by_status');
    await runner.query('CREATE INDEX invoices_by_status ON invoices (status, tenant_id)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX invoices_by_status');
    await runner.query('CREATE INDEX invoices_by_status ON invoices (status, tenant_id, id)');
  }
}
