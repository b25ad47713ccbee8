import type { MigrationInterface, QueryRunner } from 'typeorm';
import { replaceCheck } from './shared/columns';
import { MAY_READ_BOOKS } from './shared/policies';

export class EmailDelivery1798000000027 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await limitSending(runner);
    await extendEmails(runner);
    await extendReminders(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE reminder_choices');
    await runner.query('ALTER TABLE reminder_schedules DROP COLUMN quiet_through_sequence, DROP COLUMN quiet_through');

    await runner.query(`DELETE FROM emails WHERE kind = 'CREDIT_NOTE'`);
    await replaceCheck(runner, 'emails', 'emails_kind_check', `kind IN ('INVOICE', 'REMINDER')`);
    await runner.query('ALTER TABLE emails DROP COLUMN credit_note_id');

    await runner.query('ALTER TABLE emails ADD recipient text');
    await runner.query(`UPDATE emails SET recipient = recipients #>> '{0,address}'`);
    await runner.query('ALTER TABLE emails DROP COLUMN recipients');
    await runner.query('DROP INDEX pending_emails');
    await runner.query(`
      CREATE INDEX pending_emails ON emails (tenant_id, next_attempt_at) WHERE next_attempt_at IS NOT NULL`);

    await runner.query('DROP TABLE email_allowances');
    await runner.query('DROP TABLE smtp_presence');
  }
}

async function limitSending(runner: QueryRunner): Promise<void> {
  // When a process with SMTP settings last ran. Its one row belongs to no tenant, so only the owner may read it.
  await runner.query(`
    CREATE TABLE smtp_presence (
      is_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_only_row),
      seen_at     timestamptz
    )`);
  await runner.query('ALTER TABLE smtp_presence ENABLE ROW LEVEL SECURITY');
  await runner.query(`CREATE POLICY readers_of_books ON smtp_presence FOR SELECT USING (${MAY_READ_BOOKS})`);
  const [{ seenAt }] = (await runner.query(
    `SELECT max(coalesce(sent_at, requested_at)) AS "seenAt" FROM emails WHERE status IN ('PENDING', 'SENT', 'FAILED')`,
  )) as [{ seenAt: Date | null }];
  await runner.query('INSERT INTO smtp_presence (seen_at) VALUES ($1)', [seenAt]);

  // How many emails a tenant has begun on one day. Without emails_per_day, it has the default allowance.
  await runner.query(`
    CREATE TABLE email_allowances (
      tenant_id      identifier PRIMARY KEY REFERENCES tenants,
      emails_per_day integer CHECK (emails_per_day > 0),
      used_on        date,
      used_count     integer NOT NULL DEFAULT 0,
      reset_count    integer NOT NULL DEFAULT 0
    )`);
  await runner.query(`CALL isolate_tenants('email_allowances')`);
}

async function extendEmails(runner: QueryRunner): Promise<void> {
  await runner.query('DROP INDEX pending_emails');
  await runner.query(`
    CREATE INDEX pending_emails ON emails (tenant_id, kind, next_attempt_at, id) WHERE next_attempt_at IS NOT NULL`);

  // The words of these replies can name the operator's account. Their codes cannot.
  await runner.query(`
    UPDATE emails SET last_error = substring(last_error FROM '^[^:]+: [0-9]{3}(?:[ -][45][.][0-9]+[.][0-9]+)?')
    WHERE last_error ~ '^The mail server answered: [0-9]{3}'
      AND last_error !~ '^[^:]+: [0-9]{3}[ -][45][.]1[.][1-6] '
      AND last_error ~* '^[^:]+: (53|[0-9]{3}[ -][45][.][0457][.])|sender|relay|auth|login|quota|@'`);

  await runner.query(`ALTER TABLE emails ADD recipients jsonb NOT NULL DEFAULT '[]'`);
  // This rewrites the table, which is quicker than an UPDATE of every row and leaves no dead ones.
  await runner.query(`
    ALTER TABLE emails ALTER recipients TYPE jsonb USING CASE
      WHEN recipient IS NULL THEN '[]' ELSE jsonb_build_array(jsonb_build_object('address', recipient)) END`);
  await runner.query('ALTER TABLE emails DROP COLUMN recipient');

  await runner.query('ALTER TABLE emails ADD credit_note_id identifier');
  await runner.query(`
    ALTER TABLE emails ADD CONSTRAINT email_has_credit_note
      FOREIGN KEY (tenant_id, credit_note_id) REFERENCES credit_notes`);
  await replaceCheck(
    runner,
    'emails',
    'emails_kind_check',
    `kind IN ('INVOICE', 'REMINDER', 'CREDIT_NOTE') AND (kind = 'CREDIT_NOTE') = (credit_note_id IS NOT NULL)`,
  );
}

async function extendReminders(runner: QueryRunner): Promise<void> {
  // Invoices that were corrected up to this transaction get no reminder for steps reached by this day.
  await runner.query(`
    ALTER TABLE reminder_schedules ADD COLUMN quiet_through_sequence bigint, ADD COLUMN quiet_through date`);
  await runner.query(`
    UPDATE reminder_schedules SET quiet_through_sequence = transaction_sequence, quiet_through = checked_on
    FROM book_heads WHERE book_heads.tenant_id = reminder_schedules.tenant_id`);
  await runner.query('UPDATE reminder_schedules SET quiet_through = current_date WHERE quiet_through IS NULL');

  // Beside the invoice, whose own row is frozen.
  await runner.query(`
    CREATE TABLE reminder_choices (
      tenant_id       identifier NOT NULL,
      invoice_id      identifier NOT NULL,
      sends_reminders boolean NOT NULL,
      PRIMARY KEY (tenant_id, invoice_id),
      FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices
    )`);
  await runner.query(`CALL isolate_tenants('reminder_choices')`);
}
