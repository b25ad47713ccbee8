import type { MigrationInterface, QueryRunner } from 'typeorm';

// The writer sends its updates before its inserts.
const LATER = 'DEFERRABLE INITIALLY DEFERRED';

const TABLES = {
  invoice_templates: `
    total                bigint NOT NULL,
    net                  bigint NOT NULL,
    line_count           integer NOT NULL,
    payment_terms_days   integer,
    prices_include_tax   boolean NOT NULL,
    send                 boolean NOT NULL,
    skip_email           boolean NOT NULL,
    apply_credit         boolean NOT NULL,
    tenant_id            identifier NOT NULL,
    id                   identifier NOT NULL,
    customer_id          identifier NOT NULL,
    currency             identifier NOT NULL,
    platform_fee_percent numeric NOT NULL,
    buyer_reference      text,
    purchase_order       text,
    memo                 text,
    metadata             jsonb,
    lines                jsonb NOT NULL`,

  recurring_invoices: `
    created_at      timestamptz NOT NULL,
    monthly_revenue bigint NOT NULL,
    starts_on       date NOT NULL,
    ends_on         date,
    counted_from    date NOT NULL,
    next_on         date CHECK ((next_on IS NOT NULL) = (status = 'ACTIVE')),
    next_index      integer NOT NULL,
    period_count    integer NOT NULL,
    every           integer NOT NULL CHECK (every > 0),
    tenant_id       identifier NOT NULL,
    id              identifier NOT NULL,
    customer_id     identifier NOT NULL,
    template_id     identifier NOT NULL,
    currency        identifier NOT NULL,
    status          identifier NOT NULL CHECK (status IN ('ACTIVE', 'PAUSED', 'ENDED')),
    interval        identifier NOT NULL CHECK (interval IN ('WEEK', 'MONTH', 'YEAR')),
    timing          identifier NOT NULL CHECK (timing IN ('IN_ADVANCE', 'IN_ARREARS')),
    external_id     identifier,
    FOREIGN KEY (tenant_id, customer_id) REFERENCES customers,
    FOREIGN KEY (tenant_id, template_id) REFERENCES invoice_templates ${LATER}`,

  recurring_periods: `
    next_attempt_at      timestamptz CHECK ((next_attempt_at IS NOT NULL) = (status IN ('DUE', 'FAILED'))),
    starts_on            date NOT NULL,
    ends_on              date NOT NULL CHECK (ends_on >= starts_on),
    billing_day          date NOT NULL,
    failure_count        integer NOT NULL,
    tenant_id            identifier NOT NULL,
    id                   identifier NOT NULL,
    recurring_invoice_id identifier NOT NULL,
    customer_id          identifier NOT NULL,
    template_id          identifier NOT NULL,
    status               identifier NOT NULL CHECK (status IN ('DUE', 'FAILED', 'ISSUED', 'SKIPPED')),
    invoice_id           identifier CHECK ((invoice_id IS NOT NULL) = (status = 'ISSUED')),
    failure_code         identifier,
    failure_reason       text CHECK ((failure_reason IS NOT NULL) = (status = 'FAILED')),
    FOREIGN KEY (tenant_id, recurring_invoice_id) REFERENCES recurring_invoices,
    FOREIGN KEY (tenant_id, invoice_id) REFERENCES invoices ${LATER}`,
};

const STATEMENTS = [
  // A period has one row, and the row gets one invoice for good.
  'ALTER TABLE recurring_periods ADD CONSTRAINT one_row_per_period UNIQUE (recurring_invoice_id, tenant_id, starts_on)',
  `CREATE TRIGGER decided_for_good BEFORE UPDATE ON recurring_periods
     FOR EACH ROW WHEN (OLD.status IN ('ISSUED', 'SKIPPED')) EXECUTE FUNCTION refuse_change()`,
  "CALL forbid('DELETE OR TRUNCATE', 'recurring_periods')",

  'CREATE INDEX invoice_templates_by_customer ON invoice_templates (customer_id, tenant_id)',
  'CREATE INDEX recurring_invoices_by_customer ON recurring_invoices (customer_id, tenant_id, id)',
  'CREATE INDEX recurring_invoices_by_status ON recurring_invoices (status, tenant_id, id)',
  "CREATE INDEX recurring_invoices_by_next_day ON recurring_invoices (tenant_id, next_on, id) WHERE next_on > '-infinity'",
  `CREATE UNIQUE INDEX recurring_invoices_by_external_id ON recurring_invoices (external_id, tenant_id)
     WHERE external_id IS NOT NULL`,
  'CREATE UNIQUE INDEX recurring_periods_by_invoice ON recurring_periods (invoice_id, tenant_id) WHERE invoice_id IS NOT NULL',
  `CREATE INDEX recurring_periods_to_issue ON recurring_periods (tenant_id, next_attempt_at, id)
     WHERE next_attempt_at IS NOT NULL`,
  "CREATE INDEX failed_recurring_periods ON recurring_periods (status, tenant_id, id) WHERE status = 'FAILED'",
];

export class RecurringInvoices1798000000037 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const [table, columns] of Object.entries(TABLES)) {
      await runner.query(`CREATE TABLE ${table} (${columns}, PRIMARY KEY (tenant_id, id))`);
      await runner.query(`CALL isolate_tenants('${table}')`);
    }
    for (const statement of STATEMENTS) await runner.query(statement);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of Object.keys(TABLES).toReversed()) await runner.query(`DROP TABLE ${table}`);
  }
}
