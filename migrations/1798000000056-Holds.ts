import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['holds', 'hold_shares', 'held_totals'];

// After every statement, a limited account's balance covers its row in `held_totals`.
export class Holds1798000000056 implements MigrationInterface {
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
    await runner.query(checkEntries(WITH_LIMITS));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(checkEntries({ isShort: 'false', ifShort: '' }));
    for (const table of TABLES.toReversed()) await runner.query(`DROP TABLE ${table}`);
    for (const name of ['close_shares', 'add_shares', 'subtract_shares']) await runner.query(`DROP FUNCTION ${name}`);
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
      PRIMARY KEY (hold_id, tenant_id, account_code, currency)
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
    'ALTER TABLE hold_shares ADD FOREIGN KEY (tenant_id, hold_id) REFERENCES holds',
    `ALTER TABLE holds ADD FOREIGN KEY (transaction_id, tenant_id) REFERENCES ledger_transactions (id, tenant_id)
       DEFERRABLE INITIALLY DEFERRED`,
  ]) {
    await runner.query(sql);
  }
}

async function guardTables(runner: QueryRunner): Promise<void> {
  for (const table of TABLES) await runner.query(`CALL forbid('DELETE OR TRUNCATE', '${table}')`);
  await runner.query(`
    CREATE TRIGGER forbid_update
      BEFORE UPDATE OF tenant_id, id, entries, placed_at, expires_at, external_id, metadata_id ON holds
      EXECUTE FUNCTION refuse_change()`);
  await runner.query(`
    CREATE TRIGGER only_erasure BEFORE UPDATE OF description ON holds FOR EACH ROW
      WHEN (NEW.description <> 'Erased' OR NOT is_erasing(OLD.tenant_id)) EXECUTE FUNCTION refuse_change()`);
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

const IS_ITS_ACCOUNT =
  'account_code = share.account_code AND currency = share.currency AND tenant_id = share.tenant_id';

const FUNDS_VARIABLES = `
    share      record;
    lacking    numeric;
    moment     timestamptz;
    lapsed     numeric;
    lapsed_ids text[];
    lapsed_id  text;`;

/**
 * Refuses a `share` that took `amount` from its account, and left `lacking` too little, unless holds have lapsed by the
 * writer's `moment`. Those that it relies on are marked, so that a server whose clock is behind cannot capture them.
 */
const MAKE_UP_OR_REFUSE = `
  SELECT coalesce(sum(amount), 0), array_agg(hold_id::text) FILTER (WHERE so_far - amount < lacking)
  INTO lapsed, lapsed_ids FROM (
    SELECT hold_id, amount, sum(amount) OVER (ORDER BY expires_at ROWS UNBOUNDED PRECEDING) AS so_far FROM hold_shares
    WHERE ${IS_ITS_ACCOUNT} AND status = 'OPEN' AND amount > 0 AND expires_at <= moment
  ) AS past;
  IF lapsed < lacking THEN
    RAISE USING ERRCODE = '23Q01', MESSAGE = 'a limited account cannot be overdrawn', DETAIL = json_build_object(
      'rule', 'overdraft', 'accountCode', share.account_code, 'currency', share.currency,
      'needed', share.amount::text, 'available', (share.amount - lacking + lapsed)::text);
  END IF;
  FOREACH lapsed_id IN ARRAY lapsed_ids LOOP
    UPDATE holds SET status = 'EXPIRED' WHERE tenant_id = share.tenant_id AND id = lapsed_id;
  END LOOP;`;

function totalsOf(shares: string): string {
  return `
    SELECT tenant_id, account_code, currency, sum(amount) AS amount, max(hold_id) AS hold_id
    FROM ${shares} WHERE status = 'OPEN' AND amount > 0 GROUP BY 1, 2, 3`;
}

/** Turns debits less credits into an amount on the normal side of a row of `accounts`. */
const SIDE = "CASE WHEN type IN ('ASSET', 'EXPENSE') THEN 1 ELSE -1 END";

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

/**
 * A statement's new rows as one `batch` of arrays. Citus cannot join the rows themselves to a sharded table, and must
 * be told the tenant. So a shard, whose name is not the table's, gets a batch for each tenant.
 */
function inArrays(columns: string, rows: string): string {
  const arrays = `tenant_id, ${columns}`.replaceAll(/\w+/g, 'array_agg($&) AS $&');
  return `
    SELECT CASE WHEN TG_TABLE_NAME <> 'ledger_entries' THEN tenant_id::text END AS only_tenant, ${arrays}
    FROM ${rows} AS item GROUP BY 1`;
}

/** The rows of a `batch` again, each as an `item`. */
function unnested(columns: string): string {
  const all = `tenant_id, ${columns}`;
  return `unnest(${all.replaceAll(/\w+/g, 'batch.$&')}) AS item (${all})`;
}

const OF_TENANT = 'tenant_id = CASE WHEN batch.only_tenant IS NULL THEN item.tenant_id ELSE batch.only_tenant END';

const COUNTED = 'transaction_sequence, effective_on, line_count';
const LINE_COUNTS = `(
  SELECT tenant_id, transaction_sequence, effective_on,
    CASE WHEN min(line) = 1 AND max(line) = count(*) THEN count(*) ELSE 0 END AS line_count
  FROM added GROUP BY tenant_id, transaction_sequence, effective_on
)`;

const USED = 'account_code, parent_code, currency, after_credits, after_debits';
const USED_ACCOUNTS = `(
  SELECT tenant_id, account_code, parent_code, currency,
    min(running_total) FILTER (WHERE amount < 0) AS after_credits, -max(running_total) FILTER (WHERE amount > 0) AS after_debits
  FROM added GROUP BY 1, 2, 3, 4
)`;

/** The lowest balance after an entry that took from the account. Null if none did. */
const LOWEST = `CASE WHEN ${SIDE} > 0 THEN item.after_credits ELSE item.after_debits END`;

// The look-up that every account gets anyway tells whether any entry came below what is held. Only then are that
// account's transactions judged, each by its net effect. A refusal counts from before the first, as the caller would.
const WITH_LIMITS = {
  isShort: `no_overdraft AND ${LOWEST} IS NOT NULL AND ${LOWEST} < coalesce((
    SELECT amount FROM held_totals WHERE account_code = item.account_code AND currency = item.currency AND ${OF_TENANT}
  ), 0)`,
  ifShort: `
    SELECT ${SIDE} INTO side FROM accounts WHERE tenant_id = odd.tenant_id AND code = odd.account_code;
    FOR share IN
      SELECT tenant_id, account_code, currency, transaction_sequence,
        -side * sum(sum(amount)) OVER (ORDER BY transaction_sequence) AS amount,
        side * (array_agg(running_total ORDER BY line DESC))[1] AS balance
      FROM added WHERE account_code = odd.account_code AND currency = odd.currency AND tenant_id = odd.tenant_id
      GROUP BY 1, 2, 3, 4 ORDER BY balance LIMIT 1
    LOOP
      SELECT coalesce(sum(amount), 0) - share.balance INTO lacking FROM held_totals WHERE ${IS_ITS_ACCOUNT};
      IF lacking > 0 THEN
        SELECT recorded_at INTO moment FROM ledger_transactions
        WHERE tenant_id = share.tenant_id AND sequence = share.transaction_sequence;
        ${MAKE_UP_OR_REFUSE}
      END IF;
    END LOOP;`,
};

/** Only the limits are new. */
function checkEntries({ isShort, ifShort }: typeof WITH_LIMITS): string {
  return `
    CREATE OR REPLACE FUNCTION check_entries() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE ${FUNDS_VARIABLES}
      batch record;
      odd   record;
      side  integer;
    BEGIN
      IF EXISTS (SELECT FROM added GROUP BY transaction_sequence, tenant_id, currency HAVING sum(amount) <> 0) THEN
        RAISE check_violation USING MESSAGE = 'a transaction must balance in each currency';
      END IF;
      FOR batch IN ${inArrays(COUNTED, LINE_COUNTS)} LOOP
        IF EXISTS (
          SELECT FROM ${unnested(COUNTED)}
          WHERE line_count IS DISTINCT FROM (
            SELECT entry_count FROM ledger_transactions
            WHERE ${OF_TENANT} AND sequence = item.transaction_sequence AND effective_on = item.effective_on
          )
        ) THEN
          RAISE check_violation USING MESSAGE = 'a transaction takes all its entries at once, on its own date';
        END IF;
      END LOOP;
      FOR batch IN ${inArrays(USED, USED_ACCOUNTS)} LOOP
        FOR odd IN
          SELECT * FROM (
            SELECT tenant_id, account_code, currency, (
              SELECT CASE
                WHEN sub_account_count > 0 THEN 'parent'
                WHEN archived_at IS NOT NULL THEN 'archived'
                WHEN parent_code IS DISTINCT FROM item.parent_code THEN 'misplaced'
                WHEN ${isShort} THEN 'short'
                ELSE 'open' END
              FROM accounts WHERE ${OF_TENANT} AND code = item.account_code
            ) AS state FROM ${unnested(USED)} OFFSET 0
          ) AS used WHERE state IS DISTINCT FROM 'open'
        LOOP
          IF odd.state IS NULL THEN
            RAISE foreign_key_violation USING MESSAGE = 'an entry must name an account';
          ELSIF odd.state = 'misplaced' THEN
            RAISE check_violation USING MESSAGE = 'an entry must carry the parent of its account';
          ELSIF odd.state <> 'short' THEN
            RAISE USING ERRCODE = '23Q01', MESSAGE = 'neither a parent nor an archived account takes entries',
              DETAIL = json_build_object('rule', odd.state || ' account', 'accountCode', odd.account_code);
          END IF;
          ${ifShort}
        END LOOP;
      END LOOP;
      RETURN NULL;
    END $$`;
}
