import type { MigrationInterface, QueryRunner } from 'typeorm';
import { FUNDS_VARIABLES, IS_ITS_ACCOUNT, MAKE_UP_OR_REFUSE, SIDE } from './shared/funds';

const TABLES = ['holds', 'hold_shares', 'held_totals'];

// After every statement, a limited account's balance covers its row in `held_totals`.
export class Holds1798000000048 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await createTables(runner);
    await guardTables(runner);

    await runner.query(CLOSE_SHARES);
    await runner.query(`
      CREATE TRIGGER shares_follow AFTER UPDATE ON holds
        REFERENCING NEW TABLE AS changed EXECUTE FUNCTION close_shares()`);
    await runner.query(ADD_SHARES);
    await runner.query(`
      CREATE TRIGGER added_to_totals AFTER INSERT ON hold_shares
        REFERENCING NEW TABLE AS added EXECUTE FUNCTION add_shares()`);
    await runner.query(SUBTRACT_SHARES);
    await runner.query(`
      CREATE TRIGGER taken_from_totals AFTER UPDATE ON hold_shares
        REFERENCING OLD TABLE AS closed EXECUTE FUNCTION subtract_shares()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of TABLES.toReversed()) await runner.query(`DROP TABLE ${table}`);
    for (const name of ['close_shares', 'add_shares', 'subtract_shares', 'check_erasure_of_holds'])
      await runner.query(`DROP FUNCTION ${name}`);
  }
}

async function createTables(runner: QueryRunner): Promise<void> {
  // A hold that is EXPIRED but not closed was in a posting's way, and waits for its event.
  await runner.query(`
    CREATE TABLE holds (
      placed_at      timestamptz(3) NOT NULL,
      expires_at     timestamptz(3) CHECK (expires_at > placed_at),
      closed_at      timestamptz(3),
      tenant_id      identifier NOT NULL,
      id             identifier NOT NULL,
      status         identifier NOT NULL,
      description    text NOT NULL,
      entries        jsonb NOT NULL,
      external_id    identifier,
      metadata_id    identifier,
      transaction_id identifier,
      PRIMARY KEY (tenant_id, id),
      FOREIGN KEY (transaction_id, tenant_id) REFERENCES ledger_transactions (id, tenant_id)
        DEFERRABLE INITIALLY DEFERRED,
      CONSTRAINT closed_in_time CHECK (CASE status
        WHEN 'OPEN' THEN closed_at IS NULL
        WHEN 'EXPIRED' THEN expires_at IS NOT NULL AND coalesce(closed_at = expires_at, true)
        ELSE status IN ('CAPTURED', 'RELEASED') AND closed_at IS NOT NULL AND coalesce(closed_at < expires_at, true) END),
      CONSTRAINT captured_by_a_transaction CHECK ((status = 'CAPTURED') = (transaction_id IS NOT NULL))
    )`);
  await runner.query(`
    CREATE TABLE hold_shares (
      expires_at          timestamptz(3),
      is_first_of_account boolean NOT NULL,
      tenant_id           identifier NOT NULL,
      hold_id             identifier NOT NULL,
      account_code        identifier NOT NULL,
      currency            identifier NOT NULL,
      status              identifier NOT NULL,
      amount              numeric NOT NULL CHECK (amount >= 0),
      PRIMARY KEY (hold_id, tenant_id, account_code, currency),
      FOREIGN KEY (tenant_id, hold_id) REFERENCES holds
    )`);
  await runner.query(`
    CREATE TABLE held_totals (
      tenant_id    identifier NOT NULL,
      account_code identifier NOT NULL,
      currency     identifier NOT NULL,
      amount       numeric NOT NULL CHECK (amount >= 0),
      PRIMARY KEY (account_code, currency, tenant_id)
    )`);
  for (const table of TABLES) await runner.query(`CALL isolate_tenants('${table}')`);

  for (const sql of [
    'CREATE INDEX holds_by_status ON holds (status, tenant_id, id)',
    'CREATE INDEX expiring_holds ON holds (tenant_id, expires_at) WHERE closed_at IS NULL AND expires_at IS NOT NULL',
    'CREATE UNIQUE INDEX holds_by_external_id ON holds (external_id, tenant_id) WHERE external_id IS NOT NULL',
    'CREATE UNIQUE INDEX holds_by_transaction ON holds (transaction_id, tenant_id) WHERE transaction_id IS NOT NULL',
    'CREATE INDEX holds_by_account ON hold_shares (status, account_code, tenant_id, hold_id) WHERE is_first_of_account',
    `CREATE INDEX expiring_shares ON hold_shares (account_code, currency, tenant_id, expires_at) INCLUDE (amount)
       WHERE status = 'OPEN' AND amount > 0 AND expires_at IS NOT NULL`,
  ]) {
    await runner.query(sql);
  }
}

async function guardTables(runner: QueryRunner): Promise<void> {
  for (const table of TABLES) await runner.query(`CALL forbid('DELETE OR TRUNCATE', '${table}')`);
  await runner.query(`
    CREATE TRIGGER forbid_update
      BEFORE UPDATE OF tenant_id, id, entries, placed_at, expires_at, external_id ON holds
      EXECUTE FUNCTION refuse_change()`);
  // Not in the trigger's WHEN, from which Citus lets no function read a table.
  await runner.query(`
    CREATE FUNCTION check_erasure_of_holds() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF NEW.description = 'Erased' AND NEW.metadata_id IS NULL AND is_erasing(OLD.tenant_id) THEN RETURN NEW; END IF;
      RAISE restrict_violation USING MESSAGE = format('UPDATE on %s would rewrite the books', TG_TABLE_NAME);
    END $$`);
  await runner.query(`
    CREATE TRIGGER only_erasure BEFORE UPDATE OF description, metadata_id ON holds FOR EACH ROW
      EXECUTE FUNCTION check_erasure_of_holds()`);
  await runner.query(`
    CREATE TRIGGER closed_once BEFORE UPDATE OF status, closed_at, transaction_id ON holds FOR EACH ROW
      WHEN (OLD.closed_at IS NOT NULL OR OLD.status = 'EXPIRED' AND NEW.status <> 'EXPIRED')
      EXECUTE FUNCTION refuse_change()`);
  await runner.query(`
    CREATE TRIGGER only_by_triggers BEFORE UPDATE ON hold_shares
      WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change()`);
  await runner.query(`
    CREATE TRIGGER only_by_triggers BEFORE INSERT OR UPDATE ON held_totals
      WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change()`);
}

function totalsOf(shares: string): string {
  return `
    SELECT tenant_id, account_code, currency, sum(amount) AS amount, max(hold_id) AS hold_id
    FROM ${shares} WHERE status = 'OPEN' AND amount > 0 GROUP BY 1, 2, 3`;
}

// Each statement names one tenant, which Citus needs.
const CLOSE_SHARES = `
  CREATE FUNCTION close_shares() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    batch record;
  BEGIN
    FOR batch IN SELECT tenant_id, status, array_agg(id::text) AS ids FROM changed WHERE status <> 'OPEN' GROUP BY 1, 2 LOOP
      UPDATE hold_shares SET status = batch.status
      WHERE hold_id = ANY (batch.ids) AND tenant_id = batch.tenant_id AND status || '' = 'OPEN';
    END LOOP;
    RETURN NULL;
  END $$`;

const SUBTRACT_SHARES = `
  CREATE FUNCTION subtract_shares() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE
    share record;
  BEGIN
    FOR share IN ${totalsOf('closed')} LOOP
      UPDATE held_totals SET amount = amount - share.amount WHERE ${IS_ITS_ACCOUNT};
    END LOOP;
    RETURN NULL;
  END $$`;

const ADD_SHARES = `
  CREATE FUNCTION add_shares() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE ${FUNDS_VARIABLES}
    held numeric;
  BEGIN
    FOR share IN ${totalsOf('added')} LOOP
      INSERT INTO held_totals AS total VALUES (share.tenant_id, share.account_code, share.currency, share.amount)
      ON CONFLICT (account_code, currency, tenant_id) DO UPDATE SET amount = total.amount + excluded.amount
      RETURNING amount INTO held;

      SELECT held - ${SIDE} * coalesce((
        SELECT running_total FROM ledger_entries
        WHERE account_code = ANY (ARRAY[share.account_code]) AND currency = share.currency AND tenant_id = share.tenant_id
        ORDER BY account_code DESC, transaction_sequence DESC, line DESC LIMIT 1
      ), 0) INTO lacking
      FROM accounts
      WHERE tenant_id = share.tenant_id AND code = share.account_code AND no_overdraft AND sub_account_count = 0;
      IF lacking > 0 THEN
        SELECT placed_at INTO moment FROM holds WHERE tenant_id = share.tenant_id AND id = share.hold_id;
        ${MAKE_UP_OR_REFUSE}
      END IF;
    END LOOP;
    RETURN NULL;
  END $$`;
