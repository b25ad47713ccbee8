import type { MigrationInterface, QueryRunner } from 'typeorm';

const FACTS_OF_A_LINE = `
  tenant_id, id, bank_account_id, import_id, format, booked_on, value_on, amount, currency, text, counterparty,
  counterparty_account, bank_reference, end_to_end_id, is_return, charges, instructed_amount, instructed_currency,
  items, content_hash, occurrence`;

const FROZEN_COLUMNS = {
  bank_accounts: 'tenant_id, id, account_code, currency',
  bank_imports: 'tenant_id, id, bank_account_id, upload_id, added, known, possible_duplicates, relies_on',
  bank_statements:
    'tenant_id, id, bank_account_id, import_id, opening_on, opening_balance, closing_on, closing_balance, total',
  bank_lines: FACTS_OF_A_LINE,
};

export class Banking1798000000034 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await createStatements(runner);
    await createMatches(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX invoices_by_purchase_order');
    await runner.query('ALTER TABLE tenants DROP COLUMN has_bank_matches');
    for (const table of [
      'matched_postings',
      'bank_matches',
      'bank_rules',
      'bank_import_progress',
      'bank_lines',
      'bank_statements',
      'bank_imports',
      'bank_accounts',
    ])
      await runner.query(`DROP TABLE ${table}`);
  }
}

async function createStatements(runner: QueryRunner): Promise<void> {
  await runner.query(`
    CREATE TABLE bank_accounts (
      tenant_id    identifier NOT NULL REFERENCES tenants,
      id           identifier NOT NULL,
      name         text NOT NULL,
      account_code identifier NOT NULL,
      currency     identifier NOT NULL,
      number       text,
      csv_layout   jsonb,
      created_at   timestamptz NOT NULL,
      archived_at  timestamptz,
      PRIMARY KEY (tenant_id, id),
      UNIQUE (account_code, currency, tenant_id)
    )`);

  await runner.query(`
    CREATE TABLE bank_imports (
      tenant_id           identifier NOT NULL REFERENCES tenants,
      id                  identifier NOT NULL,
      bank_account_id     identifier NOT NULL,
      upload_id           identifier NOT NULL,
      file_name           text,
      formats             jsonb NOT NULL,
      csv_layout          jsonb,
      first_day           date,
      last_day            date,
      added               integer NOT NULL,
      known               integer NOT NULL,
      possible_duplicates integer NOT NULL,
      relies_on           jsonb NOT NULL,
      first_line_id       identifier,
      last_line_id        identifier,
      created_at          timestamptz NOT NULL,
      withdrawn_at        timestamptz,
      PRIMARY KEY (tenant_id, id)
    )`);
  await runner.query('CREATE INDEX bank_imports_by_account ON bank_imports (bank_account_id, tenant_id, id)');

  await runner.query(`
    -- Each balance is the one at the end of its day.
    CREATE TABLE bank_statements (
      tenant_id       identifier NOT NULL REFERENCES tenants,
      id              identifier NOT NULL,
      bank_account_id identifier NOT NULL,
      import_id       identifier NOT NULL,
      opening_on      date NOT NULL,
      opening_balance bigint,
      closing_on      date NOT NULL CHECK (closing_on >= opening_on),
      closing_balance bigint,
      total           bigint NOT NULL,
      is_withdrawn    boolean NOT NULL,
      PRIMARY KEY (tenant_id, id)
    )`);
  await runner.query('CREATE INDEX bank_statements_by_account ON bank_statements (bank_account_id, tenant_id)');

  await runner.query(`
    CREATE TABLE bank_lines (
      tenant_id            identifier NOT NULL,
      id                   identifier NOT NULL,
      bank_account_id      identifier NOT NULL,
      import_id            identifier NOT NULL,
      format               identifier NOT NULL,
      booked_on            date NOT NULL,
      value_on             date,
      amount               bigint NOT NULL,
      currency             identifier NOT NULL,
      text                 text NOT NULL,
      counterparty         text,
      counterparty_account identifier,
      bank_reference       identifier,
      end_to_end_id        text,
      is_return            boolean NOT NULL,
      charges              bigint,
      instructed_amount    bigint,
      instructed_currency  identifier,
      items                jsonb,
      content_hash         identifier NOT NULL,
      occurrence           integer NOT NULL,
      status               identifier NOT NULL CHECK (status IN ('UNMATCHED', 'MATCHED', 'IGNORED', 'WITHDRAWN')),
      is_examined          boolean NOT NULL,
      was_undone           boolean NOT NULL,
      duplicate_of_id      identifier CHECK (duplicate_of_id IS NULL OR status <> 'MATCHED'),
      waits_for_payment_id identifier,
      PRIMARY KEY (tenant_id, id)
    )`);
  await runner.query(`
    CREATE UNIQUE INDEX each_bank_line_once ON bank_lines (bank_account_id, tenant_id, booked_on, content_hash, occurrence)
      WHERE status <> 'WITHDRAWN'`);
  await runner.query('CREATE INDEX bank_lines_by_status ON bank_lines (status, tenant_id, id)');
  await runner.query(
    `CREATE INDEX bank_lines_in_date_order ON bank_lines (tenant_id, booked_on, id) WHERE booked_on > '-infinity'`,
  );
  await runner.query('CREATE INDEX bank_lines_to_examine ON bank_lines (tenant_id, id) WHERE NOT is_examined');
  await runner.query(`
    CREATE INDEX bank_lines_by_awaited_payment ON bank_lines (waits_for_payment_id, tenant_id)
      WHERE waits_for_payment_id IS NOT NULL`);

  for (const [table, columns] of Object.entries(FROZEN_COLUMNS)) {
    await runner.query(`CALL isolate_tenants('${table}')`);
    await runner.query(`CALL forbid('DELETE OR TRUNCATE', '${table}')`);
    await runner.query(`
      CREATE TRIGGER facts_are_frozen BEFORE UPDATE OF ${columns} ON ${table} EXECUTE FUNCTION refuse_change()`);
  }

  await runner.query(`
    -- How far the import that is under way has come. Its own transaction shows nothing until it commits.
    CREATE TABLE bank_import_progress (
      tenant_id       identifier NOT NULL REFERENCES tenants,
      bank_account_id identifier NOT NULL,
      stored          integer NOT NULL,
      total           integer NOT NULL,
      reported_at     timestamptz NOT NULL,
      PRIMARY KEY (tenant_id, bank_account_id)
    )`);
  await runner.query(`CALL isolate_tenants('bank_import_progress')`);
}

async function createMatches(runner: QueryRunner): Promise<void> {
  await runner.query(`
    CREATE TABLE bank_rules (
      tenant_id       identifier NOT NULL REFERENCES tenants,
      id              identifier NOT NULL,
      name            text NOT NULL,
      bank_account_id identifier,
      direction       identifier NOT NULL CHECK (direction IN ('IN', 'OUT')),
      text            text,
      counterparty    text,
      minimum         numeric,
      maximum         numeric,
      account_code    identifier NOT NULL,
      is_automatic    boolean NOT NULL,
      deleted_at      timestamptz,
      PRIMARY KEY (tenant_id, id)
    )`);

  // The two primary keys are what keeps a line, or a posting, from being matched twice.
  await runner.query(`
    CREATE TABLE bank_matches (
      matched_at   timestamptz NOT NULL,
      tenant_id    identifier NOT NULL,
      bank_line_id identifier NOT NULL,
      origin       identifier NOT NULL CHECK (origin IN ('CERTAIN', 'RULE', 'MANUAL')),
      rule_id      identifier CHECK ((rule_id IS NOT NULL) = (origin = 'RULE')),
      PRIMARY KEY (tenant_id, bank_line_id)
    )`);
  await runner.query(`
    CREATE TABLE matched_postings (
      transaction_sequence bigint NOT NULL,
      payment_amount       bigint,
      line                 integer NOT NULL,
      effective_on         date NOT NULL,
      tenant_id            identifier NOT NULL,
      bank_line_id         identifier NOT NULL,
      booking              identifier CHECK (booking IN ('PAYMENT', 'CONVERSION', 'REFUND', 'RETURN', 'ENTRY')),
      record_id            identifier CHECK (record_id IS NOT NULL OR booking IS NULL),
      customer_id          identifier,
      payer_account        identifier,
      PRIMARY KEY (tenant_id, transaction_sequence, line)
    )`);
  await runner.query('CREATE INDEX matched_postings_by_line ON matched_postings (bank_line_id, tenant_id)');
  await runner.query(`
    CREATE INDEX payments_booked_from_lines ON matched_postings (customer_id, tenant_id, payment_amount, effective_on)
      WHERE booking = 'PAYMENT'`);
  await runner.query(`
    CREATE INDEX matched_postings_by_payer ON matched_postings (payer_account, tenant_id, transaction_sequence)
      WHERE payer_account IS NOT NULL`);
  for (const table of ['bank_rules', 'bank_matches', 'matched_postings']) {
    await runner.query(`CALL isolate_tenants('${table}')`);
  }

  await runner.query('ALTER TABLE tenants ADD COLUMN has_bank_matches boolean NOT NULL DEFAULT false');
  await runner.query(`
    CREATE INDEX invoices_by_purchase_order ON invoices (purchase_order, tenant_id) WHERE purchase_order IS NOT NULL`);
}
