import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Invoices1798000000004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE customers (
        tenant_id   identifier NOT NULL REFERENCES tenants,
        id          identifier NOT NULL,
        name        text NOT NULL,
        email       text,
        address     text,
        tax_id      text,
        external_id identifier,
        metadata    jsonb,
        search_text text NOT NULL,
        created_at  timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, id)
      );
      CREATE UNIQUE INDEX customers_by_external_id ON customers (external_id, tenant_id) WHERE external_id IS NOT NULL;
      CALL isolate_tenants('customers');
      CALL forbid('DELETE OR TRUNCATE', 'customers');
      ALTER TABLE api_keys ADD CONSTRAINT key_has_customer
        FOREIGN KEY (tenant_id, customer_id) REFERENCES customers;

      CREATE TABLE invoices (
        tenant_id            identifier NOT NULL,
        id                   identifier NOT NULL,
        customer_id          identifier NOT NULL,
        external_id          identifier,
        currency             identifier NOT NULL,
        due_on               date NOT NULL,
        platform_fee_percent numeric NOT NULL,
        subtotal             bigint NOT NULL,
        platform_fee         bigint NOT NULL,
        tax                  bigint NOT NULL,
        total                bigint NOT NULL CHECK (total >= 0 AND total = subtotal + platform_fee + tax),
        taxes                jsonb NOT NULL,
        memo                 text,
        metadata             jsonb,
        created_at           timestamptz NOT NULL,

        -- Set by sending. An imported invoice has a number but no place in the series.
        number               identifier,
        series_number        bigint,
        issued_on            date,
        seller               jsonb,
        buyer                jsonb,

        -- The summary: all that changes after sending.
        status               identifier NOT NULL
          CHECK (status IN ('DRAFT', 'SENT', 'OVERDUE', 'PAID', 'CREDITED', 'WRITTEN_OFF', 'CANCELLED')),
        amount_paid          bigint NOT NULL CHECK (amount_paid >= 0),
        amount_credited      bigint NOT NULL CHECK (amount_credited >= 0),
        amount_written_off   bigint NOT NULL CHECK (amount_written_off >= 0),
        amount_due           bigint NOT NULL CHECK (amount_due >= 0),
        last_raised_on       date,
        marked_overdue_on    date,
        settlement_count     integer NOT NULL,

        PRIMARY KEY (tenant_id, id),
        FOREIGN KEY (tenant_id, customer_id) REFERENCES customers,
        CONSTRAINT amounts_add_up CHECK (
          amount_paid + amount_credited + amount_written_off + amount_due
            = CASE WHEN status IN ('DRAFT', 'CANCELLED') THEN 0 ELSE total END
        ),
        CONSTRAINT open_while_due CHECK ((status IN ('SENT', 'OVERDUE')) = (amount_due > 0)),
        CONSTRAINT numbered_once_sent CHECK (status = 'CANCELLED' OR (status = 'DRAFT') = (number IS NULL))
      );
      CREATE UNIQUE INDEX invoices_by_number ON invoices (number, tenant_id) WHERE number IS NOT NULL;
      CREATE UNIQUE INDEX invoices_by_external_id ON invoices (external_id, tenant_id) WHERE external_id IS NOT NULL;
      CREATE INDEX invoices_by_customer ON invoices (customer_id, tenant_id, id);
      CREATE INDEX invoices_by_status ON invoices (status, tenant_id, id);
      CREATE INDEX invoices_by_issue_date ON invoices (tenant_id, issued_on) WHERE issued_on IS NOT NULL;
      CREATE INDEX open_invoices ON invoices (tenant_id, customer_id) WHERE amount_due > 0;
      CREATE INDEX invoices_falling_due ON invoices (tenant_id, due_on) WHERE status = 'SENT';
      CALL isolate_tenants('invoices');
      CALL forbid('DELETE OR TRUNCATE', 'invoices');

      CREATE TRIGGER frozen_once_sent
        BEFORE UPDATE OF tenant_id, id, customer_id, external_id, currency, due_on, platform_fee_percent, subtotal,
          platform_fee, tax, total, taxes, memo, metadata, created_at, number, series_number, issued_on, seller, buyer
        ON invoices FOR EACH ROW WHEN (OLD.status <> 'DRAFT') EXECUTE FUNCTION refuse_change();
      CREATE TRIGGER cancelled_for_good
        BEFORE UPDATE ON invoices FOR EACH ROW WHEN (OLD.status = 'CANCELLED') EXECUTE FUNCTION refuse_change();

      CREATE TABLE invoice_lines (
        tenant_id        identifier NOT NULL,
        invoice_id       identifier NOT NULL,
        position         integer NOT NULL,
        id               identifier NOT NULL,
        description      text NOT NULL,
        quantity         numeric NOT NULL,
        unit_price       numeric NOT NULL CHECK (unit_price >= 0),
        discount_percent numeric NOT NULL,
        tax_percent      numeric NOT NULL,
        currency         identifier NOT NULL,
        net              bigint NOT NULL,
        PRIMARY KEY (tenant_id, invoice_id, position),
        FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices
      );
      CALL isolate_tenants('invoice_lines');
      CALL forbid('UPDATE OR TRUNCATE', 'invoice_lines');

      CREATE FUNCTION check_line_is_draft() RETURNS trigger LANGUAGE plpgsql AS $$
      DECLARE
        line invoice_lines := coalesce(NEW, OLD);
      BEGIN
        -- An imported invoice is never a draft: it arrives with its one line.
        PERFORM FROM invoices WHERE tenant_id = line.tenant_id AND id = line.invoice_id
          AND (status = 'DRAFT' OR (TG_OP = 'INSERT' AND line.position = 1 AND series_number IS NULL));
        IF NOT FOUND THEN
          RAISE restrict_violation USING MESSAGE = 'only the lines of a draft can change';
        END IF;
        RETURN line;
      END $$;
      CREATE TRIGGER frozen_once_sent BEFORE INSERT OR DELETE ON invoice_lines
        FOR EACH ROW EXECUTE FUNCTION check_line_is_draft();

      CREATE TABLE credit_notes (
        tenant_id     identifier NOT NULL,
        id            identifier NOT NULL,
        invoice_id    identifier NOT NULL,
        customer_id   identifier NOT NULL,
        number        identifier NOT NULL,
        series_number bigint NOT NULL,
        issued_on     date NOT NULL,
        reason        text,
        currency      identifier NOT NULL,
        subtotal      bigint NOT NULL,
        platform_fee  bigint NOT NULL,
        tax           bigint NOT NULL,
        total         bigint NOT NULL CHECK (total > 0 AND total = subtotal + platform_fee + tax),
        lines         jsonb NOT NULL,
        taxes         jsonb NOT NULL,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (number, tenant_id),
        FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices,
        FOREIGN KEY (tenant_id, customer_id) REFERENCES customers
      );
      CREATE INDEX credit_notes_by_invoice ON credit_notes (invoice_id, tenant_id, id);
      CREATE INDEX credit_notes_by_customer ON credit_notes (customer_id, tenant_id, id);
      CALL isolate_tenants('credit_notes');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'credit_notes');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE api_keys DROP CONSTRAINT key_has_customer;
      DROP FUNCTION check_line_is_draft CASCADE;
      DROP TABLE credit_notes, invoice_lines, invoices, customers;
    `);
  }
}
