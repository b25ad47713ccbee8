import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Payments1798000000005 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE payments (
        amount               bigint NOT NULL CHECK (amount > 0),
        transaction_sequence bigint NOT NULL,
        received_on          date NOT NULL,
        -- 0, and one more each time a corrected payment takes over a reversed one's external id.
        revision             integer NOT NULL CHECK ((revision = 0) = (replaces_payment_id IS NULL)),
        tenant_id            identifier NOT NULL,
        id                   identifier NOT NULL,
        customer_id          identifier NOT NULL,
        currency             identifier NOT NULL,
        account_code         identifier NOT NULL,
        external_id          identifier,
        replaces_payment_id  identifier,
        PRIMARY KEY (tenant_id, id),
        FOREIGN KEY (tenant_id, customer_id) REFERENCES customers,
        FOREIGN KEY (tenant_id, transaction_sequence) REFERENCES ledger_transactions DEFERRABLE INITIALLY DEFERRED
      );
      CREATE UNIQUE INDEX payments_by_external_id ON payments (external_id, tenant_id, revision)
        WHERE external_id IS NOT NULL;
      CREATE INDEX payments_by_customer ON payments (customer_id, id);
      CALL isolate_tenants('payments');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'payments');

      CREATE TABLE refunds (
        tenant_id   identifier NOT NULL,
        id          identifier NOT NULL,
        payment_id  identifier NOT NULL,
        customer_id identifier NOT NULL,
        currency    identifier NOT NULL,
        amount      bigint NOT NULL CHECK (amount > 0),
        refunded_on date NOT NULL,
        external_id identifier NOT NULL,
        reason      text,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (external_id, tenant_id),
        FOREIGN KEY (tenant_id, payment_id) REFERENCES payments,
        FOREIGN KEY (tenant_id, customer_id) REFERENCES customers
      );
      CREATE INDEX refunds_by_payment ON refunds (payment_id, tenant_id, id);
      CALL isolate_tenants('refunds');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'refunds');

      -- The detail behind the two control accounts: due_change sums to accounts-receivable,
      -- and credit_change to customer-credit.
      CREATE TABLE movements (
        transaction_sequence bigint NOT NULL,
        due_change           bigint NOT NULL CHECK (due_change = 0 OR invoice_id IS NOT NULL),
        credit_change        bigint NOT NULL CHECK (credit_change = 0 OR payment_id IS NOT NULL),
        effective_on         date NOT NULL,
        tenant_id            identifier NOT NULL,
        id                   identifier NOT NULL,
        kind                 identifier NOT NULL CHECK (kind IN (
          'INVOICE', 'CANCELLATION', 'CREDIT_NOTE', 'WRITE_OFF', 'WRITE_OFF_UNDONE',
          'PAYMENT', 'ALLOCATION', 'UNALLOCATION', 'REFUND', 'REFUND_FAILURE', 'REVERSAL'
        )),
        customer_id          identifier NOT NULL,
        currency             identifier NOT NULL,
        invoice_id           identifier,
        payment_id           identifier,
        document_id          identifier,
        PRIMARY KEY (tenant_id, id),
        FOREIGN KEY (tenant_id, payment_id) REFERENCES payments DEFERRABLE INITIALLY DEFERRED,
        FOREIGN KEY (tenant_id, transaction_sequence) REFERENCES ledger_transactions DEFERRABLE INITIALLY DEFERRED
      );
      CREATE INDEX movements_by_invoice ON movements (invoice_id, tenant_id) WHERE invoice_id IS NOT NULL;
      CREATE INDEX movements_by_payment ON movements (payment_id, tenant_id) WHERE payment_id IS NOT NULL;
      CREATE INDEX movements_by_customer ON movements (customer_id, tenant_id, effective_on);
      CREATE INDEX movements_by_date ON movements (currency, tenant_id, effective_on);
      CREATE INDEX movements_of_credit ON movements (tenant_id, customer_id) WHERE credit_change <> 0;
      CALL isolate_tenants('movements');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'movements');

      -- An invoice's amount due cannot be negative, and its movements must add up to it.
      -- So nothing can pay an invoice beyond its total, or name one that does not exist.
      CREATE FUNCTION check_movements() RETURNS trigger LANGUAGE plpgsql AS $$
      DECLARE
        tenant      text;
        invoice_ids text[];
      BEGIN
        -- The new rows pass through an array, because Citus cannot join them to a sharded table.
        FOR tenant, invoice_ids IN
          SELECT tenant_id, array_agg(DISTINCT invoice_id::text) FILTER (WHERE invoice_id IS NOT NULL)
          FROM added GROUP BY tenant_id
        LOOP
          -- The writer holds this lock already. Anyone else waits here, and then sees all movements.
          PERFORM FROM book_heads WHERE tenant_id = tenant FOR NO KEY UPDATE;

          IF EXISTS (
            SELECT FROM unnest(invoice_ids) AS moved (id)
            WHERE (SELECT sum(due_change) FROM movements WHERE tenant_id = tenant AND invoice_id = moved.id)
              IS DISTINCT FROM (SELECT amount_due FROM invoices WHERE tenant_id = tenant AND id = moved.id)
          ) THEN
            RAISE check_violation USING MESSAGE = 'the movements of an invoice must add up to its amount due';
          END IF;
        END LOOP;
        RETURN NULL;
      END $$;
      CREATE TRIGGER movements_match_invoices AFTER INSERT ON movements
        REFERENCING NEW TABLE AS added EXECUTE FUNCTION check_movements();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE movements, refunds, payments; DROP FUNCTION check_movements');
  }
}
