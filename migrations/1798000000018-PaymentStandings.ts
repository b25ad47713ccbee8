import type { MigrationInterface, QueryRunner } from 'typeorm';
import { inArrays, LACKS_TRANSACTION, OF_TENANT, unnested } from './shared/batches';

const REPLACED_KEYS = {
  customer_id: 'customers',
  transaction_sequence: 'ledger_transactions DEFERRABLE INITIALLY DEFERRED',
};

export class PaymentStandings1798000000018 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The sums of a payment's movements. One that only paid invoices on arrival has no row, as all would be zero.
    await runner.query(`
      CREATE TABLE payment_standings (
        amount_unapplied  bigint NOT NULL,
        amount_refunded   bigint NOT NULL,
        amount_reversed   bigint NOT NULL,
        amount_to_recover bigint NOT NULL,
        reversed_on       date,
        last_unapplied_on date,
        movement_count    integer NOT NULL,
        has_freed_credit  boolean NOT NULL,
        tenant_id         identifier NOT NULL,
        payment_id        identifier NOT NULL,
        customer_id       identifier NOT NULL,
        currency          identifier NOT NULL,
        status            identifier GENERATED ALWAYS AS (CASE
          WHEN reversed_on IS NOT NULL THEN 'REVERSED' WHEN amount_unapplied > 0 THEN 'UNAPPLIED'
          WHEN amount_refunded > 0 THEN 'REFUNDED' ELSE 'APPLIED' END) STORED,
        PRIMARY KEY (tenant_id, payment_id)
      )`);
    // Before the policy, because Citus fills the table by COPY, which row-level security forbids.
    await runner.query(`
      INSERT INTO payment_standings
      SELECT sum(credit_change),
        coalesce(sum(due_change - credit_change + recovery_change)
          FILTER (WHERE kind IN ('REFUND', 'REFUND_FAILURE', 'REFUND_MOVED')), 0),
        coalesce(sum(due_change - credit_change + recovery_change)
          FILTER (WHERE kind IN ('REVERSAL', 'REFUND_TO_RECOVER')), 0) - sum(recovery_change),
        sum(recovery_change),
        max(effective_on) FILTER (WHERE kind = 'REVERSAL'),
        max(effective_on) FILTER (WHERE credit_change > 0),
        count(*),
        bool_or(credit_change > 0 AND document_id IS NOT NULL),
        tenant_id, payment_id, customer_id, currency
      FROM movements WHERE payment_id IS NOT NULL AND (kind <> 'PAYMENT' OR invoice_id IS NULL)
      GROUP BY tenant_id, payment_id, customer_id, currency`);
    await runner.query(`
      CREATE INDEX payment_standings_with_credit ON payment_standings (customer_id, tenant_id)
        WHERE amount_unapplied > 0`);
    await runner.query("CALL isolate_tenants('payment_standings')");
    await runner.query("CALL forbid('DELETE OR TRUNCATE', 'payment_standings')");

    // What a payment applied after its arrival, in the order in which a refund takes it back.
    await runner.query(`
      CREATE INDEX movements_applied_later ON movements (payment_id, tenant_id, effective_on, id)
        WHERE payment_id IS NOT NULL AND kind <> 'PAYMENT' AND due_change < 0`);

    await replaceForeignKeys(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const [column, target] of Object.entries(REPLACED_KEYS)) {
      await runner.query(`
        ALTER TABLE payments ADD CONSTRAINT payments_tenant_id_${column}_fkey
          FOREIGN KEY (tenant_id, ${column}) REFERENCES ${target}`);
    }
    await runner.query('DROP TRIGGER key_is_frozen ON customers');
    await runner.query('DROP TRIGGER payments_have_their_records ON payments');
    await runner.query('DROP FUNCTION check_payments');
    await runner.query('DROP INDEX movements_applied_later');
    await runner.query('DROP TABLE payment_standings');
  }
}

/** Checking a foreign key takes a query for each row. These are checked once for each statement instead. */
async function replaceForeignKeys(runner: QueryRunner): Promise<void> {
  await runner.query(CHECK_PAYMENTS);
  await runner.query(`
    CREATE TRIGGER payments_have_their_records AFTER INSERT ON payments
      REFERENCING NEW TABLE AS added EXECUTE FUNCTION check_payments()`);
  // Transactions never change, and customers are never deleted. This is the only other way to orphan a payment.
  await runner.query(`
    CREATE TRIGGER key_is_frozen BEFORE UPDATE OF tenant_id, id ON customers EXECUTE FUNCTION refuse_change()`);
  for (const column of Object.keys(REPLACED_KEYS)) {
    await runner.query(`ALTER TABLE payments DROP CONSTRAINT payments_tenant_id_${column}_fkey`);
  }
}

const CHECK_PAYMENTS = `
  CREATE FUNCTION check_payments() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    batch record;
  BEGIN
    FOR batch IN ${inArrays('payments', ['transaction_sequence', 'customer_id'], 'added')} LOOP
      IF EXISTS (
        SELECT FROM ${unnested(['transaction_sequence', 'customer_id'])}
        WHERE ${LACKS_TRANSACTION} OR (SELECT true FROM customers WHERE ${OF_TENANT} AND id = item.customer_id) IS NULL
      ) THEN
        RAISE foreign_key_violation USING MESSAGE = 'a payment must name a transaction and a customer';
      END IF;
    END LOOP;
    RETURN NULL;
  END $$`;
