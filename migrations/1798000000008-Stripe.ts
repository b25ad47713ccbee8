import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Stripe1798000000008 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE stripe_settings (
        tenant_id      identifier PRIMARY KEY REFERENCES tenants,
        signing_secret text NOT NULL,
        livemode       boolean NOT NULL,
        configured_at  timestamptz NOT NULL
      );
      CALL isolate_tenants('stripe_settings');

      CREATE TABLE stripe_events (
        tenant_id         identifier NOT NULL REFERENCES tenants,
        id                identifier NOT NULL,
        stripe_event_id   identifier NOT NULL,
        type              text NOT NULL,
        kind              identifier NOT NULL CHECK (kind IN (
          'PAYMENT', 'REFUND', 'REFUND_FAILURE', 'DISPUTE_WITHDRAWAL', 'DISPUTE_REINSTATEMENT'
        )),
        object_id         identifier NOT NULL,
        payment_intent_id identifier NOT NULL,
        invoice_reference identifier,
        stripe_amount     bigint NOT NULL CHECK (stripe_amount > 0),
        stripe_currency   text NOT NULL,
        occurred_at       timestamptz NOT NULL,
        received_at       timestamptz NOT NULL,
        status            identifier NOT NULL CHECK (status IN ('RECEIVED', 'WAITING', 'BOOKED', 'VOID', 'DISMISSED')),
        reason            identifier CHECK ((reason IS NOT NULL) = (status = 'WAITING')),
        message           text,
        tried_at          timestamptz,
        tried_at_sequence bigint,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (stripe_event_id, tenant_id)
      );
      CREATE INDEX stripe_events_by_payment ON stripe_events (payment_intent_id, tenant_id);
      CREATE INDEX stripe_events_by_status ON stripe_events (status, tenant_id, id);
      CALL isolate_tenants('stripe_events');
      CALL forbid('DELETE OR TRUNCATE', 'stripe_events');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE stripe_events, stripe_settings');
  }
}
