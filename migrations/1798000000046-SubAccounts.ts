import type { MigrationInterface, QueryRunner } from 'typeorm';
import { inArrays, OF_TENANT, unnested } from './shared/batches';

export class SubAccounts1798000000046 implements MigrationInterface {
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
    await runner.query('ALTER TABLE ledger_entries DROP COLUMN parent_code, DROP COLUMN parent_running_total');
    await runner.query('DROP TRIGGER parent_has_no_entries ON accounts');
    await runner.query('DROP FUNCTION check_new_parent');
    await runner.query('DROP TRIGGER sub_accounts_fit ON accounts');
    await runner.query('DROP FUNCTION check_sub_accounts');
    await runner.query('DROP TRIGGER forbid_update ON accounts');
    await runner.query(`CALL forbid('UPDATE', 'accounts')`);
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

  // Entries and their hashes name an account by its code, so its name may change.
  await runner.query('DROP TRIGGER forbid_update ON accounts');
  await runner.query(`
    CREATE TRIGGER forbid_update BEFORE UPDATE OF tenant_id, id, code, type, role, parent_code, no_overdraft
      ON accounts EXECUTE FUNCTION refuse_change()`);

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

const KIND = ['parent_code', 'type', 'no_overdraft'];

// A sub-account is counted in its parent's row first, and one that is counted in can have no parent itself.
const CHECK_SUB_ACCOUNTS = `
  CREATE FUNCTION check_sub_accounts() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    batch record;
  BEGIN
    FOR batch IN ${inArrays('accounts', KIND, `(SELECT DISTINCT tenant_id, ${KIND.join(', ')} FROM added WHERE parent_code IS NOT NULL)`)} LOOP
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
