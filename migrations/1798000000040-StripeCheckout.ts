import type { MigrationInterface, QueryRunner } from 'typeorm';

export class StripeCheckout1798000000040 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const statement of [
      'ALTER TABLE stripe_settings ADD api_key text, ADD api_key_refused_at timestamptz',
      `CREATE TABLE stripe_checkouts (
        tenant_id         identifier NOT NULL,
        id                identifier NOT NULL,
        invoice_id        identifier NOT NULL,
        ordinal           integer NOT NULL CHECK (ordinal > 0),
        link_edition      text,
        amount            bigint NOT NULL CHECK (amount > 0),
        currency          text NOT NULL,
        language          text NOT NULL,
        title             text NOT NULL,
        success_url       text NOT NULL,
        cancel_url        text NOT NULL,
        created_at        timestamptz NOT NULL,
        status            identifier NOT NULL CHECK (status IN (
          'OPENING', 'OPEN', 'CONFIRMING', 'PAID', 'FAILED', 'EXPIRED', 'REFUSED', 'ABANDONED'
        )),
        session_id        identifier CHECK ((session_id IS NULL) = (status IN ('OPENING', 'REFUSED', 'ABANDONED'))),
        payment_intent_id identifier,
        is_amount_refused boolean NOT NULL,
        problem           text,
        check_at          timestamptz NOT NULL,
        retry_at          timestamptz,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (invoice_id, tenant_id, ordinal),
        FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices
      )`,
      `CREATE UNIQUE INDEX stripe_checkouts_under_way ON stripe_checkouts (tenant_id, invoice_id)
         WHERE status IN ('OPENING', 'OPEN', 'CONFIRMING')`,
      "CALL isolate_tenants('stripe_checkouts')",
      "CALL forbid('DELETE OR TRUNCATE', 'stripe_checkouts')",
    ]) {
      await runner.query(statement);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE stripe_checkouts');
    await runner.query('ALTER TABLE stripe_settings DROP api_key, DROP api_key_refused_at');
  }
}
