import type { MigrationInterface, QueryRunner } from 'typeorm';
import { inArrays, LACKS_TRANSACTION, OF_TENANT, unnested } from './shared/batches';
import { addColumns, dropColumns } from './shared/columns';
import { restoreRoutine } from './shared/first-release';

/** In both of an invoice's rows, so that the narrow one can be checked, indexed and added up by itself. */
const COPIED = ['tenant_id', 'id', 'customer_id', 'currency', 'total', 'issued_on', 'due_on'];

const MOVED = {
  amount_paid: 'bigint',
  amount_credited: 'bigint',
  amount_written_off: 'bigint',
  amount_due: 'bigint',
  settlement_count: 'integer',
  last_raised_on: 'date',
  marked_overdue_on: 'date',
  status: 'identifier',
};

const MOVEMENT_HAS_TRANSACTION = 'movements_tenant_id_transaction_sequence_fkey';

/** An invoice's status and amounts move to a narrow row, which is all that settling rewrites. */
export class InvoiceSummaries1798000000017 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await moveSummaries(runner);
    await guardSummaries(runner);
    await tieToMovements(runner);
    await tieToInvoices(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER key_is_frozen ON invoices');
    await runner.query('DROP TRIGGER copies_agree ON invoices');
    await runner.query('ALTER TABLE invoices DROP CONSTRAINT numbered_once_issued');
    await moveSummariesBack(runner);
    await runner.query('DROP FUNCTION check_invoice_copies');
    await runner.query('DROP FUNCTION check_invoice_summary');
    await restoreRoutine(runner, 'check_movements');
    await runner.query(`
      ALTER TABLE movements ADD CONSTRAINT ${MOVEMENT_HAS_TRANSACTION}
        FOREIGN KEY (tenant_id, transaction_sequence) REFERENCES ledger_transactions DEFERRABLE INITIALLY DEFERRED`);
  }
}

async function moveSummaries(runner: QueryRunner): Promise<void> {
  // Columns of a fixed width come first, which leaves no padding.
  await runner.query(`
    CREATE TABLE invoice_summaries (
      total              bigint NOT NULL,
      amount_paid        bigint NOT NULL,
      amount_credited    bigint NOT NULL,
      amount_written_off bigint NOT NULL,
      amount_due         bigint NOT NULL,
      settlement_count   integer NOT NULL,
      due_on             date NOT NULL,
      issued_on          date,
      last_raised_on     date,
      written_off_on     date,
      marked_overdue_on  date,
      tenant_id          identifier NOT NULL,
      id                 identifier NOT NULL,
      customer_id        identifier NOT NULL,
      currency           identifier NOT NULL,
      status             identifier NOT NULL,
      PRIMARY KEY (tenant_id, id)
    )`);
  // Before the policy, under which Citus cannot copy rows from its workers.
  const columns = [...COPIED, ...Object.keys(MOVED)].join(', ');
  await runner.query(`
    INSERT INTO invoice_summaries (${columns}, written_off_on)
    SELECT ${columns}, CASE WHEN amount_written_off > 0 THEN (
      SELECT max(effective_on) FROM movements
      WHERE tenant_id = invoices.tenant_id AND invoice_id = invoices.id AND kind = 'WRITE_OFF'
    ) END FROM invoices`);
  await runner.query(`CALL isolate_tenants('invoice_summaries')`);
  await runner.query(`CALL forbid('DELETE OR TRUNCATE', 'invoice_summaries')`);

  await runner.query('DROP TRIGGER frozen_once_sent ON invoices');
  await runner.query('DROP TRIGGER cancelled_for_good ON invoices');
  await dropColumns(runner, { invoices: MOVED });
}

async function guardSummaries(runner: QueryRunner): Promise<void> {
  await guardStatus(runner, 'invoice_summaries', COPIED, {
    amounts_are_not_negative: 'least(amount_paid, amount_credited, amount_written_off, amount_due) >= 0',
    numbered_once_sent: `status = 'CANCELLED' OR (status = 'DRAFT') = (issued_on IS NULL)`,
  });
  // Like the other indexes, it has no entry for a paid invoice. So settling adds to no index but the primary key.
  await runner.query(`
    CREATE INDEX invoices_by_status ON invoice_summaries (status, tenant_id, id) WHERE status <> 'PAID'`);
}

/** The rules for an invoice's status and amounts, in whichever table holds them. */
async function guardStatus(
  runner: QueryRunner,
  table: string,
  frozenColumns: string[],
  ownChecks: Record<string, string>,
): Promise<void> {
  const checks = {
    invoices_status_check: `status IN ('DRAFT', 'SENT', 'OVERDUE', 'PAID', 'CREDITED', 'WRITTEN_OFF', 'CANCELLED')`,
    amounts_add_up: `amount_paid + amount_credited + amount_written_off + amount_due
      = CASE WHEN status IN ('DRAFT', 'CANCELLED') THEN 0 ELSE total END`,
    open_while_due: `(status IN ('SENT', 'OVERDUE')) = (amount_due > 0)`,
    ...ownChecks,
  };
  for (const [name, condition] of Object.entries(checks)) {
    await runner.query(`ALTER TABLE ${table} ADD CONSTRAINT ${name} CHECK (${condition})`);
  }
  await runner.query(`CREATE INDEX open_invoices ON ${table} (tenant_id, customer_id) WHERE amount_due > 0`);
  await runner.query(`CREATE INDEX invoices_falling_due ON ${table} (tenant_id, due_on) WHERE status = 'SENT'`);
  await runner.query(`
    CREATE TRIGGER frozen_once_sent BEFORE UPDATE OF ${frozenColumns.join(', ')}
      ON ${table} FOR EACH ROW WHEN (OLD.status <> 'DRAFT') EXECUTE FUNCTION refuse_change()`);
  await runner.query(`
    CREATE TRIGGER cancelled_for_good BEFORE UPDATE
      ON ${table} FOR EACH ROW WHEN (OLD.status = 'CANCELLED') EXECUTE FUNCTION refuse_change()`);
}

async function tieToMovements(runner: QueryRunner): Promise<void> {
  // Deferred, because an invoice is written before its movements.
  await runner.query(`
    CREATE FUNCTION check_invoice_summary() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
      due      numeric;
      paid     numeric;
      credited numeric;
    BEGIN
      SELECT coalesce(sum(due_change), 0),
        coalesce(-sum(due_change) FILTER (WHERE payment_id IS NOT NULL), 0),
        coalesce(-sum(due_change) FILTER (WHERE kind = 'CREDIT_NOTE'), 0)
      INTO due, paid, credited FROM movements WHERE tenant_id = NEW.tenant_id AND invoice_id = NEW.id;
      IF (NEW.amount_due, NEW.amount_paid, NEW.amount_credited) = (due, paid, credited)
        AND (NEW.status = 'WRITTEN_OFF') = (due = 0 AND NEW.amount_written_off > 0)
        AND (NEW.status = 'CREDITED') = (NEW.total > 0 AND credited = NEW.total)
      THEN
        RETURN NULL;
      END IF;
      -- If the row has changed since, that change is checked in its own turn.
      PERFORM FROM invoice_summaries WHERE tenant_id = NEW.tenant_id AND id = NEW.id
        AND (status, amount_due, amount_paid, amount_credited)
          <> (NEW.status, NEW.amount_due, NEW.amount_paid, NEW.amount_credited);
      IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'the status and amounts of an invoice must follow from its movements';
      END IF;
      RETURN NULL;
    END $$`);
  await runner.query(`
    CREATE CONSTRAINT TRIGGER summary_matches_movements
      AFTER INSERT OR UPDATE OF status, amount_due, amount_paid, amount_credited, amount_written_off ON invoice_summaries
      DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.status <> 'DRAFT') EXECUTE FUNCTION check_invoice_summary()`);

  // No movement changes what is due unless the invoice's row changed first, so the lock on that row orders them.
  await runner.query(`
    CREATE OR REPLACE FUNCTION check_movements() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
      batch record;
    BEGIN
      FOR batch IN ${inArrays('movements', ['transaction_sequence'], '(SELECT DISTINCT tenant_id, transaction_sequence FROM added)')} LOOP
        IF EXISTS (SELECT FROM ${unnested(['transaction_sequence'])} WHERE ${LACKS_TRANSACTION}) THEN
          RAISE foreign_key_violation USING MESSAGE = 'a movement must name a transaction';
        END IF;
      END LOOP;
      FOR batch IN ${inArrays('movements', ['invoice_id'], '(SELECT DISTINCT tenant_id, invoice_id FROM added WHERE invoice_id IS NOT NULL)')} LOOP
        IF EXISTS (
          SELECT FROM ${unnested(['invoice_id'])}
          WHERE (SELECT sum(due_change) FROM movements WHERE ${OF_TENANT} AND invoice_id = item.invoice_id)
            IS DISTINCT FROM (SELECT amount_due FROM invoice_summaries WHERE ${OF_TENANT} AND id = item.invoice_id)
        ) THEN
          RAISE check_violation USING MESSAGE = 'the movements of an invoice must add up to its amount due';
        END IF;
      END LOOP;
      RETURN NULL;
    END $$`);
  // A foreign key takes a query for each row, and that function one for each statement.
  await runner.query(`ALTER TABLE movements DROP CONSTRAINT ${MOVEMENT_HAS_TRANSACTION}`);
}

async function tieToInvoices(runner: QueryRunner): Promise<void> {
  await runner.query(`
    ALTER TABLE invoices ADD CONSTRAINT numbered_once_issued CHECK ((number IS NULL) = (issued_on IS NULL))`);

  const copiesIn = (row: string): string => `(${COPIED.map((column) => `${row}.${column}`).join(', ')})`;
  await runner.query(`
    CREATE FUNCTION check_invoice_copies() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      PERFORM FROM invoices AS invoice, invoice_summaries AS summary
      WHERE invoice.tenant_id = NEW.tenant_id AND invoice.id = NEW.id
        AND summary.tenant_id = NEW.tenant_id AND summary.id = NEW.id
        AND ${copiesIn('invoice')} IS NOT DISTINCT FROM ${copiesIn('summary')};
      IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'an invoice must have a summary that agrees with it';
      END IF;
      RETURN NULL;
    END $$`);
  for (const table of ['invoices', 'invoice_summaries']) {
    await runner.query(`
      CREATE CONSTRAINT TRIGGER copies_agree AFTER INSERT OR UPDATE OF ${COPIED.join(', ')} ON ${table}
        DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_invoice_copies()`);
    // That check sees only the new key, and not the row that the old one leaves alone.
    await runner.query(`
      CREATE TRIGGER key_is_frozen BEFORE UPDATE OF tenant_id, id ON ${table} EXECUTE FUNCTION refuse_change()`);
  }
}

async function moveSummariesBack(runner: QueryRunner): Promise<void> {
  await addColumns(runner, { invoices: MOVED });
  const changes = Object.keys(MOVED).map((column) => `${column} = summary.${column}`);
  await runner.query(`
    UPDATE invoices SET ${changes.join(', ')} FROM invoice_summaries AS summary
    WHERE summary.tenant_id = invoices.tenant_id AND summary.id = invoices.id`);
  for (const [column, type] of Object.entries(MOVED)) {
    if (type !== 'date') await runner.query(`ALTER TABLE invoices ALTER ${column} SET NOT NULL`);
  }
  await runner.query('DROP TABLE invoice_summaries');

  await runner.query('CREATE INDEX invoices_by_status ON invoices (status, tenant_id)');
  const frozenColumns = [
    'tenant_id, id, customer_id, external_id, currency, due_on, platform_fee_percent, subtotal, platform_fee, tax, total',
    'taxes, memo, metadata, created_at, number, series_number, issued_on, seller, buyer',
  ];
  await guardStatus(runner, 'invoices', frozenColumns, {
    invoices_amount_paid_check: 'amount_paid >= 0',
    invoices_amount_credited_check: 'amount_credited >= 0',
    invoices_amount_written_off_check: 'amount_written_off >= 0',
    invoices_amount_due_check: 'amount_due >= 0',
    numbered_once_sent: `status = 'CANCELLED' OR (status = 'DRAFT') = (number IS NULL)`,
  });
}
