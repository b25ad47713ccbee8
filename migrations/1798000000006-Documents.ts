import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Documents1798000000006 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Signs links to PDFs. Two random UUIDs are 244 strong bits, and need no extension.
      ALTER TABLE tenants ADD COLUMN link_secret bytea NOT NULL
        DEFAULT uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid());

      CREATE TABLE emails (
        tenant_id       identifier NOT NULL,
        id              identifier NOT NULL,
        invoice_id      identifier NOT NULL,
        event_sequence  bigint NOT NULL,
        kind            identifier NOT NULL CHECK (kind IN ('INVOICE', 'REMINDER')),
        recipient       text,
        requested_at    timestamptz NOT NULL,
        requested_on    date NOT NULL,
        status          identifier NOT NULL
          CHECK (status IN ('PENDING', 'SENT', 'FAILED', 'WITHDRAWN', 'SKIPPED', 'NO_ADDRESS', 'NOT_CONFIGURED')),
        attempt_count   integer NOT NULL,
        next_attempt_at timestamptz,
        last_error      text,
        sent_at         timestamptz,
        PRIMARY KEY (tenant_id, id),
        CONSTRAINT one_email_per_event UNIQUE (invoice_id, tenant_id, event_sequence),
        FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices,
        CHECK ((status = 'PENDING') = (next_attempt_at IS NOT NULL))
      );
      CREATE INDEX pending_emails ON emails (tenant_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL;
      CALL isolate_tenants('emails');

      -- How far the event log has been read for invoices to email, and how many had been sent by then.
      CREATE TABLE email_cursors (
        tenant_id      identifier PRIMARY KEY REFERENCES tenants,
        event_sequence bigint NOT NULL DEFAULT 0,
        invoice_count  bigint NOT NULL DEFAULT 0
      );
      CALL isolate_tenants('email_cursors');

      CREATE TABLE reminder_schedules (
        tenant_id    identifier PRIMARY KEY REFERENCES tenants,
        days_overdue jsonb NOT NULL,
        checked_on   date
      );
      CALL isolate_tenants('reminder_schedules');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE reminder_schedules, email_cursors, emails;
      ALTER TABLE tenants DROP COLUMN link_secret;
    `);
  }
}
