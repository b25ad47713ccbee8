import type { MigrationInterface, QueryRunner } from 'typeorm';
import { restoreRoutine } from './shared/first-release';

const LINE_HAS_INVOICE = 'invoice_lines_tenant_id_invoice_id_fkey';

const BLANKS = "jsonb_build_object('external_id', NULL, 'memo', NULL, 'buyer_reference', NULL, 'purchase_order', NULL)";
const IS_ERASURE = `OLD.number IS NULL AND ${isSameBut(`to_jsonb(OLD) || ${BLANKS}`)} AND is_being_erased(OLD.tenant_id, OLD.customer_id)`;

/** Past its draft, only an invoice's metadata can change, or an erasure blank one that was never issued. */
export class FrozenInvoices1798000000045 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // An invoice that is never stored as a draft follows its lines, so no stored invoice but a draft ever gains one.
    await tieLinesToInvoices(runner, 'DEFERRABLE INITIALLY DEFERRED');
    await runner.query(`
      CREATE OR REPLACE FUNCTION check_line_is_draft() RETURNS trigger LANGUAGE plpgsql AS $$
      DECLARE
        line record := coalesce(NEW, OLD);
      BEGIN
        IF (SELECT status FROM invoice_summaries WHERE tenant_id = line.tenant_id AND id = line.invoice_id) <> 'DRAFT' THEN
          RAISE restrict_violation USING MESSAGE = 'only the lines of a draft can change';
        END IF;
        RETURN line;
      END $$`);

    await runner.query(`
      CREATE FUNCTION check_invoice_is_draft() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        PERFORM FROM invoice_summaries WHERE tenant_id = OLD.tenant_id AND id = OLD.id AND status = 'DRAFT';
        IF FOUND THEN
          RETURN NEW;
        ELSIF ${isSameBut('to_jsonb(OLD)')} THEN
          RETURN NEW;
        ELSIF ${IS_ERASURE} THEN
          RETURN NEW;
        END IF;
        RAISE restrict_violation USING MESSAGE = 'UPDATE on invoices would rewrite the books';
      END $$`);
    await runner.query(`
      CREATE TRIGGER frozen_once_sent BEFORE UPDATE ON invoices FOR EACH ROW EXECUTE FUNCTION check_invoice_is_draft()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER frozen_once_sent ON invoices');
    await runner.query('DROP FUNCTION check_invoice_is_draft');
    await restoreRoutine(runner, 'check_line_is_draft');
    await tieLinesToInvoices(runner, 'NOT DEFERRABLE');
  }
}

async function tieLinesToInvoices(runner: QueryRunner, timing: string): Promise<void> {
  await runner.query(`ALTER TABLE invoice_lines DROP CONSTRAINT ${LINE_HAS_INVOICE}`);
  await runner.query(`
    ALTER TABLE invoice_lines ADD CONSTRAINT ${LINE_HAS_INVOICE}
      FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices ${timing}`);
}

/**
 * Whether NEW is this row, apart from its metadata. Whole rows are compared, so a column that is added later is frozen
 * too. NEW lacks the generated columns as yet.
 */
function isSameBut(row: string): string {
  return `(SELECT (to_jsonb(NEW) - ignored)::text = ((${row}) - ignored)::text FROM (
    SELECT array_agg(attname::text) AS ignored FROM pg_attribute
    WHERE attrelid = TG_RELID AND (attname = 'metadata_id' OR attgenerated <> '')
  ) AS columns)`;
}
