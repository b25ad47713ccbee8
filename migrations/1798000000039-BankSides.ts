import type { MigrationInterface, QueryRunner } from 'typeorm';

export class BankSides1798000000039 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- What a payment's transaction did at the bank, where a fee or a conversion makes that another amount.
      CREATE TABLE bank_sides (
        transaction_sequence bigint NOT NULL,
        amount               bigint NOT NULL,
        fee                  bigint NOT NULL,
        tenant_id            identifier NOT NULL,
        payment_id           identifier NOT NULL,
        currency             identifier NOT NULL,
        PRIMARY KEY (tenant_id, payment_id, transaction_sequence)
      )`);
    await runner.query("CALL isolate_tenants('bank_sides')");
    await runner.query("CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'bank_sides')");
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE bank_sides');
  }
}
