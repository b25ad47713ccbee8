import type { MigrationInterface, QueryRunner } from 'typeorm';
import { replaceCheck } from './shared/columns';

const EARLIER_KINDS = `'INVOICE', 'CANCELLATION', 'CREDIT_NOTE', 'WRITE_OFF', 'WRITE_OFF_UNDONE', 'PAYMENT', 'ALLOCATION',
  'UNALLOCATION', 'REFUND', 'REFUND_FAILURE', 'REVERSAL'`;

/** Replaced payments, refunds to recover, and credit notes that correct tax. */
export class Corrections1798000000016 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE accounts ADD COLUMN role identifier');
    await runner.query('CREATE UNIQUE INDEX accounts_by_role ON accounts (role, tenant_id) WHERE role IS NOT NULL');

    // recovery_change sums to what was refunded of payments that were then reversed.
    await runner.query('ALTER TABLE movements ADD COLUMN recovery_change bigint NOT NULL DEFAULT 0');
    await replaceCheck(
      runner,
      'movements',
      'movements_kind_check',
      `kind IN (${EARLIER_KINDS}, 'REFUND_TO_RECOVER', 'REFUND_MOVED')`,
    );
    await runner.query(`
      CREATE INDEX movements_by_document ON movements (document_id, tenant_id) WHERE document_id IS NOT NULL`);

    // The replacement of a payment that had no external id is the first to hold its own.
    await runner.query('ALTER TABLE payments DROP CONSTRAINT payments_check');
    await runner.query(`
      ALTER TABLE payments ADD CONSTRAINT revision_replaces CHECK (revision = 0 OR replaces_payment_id IS NOT NULL)`);
    await runner.query(`
      CREATE UNIQUE INDEX payments_by_replaced ON payments (replaces_payment_id, tenant_id)
        WHERE replaces_payment_id IS NOT NULL`);

    // A note for nothing can still move revenue and tax from one rate to another.
    await runner.query('ALTER TABLE credit_notes DROP CONSTRAINT credit_notes_check');
    await runner.query(`
      ALTER TABLE credit_notes ADD CONSTRAINT total_adds_up CHECK (total >= 0 AND total = subtotal + platform_fee + tax)`);
    await runner.query('ALTER TABLE credit_notes ADD COLUMN given_tax_percent numeric');

    await runner.query('ALTER TABLE invoices ADD COLUMN included_tax_percent numeric');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE invoices DROP COLUMN included_tax_percent');
    await runner.query('ALTER TABLE credit_notes DROP COLUMN given_tax_percent, DROP CONSTRAINT total_adds_up');
    await runner.query(`
      ALTER TABLE credit_notes ADD CONSTRAINT credit_notes_check CHECK (total > 0 AND total = subtotal + platform_fee + tax)`);
    await runner.query('DROP INDEX payments_by_replaced');
    await runner.query('ALTER TABLE payments DROP CONSTRAINT revision_replaces');
    await runner.query(`
      ALTER TABLE payments ADD CONSTRAINT payments_check CHECK ((revision = 0) = (replaces_payment_id IS NULL))`);
    await runner.query('DROP INDEX movements_by_document');
    await replaceCheck(runner, 'movements', 'movements_kind_check', `kind IN (${EARLIER_KINDS})`);
    await runner.query('ALTER TABLE movements DROP COLUMN recovery_change');
    await runner.query('ALTER TABLE accounts DROP COLUMN role');
  }
}
