import type { MigrationInterface, QueryRunner } from 'typeorm';

export class EInvoices1798000000031 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE customers ADD COLUMN e_invoice_format identifier');

    await runner.query(`
      -- What an e-invoice uses in place of the details that were frozen, which its format found wanting.
      CREATE TABLE e_invoice_completions (
        tenant_id   identifier NOT NULL REFERENCES tenants,
        invoice_id  identifier NOT NULL,
        document_id identifier NOT NULL,
        format      identifier NOT NULL,
        details     jsonb NOT NULL,
        PRIMARY KEY (tenant_id, invoice_id, document_id, format)
      )`);
    await runner.query(`
      -- An e-invoice, from the first time that it was downloaded or emailed.
      CREATE TABLE e_invoice_files (
        tenant_id   identifier NOT NULL REFERENCES tenants,
        document_id identifier NOT NULL,
        format      identifier NOT NULL,
        file_name   text NOT NULL,
        xml         text NOT NULL,
        pdf         bytea,
        PRIMARY KEY (tenant_id, document_id, format)
      )`);
    for (const table of ['e_invoice_completions', 'e_invoice_files']) {
      await runner.query(`CALL isolate_tenants('${table}')`);
      await runner.query(`CALL forbid('UPDATE OR DELETE OR TRUNCATE', '${table}')`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE e_invoice_files');
    await runner.query('DROP TABLE e_invoice_completions');
    await runner.query('ALTER TABLE customers DROP COLUMN e_invoice_format');
  }
}
