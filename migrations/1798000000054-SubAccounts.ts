import type { MigrationInterface, QueryRunner } from 'typeorm';

const FROZEN = 'tenant_id, id, code, type, role';

export class SubAccounts1798000000054 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await extendAccounts(runner);
    await extendEntries(runner);
    await createDays(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    // Sub-accounts become accounts like any other, and a job adds their totals up afresh.
    for (const table of ['period_total_cursors', 'period_totals', 'undone_sales', 'rate_day_shifts']) {
      await runner.query(
        `DELETE FROM ${table} WHERE tenant_id IN (SELECT tenant_id FROM accounts WHERE sub_account_count > 0)`,
      );
    }
    for (const table of ['search_cursors', 'search_texts', 'search_grams']) {
      await runner.query(`DELETE FROM ${table} WHERE kind = 'accounts'`);
    }
    await runner.query('DROP TABLE sub_account_days');
    await runner.query('DROP INDEX accounts_by_id');
    await runner.query(checkEntries('account_code', NAMES_AN_ACCOUNT));
    await runner.query('ALTER TABLE ledger_entries DROP COLUMN parent_code, DROP COLUMN parent_running_total');
    await runner.query('DROP TRIGGER parent_has_no_entries ON accounts');
    await runner.query('DROP FUNCTION check_new_parent');
    await runner.query('DROP TRIGGER sub_accounts_fit ON accounts');
    await runner.query('DROP FUNCTION check_sub_accounts');
    await freeze(runner, FROZEN);
    await runner.query(`
      ALTER TABLE accounts DROP COLUMN parent_code, DROP COLUMN sub_account_count, DROP COLUMN no_overdraft,
        DROP COLUMN metadata_id, DROP COLUMN archived_at`);
  }
}

async function extendAccounts(runner: QueryRunner): Promise<void> {
  await runner.query(`
    ALTER TABLE accounts
      ADD COLUMN parent_code       identifier,
      ADD COLUMN sub_account_count integer NOT NULL DEFAULT 0,
      ADD COLUMN no_overdraft      boolean NOT NULL DEFAULT false,
      ADD COLUMN metadata_id       identifier,
      ADD COLUMN archived_at       timestamptz(3)`);
  await runner.query(`
    ALTER TABLE accounts ADD CONSTRAINT two_levels CHECK (parent_code IS NULL OR sub_account_count = 0)`);
  await runner.query('CREATE INDEX top_level_accounts ON accounts (tenant_id, code) WHERE parent_code IS NULL');
  await runner.query(`
    CREATE INDEX sub_accounts ON accounts (parent_code, tenant_id, code) WHERE parent_code IS NOT NULL`);
  await runner.query(`
    CREATE INDEX archived_sub_accounts ON accounts (parent_code, tenant_id, code)
      WHERE parent_code IS NOT NULL AND archived_at IS NOT NULL`);
  // The condition always holds. It keeps a look-up by code from scanning this index by the tenant alone.
  await runner.query(`CREATE INDEX accounts_by_id ON accounts (tenant_id, id) WHERE id < '~'`);
  await freeze(runner, `${FROZEN}, parent_code, no_overdraft`);

  await runner.query(CHECK_SUB_ACCOUNTS);
  await runner.query(`
    CREATE TRIGGER sub_accounts_fit AFTER INSERT ON accounts
      REFERENCING NEW TABLE AS added EXECUTE FUNCTION check_sub_accounts()`);
  await runner.query(CHECK_NEW_PARENT);
  await runner.query(`
    CREATE TRIGGER parent_has_no_entries BEFORE UPDATE OF sub_account_count ON accounts FOR EACH ROW
      WHEN (NEW.sub_account_count < OLD.sub_account_count OR OLD.sub_account_count = 0 AND NEW.sub_account_count > 0)
      EXECUTE FUNCTION check_new_parent()`);
}

/** Only an entry of a sub-account has these two, and only such an entry is in their indexes. */
async function extendEntries(runner: QueryRunner): Promise<void> {
  await runner.query(`
    ALTER TABLE ledger_entries ADD COLUMN parent_code identifier, ADD COLUMN parent_running_total numeric`);
  await runner.query(`
    CREATE INDEX ledger_entries_of_parent_in_posting_order
      ON ledger_entries (parent_code, currency, tenant_id, transaction_sequence, line) WHERE parent_code IS NOT NULL`);
  await runner.query(`
    CREATE INDEX ledger_entries_of_parent_in_date_order
      ON ledger_entries (parent_code, currency, tenant_id, effective_on, stretch)
      WHERE parent_code IS NOT NULL AND stretch >= 0`);
  await runner.query(checkEntries('account_code, parent_code', ACCOUNT_TAKES_ENTRIES));
}

/** What the entries of a busy sub-account add up to on each day, as far as the cursor of the period totals. */
async function createDays(runner: QueryRunner): Promise<void> {
  await runner.query(`
    CREATE TABLE sub_account_days (
      effective_on date NOT NULL,
      tenant_id    identifier NOT NULL,
      account_code identifier NOT NULL,
      currency     identifier NOT NULL,
      amount       numeric NOT NULL,
      PRIMARY KEY (tenant_id, account_code, currency, effective_on)
    ) WITH (fillfactor = 80)`);
  await runner.query(`CALL isolate_tenants('sub_account_days')`);
}

async function freeze(runner: QueryRunner, columns: string): Promise<void> {
  await runner.query('DROP TRIGGER forbid_update ON accounts');
  await runner.query(`
    CREATE TRIGGER forbid_update BEFORE UPDATE OF ${columns} ON accounts EXECUTE FUNCTION refuse_change()`);
}

/**
 * A statement's new rows as one `batch` of arrays. Citus cannot join the rows themselves to a sharded table, and must
 * be told the tenant. So a shard, whose name is not the table's, gets a batch for each tenant.
 */
function inArrays(table: string, columns: string, rows: string): string {
  const arrays = `tenant_id, ${columns}`.replaceAll(/\w+/g, 'array_agg($&) AS $&');
  return `
    SELECT CASE WHEN TG_TABLE_NAME <> '${table}' THEN tenant_id::text END AS only_tenant, ${arrays}
    FROM ${rows} AS item GROUP BY 1`;
}

/** The rows of a `batch` again, each as an `item`. */
function unnested(columns: string): string {
  const all = `tenant_id, ${columns}`;
  return `unnest(${all.replaceAll(/\w+/g, 'batch.$&')}) AS item (${all})`;
}

const OF_TENANT = 'tenant_id = CASE WHEN batch.only_tenant IS NULL THEN item.tenant_id ELSE batch.only_tenant END';

const KIND = 'parent_code, type, no_overdraft';

// A sub-account is counted in its parent's row first, and one that is counted in can have no parent itself.
const CHECK_SUB_ACCOUNTS = `
  CREATE FUNCTION check_sub_accounts() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    batch record;
  BEGIN
    FOR batch IN ${inArrays('accounts', KIND, `(SELECT DISTINCT tenant_id, ${KIND} FROM added WHERE parent_code IS NOT NULL)`)} LOOP
      IF EXISTS (
        SELECT FROM ${unnested(KIND)} WHERE (
          SELECT sub_account_count > 0 AND type = item.type AND no_overdraft <= item.no_overdraft AND archived_at IS NULL
          FROM accounts WHERE ${OF_TENANT} AND code = item.parent_code
        ) IS NOT TRUE
      ) THEN
        RAISE check_violation USING MESSAGE = 'a sub-account must fit a parent that counts it';
      END IF;
    END LOOP;
    RETURN NULL;
  END $$`;

// The index of entries wants a currency. The cursor of the period totals lists those of all but the latest entries.
const CHECK_NEW_PARENT = `
  CREATE FUNCTION check_new_parent() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    summed record;
  BEGIN
    IF NEW.sub_account_count < OLD.sub_account_count THEN
      RAISE restrict_violation USING MESSAGE = 'a parent keeps its sub-accounts';
    END IF;
    SELECT transaction_sequence, currencies INTO summed FROM period_total_cursors WHERE tenant_id = NEW.tenant_id;
    summed.transaction_sequence := coalesce(summed.transaction_sequence, 0);
    IF EXISTS (
      SELECT FROM ledger_entries
      WHERE tenant_id = NEW.tenant_id AND transaction_sequence > summed.transaction_sequence AND account_code || '' = NEW.code
    ) OR EXISTS (
      SELECT FROM unnest(summed.currencies) AS used (code) WHERE (
        SELECT true FROM ledger_entries
        WHERE account_code = ANY (ARRAY[NEW.code]) AND currency = used.code AND tenant_id = NEW.tenant_id
        ORDER BY account_code, transaction_sequence LIMIT 1
      )
    ) THEN
      RAISE check_violation USING MESSAGE = 'a parent has no entries of its own';
    END IF;
    RETURN NEW;
  END $$`;

const NAMES_AN_ACCOUNT = `
  IF EXISTS (
    SELECT FROM ${unnested('account_code')}
    WHERE (SELECT true FROM accounts WHERE ${OF_TENANT} AND code = item.account_code) IS NULL
  ) THEN
    RAISE foreign_key_violation USING MESSAGE = 'an entry must name an account';
  END IF;`;

// The writer turns an error with the code 23Q01 into a refusal.
const ACCOUNT_TAKES_ENTRIES = `
  SELECT * INTO refused FROM (
    SELECT account_code, (
      SELECT CASE
        WHEN sub_account_count > 0 THEN 'parent'
        WHEN archived_at IS NOT NULL THEN 'archived'
        WHEN parent_code IS DISTINCT FROM item.parent_code THEN 'misplaced'
        ELSE 'open' END
      FROM accounts WHERE ${OF_TENANT} AND code = item.account_code
    ) AS state FROM ${unnested('account_code, parent_code')} OFFSET 0
  ) AS used WHERE state IS DISTINCT FROM 'open' LIMIT 1;
  IF NOT FOUND THEN
    CONTINUE;
  ELSIF refused.state IN ('parent', 'archived') THEN
    RAISE USING ERRCODE = '23Q01', MESSAGE = 'neither a parent nor an archived account takes entries',
      DETAIL = json_build_object('rule', refused.state || ' account', 'accountCode', refused.account_code);
  ELSIF refused.state = 'misplaced' THEN
    RAISE check_violation USING MESSAGE = 'an entry must carry the parent of its account';
  END IF;
  RAISE foreign_key_violation USING MESSAGE = 'an entry must name an account';`;

const LINE_COUNTS = `(
  SELECT tenant_id, transaction_sequence, effective_on,
    CASE WHEN min(line) = 1 AND max(line) = count(*) THEN count(*) ELSE 0 END AS line_count
  FROM added GROUP BY tenant_id, transaction_sequence, effective_on
)`;

/** Only its last part, the check of the accounts, is new. */
function checkEntries(accountColumns: string, checkAccounts: string): string {
  const counted = 'transaction_sequence, effective_on, line_count';
  return `
    CREATE OR REPLACE FUNCTION check_entries() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
      batch   record;
      refused record;
    BEGIN
      IF EXISTS (SELECT FROM added GROUP BY transaction_sequence, tenant_id, currency HAVING sum(amount) <> 0) THEN
        RAISE check_violation USING MESSAGE = 'a transaction must balance in each currency';
      END IF;
      FOR batch IN ${inArrays('ledger_entries', counted, LINE_COUNTS)} LOOP
        IF EXISTS (
          SELECT FROM ${unnested(counted)}
          WHERE line_count IS DISTINCT FROM (
            SELECT entry_count FROM ledger_transactions
            WHERE ${OF_TENANT} AND sequence = item.transaction_sequence AND effective_on = item.effective_on
          )
        ) THEN
          RAISE check_violation USING MESSAGE = 'a transaction takes all its entries at once, on its own date';
        END IF;
      END LOOP;
      FOR batch IN ${inArrays('ledger_entries', accountColumns, `(SELECT DISTINCT tenant_id, ${accountColumns} FROM added)`)} LOOP
        ${checkAccounts}
      END LOOP;
      RETURN NULL;
    END $$`;
}
