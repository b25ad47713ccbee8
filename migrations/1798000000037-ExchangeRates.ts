import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExchangeRates1798000000037 implements MigrationInterface {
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
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE exchange_rate_feeds');
    await runner.query('DROP TABLE exchange_rates');
  }
}
