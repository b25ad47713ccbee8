import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PaymentLinks1798000000038 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE replaced_payment_links (
        tenant_id  identifier NOT NULL,
        invoice_id identifier NOT NULL,
        edition    identifier NOT NULL,
        PRIMARY KEY (tenant_id, invoice_id),
        FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices
      )`);
    await runner.query(`CALL isolate_tenants('replaced_payment_links')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE replaced_payment_links');
  }
}
