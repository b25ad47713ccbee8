import type { MigrationInterface, QueryRunner } from 'typeorm';
import { addColumns, dropColumns } from './shared/columns';

const COLUMNS = { invoices: { converted_tax: 'jsonb' }, credit_notes: { converted_tax: 'jsonb' } };

export class Currencies1798000000032 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE exchange_rates (
        -- No foreign key, which would be checked once for each of the 200,000 rates of an import.
        tenant_id    identifier NOT NULL,
        currency     identifier NOT NULL,
        effective_on date NOT NULL,
        -- How much of the currency one unit of the tenant's buys.
        rate         numeric NOT NULL CHECK (rate > 0),
        source       identifier NOT NULL,
        PRIMARY KEY (tenant_id, currency, effective_on)
      )`);
    await runner.query(`CALL isolate_tenants('exchange_rates')`);

    await runner.query(`
      CREATE TABLE exchange_rate_feeds (
        tenant_id     identifier PRIMARY KEY REFERENCES tenants,
        -- Null while it is turned off.
        next_fetch_at timestamptz,
        last_fetch    jsonb
      )`);
    await runner.query(`CALL isolate_tenants('exchange_rate_feeds')`);

    await addColumns(runner, COLUMNS);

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
    await dropColumns(runner, COLUMNS);
    await runner.query('DROP TABLE exchange_rate_feeds');
    await runner.query('DROP TABLE exchange_rates');
  }
}
