import type { MigrationInterface, QueryRunner } from 'typeorm';

const FACTS = `id, stripe_id, type, kind, source_id, charge_id, group_id, ordinal, description, stripe_currency, currency,
  amount, fee, tax, source_amount, source_currency, occurred_at, arrives_on, destination`;

export class StripePayouts1798000000041 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE stripe_payout_settings (
        tenant_id      identifier PRIMARY KEY REFERENCES tenants,
        starts_on      date NOT NULL,
        starts_at      timestamptz NOT NULL,
        event_sequence bigint NOT NULL,
        next_fetch_at  timestamptz,
        lease          identifier,
        fetch_from     timestamptz NOT NULL,
        sweep          jsonb,
        balance        jsonb,
        failure        text
      )`);
    await runner.query(`CALL isolate_tenants('stripe_payout_settings')`);

    await runner.query(`
      CREATE TABLE stripe_balance_transactions (
        tenant_id       identifier NOT NULL REFERENCES tenants,
        id              identifier NOT NULL,
        stripe_id       identifier NOT NULL,
        type            identifier NOT NULL,
        kind            identifier NOT NULL,
        source_id       identifier,
        charge_id       identifier,
        group_id        identifier NOT NULL,
        ordinal         integer NOT NULL,
        description     text,
        stripe_currency identifier NOT NULL,
        currency        identifier,
        amount          bigint NOT NULL,
        fee             bigint NOT NULL,
        tax             bigint NOT NULL,
        source_amount   bigint,
        source_currency identifier,
        occurred_at     timestamptz NOT NULL,
        arrives_on      date,
        destination     identifier,
        status          identifier NOT NULL,
        reason          identifier,
        message         text,
        assigned_code   identifier,
        arrived_in      identifier,
        record_key      identifier,
        recorded        bigint NOT NULL,
        transaction_id  identifier,
        arrival_id      identifier,
        posting_count   integer NOT NULL,
        due_on          date,
        PRIMARY KEY (tenant_id, id),
        CONSTRAINT each_balance_transaction_once UNIQUE (stripe_id, tenant_id)
      )`);
    const indexes = {
      by_group: '(group_id, tenant_id)',
      by_record: '(record_key, tenant_id) WHERE record_key IS NOT NULL',
      by_status: '(status, tenant_id, id)',
      due: '(tenant_id, id) WHERE due_on IS NOT NULL',
      to_banks: '(tenant_id, id) WHERE arrives_on IS NOT NULL',
    };
    for (const [name, columns] of Object.entries(indexes)) {
      await runner.query(`CREATE INDEX stripe_balance_transactions_${name} ON stripe_balance_transactions ${columns}`);
    }
    await runner.query(`CALL isolate_tenants('stripe_balance_transactions')`);
    await runner.query(`CALL forbid('DELETE OR TRUNCATE', 'stripe_balance_transactions')`);
    await runner.query(`
      CREATE TRIGGER facts_are_frozen BEFORE UPDATE OF ${FACTS} ON stripe_balance_transactions
        EXECUTE FUNCTION refuse_change()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE stripe_balance_transactions');
    await runner.query('DROP TABLE stripe_payout_settings');
  }
}
