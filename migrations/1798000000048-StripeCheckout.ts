import type { MigrationInterface, QueryRunner } from 'typeorm';

export class StripeCheckout1798000000048 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stripe_settings ADD api_key text, ADD api_key_refused_at timestamptz');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stripe_settings DROP api_key, DROP api_key_refused_at');
  }
}
