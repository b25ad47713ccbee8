import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['invoices', 'credit_notes'];

export class ConvertedTax1798000000038 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const table of TABLES) await runner.query(`ALTER TABLE ${table} ADD COLUMN converted_tax jsonb`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of TABLES) await runner.query(`ALTER TABLE ${table} DROP COLUMN converted_tax`);
  }
}
