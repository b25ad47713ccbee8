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

export class BankLines1798000000042 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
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

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE bank_import_progress, bank_lines, bank_statements, bank_imports, bank_accounts');
  }
}
