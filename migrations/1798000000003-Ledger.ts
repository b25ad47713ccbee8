import type { MigrationInterface, QueryRunner } from 'typeorm';

// Secondary indexes lead with a column other than the tenant. Otherwise a plan cached while
// the table was tiny can pick one of them, match on the tenant alone, and scan all its rows.
export class Ledger1798000000003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE accounts (
        tenant_id identifier NOT NULL REFERENCES tenants,
        id        identifier NOT NULL,
        code      identifier NOT NULL,
        name      text NOT NULL,
        type      text NOT NULL CHECK (type IN ('ASSET', 'LIABILITY', 'EQUITY', 'REVENUE', 'EXPENSE')),
        PRIMARY KEY (tenant_id, code),
        UNIQUE (id, tenant_id)
      );
      CALL isolate_tenants('accounts');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'accounts');

      CREATE TABLE ledger_transactions (
        sequence        bigint NOT NULL CHECK (sequence > 0),
        recorded_at     timestamptz(3) NOT NULL,
        effective_on    date NOT NULL,
        entry_count     integer NOT NULL CHECK (entry_count >= 2),
        tenant_id       identifier NOT NULL,
        id              identifier NOT NULL,
        idempotency_key identifier NOT NULL,
        description     text NOT NULL,
        reverses_id     identifier,
        hash            bytea NOT NULL,
        PRIMARY KEY (tenant_id, sequence),
        UNIQUE (id, tenant_id),
        UNIQUE (idempotency_key, tenant_id),
        FOREIGN KEY (reverses_id, tenant_id) REFERENCES ledger_transactions (id, tenant_id)
      );
      CALL isolate_tenants('ledger_transactions');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'ledger_transactions');

      -- Amounts are minor units: debits positive, credits negative. Both running totals are
      -- per account and currency, in posting order; day_total covers one effective day.
      CREATE TABLE ledger_entries (
        transaction_sequence bigint NOT NULL,
        amount               bigint NOT NULL CHECK (amount <> 0 AND abs(amount) < 1000000000000000000),
        line                 integer NOT NULL,
        effective_on         date NOT NULL,
        tenant_id            identifier NOT NULL,
        account_code         identifier NOT NULL,
        currency             identifier NOT NULL,
        running_total        numeric NOT NULL,
        day_total            numeric NOT NULL,
        PRIMARY KEY (tenant_id, transaction_sequence, line)
      );
      CREATE INDEX ledger_entries_in_posting_order
        ON ledger_entries (account_code, currency, tenant_id, transaction_sequence, line);
      CREATE INDEX ledger_entries_in_date_order
        ON ledger_entries (account_code, currency, tenant_id, effective_on, transaction_sequence, line);
      CALL isolate_tenants('ledger_entries');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'ledger_entries');

      -- A transaction cannot commit without its last entry, and the trigger below admits that
      -- entry only together with all the others. So transactions are whole, and stay as they are.
      ALTER TABLE ledger_transactions ADD CONSTRAINT transaction_has_entries
        FOREIGN KEY (tenant_id, sequence, entry_count) REFERENCES ledger_entries DEFERRABLE INITIALLY DEFERRED;

      -- Accounts and transactions are never deleted, so one check per statement does the work
      -- of two foreign keys per row.
      CREATE FUNCTION check_entries() RETURNS trigger LANGUAGE plpgsql AS $$
      DECLARE
        tenant      text;
        sequences   bigint[];
        days        date[];
        line_counts bigint[];
        codes       text[];
      BEGIN
        IF EXISTS (
          SELECT FROM added GROUP BY tenant_id, transaction_sequence, currency HAVING sum(amount) <> 0
        ) THEN
          RAISE check_violation USING MESSAGE = 'a transaction must balance in each currency';
        END IF;

        -- The new rows pass through arrays, because Citus cannot join them to a sharded table.
        FOR tenant, sequences, days, line_counts IN
          SELECT tenant_id, array_agg(transaction_sequence), array_agg(effective_on), array_agg(line_count) FROM (
            SELECT tenant_id, transaction_sequence, effective_on,
              CASE WHEN min(line) = 1 AND max(line) = count(*) THEN count(*) ELSE 0 END AS line_count
            FROM added GROUP BY tenant_id, transaction_sequence, effective_on
          ) AS entered GROUP BY tenant_id
        LOOP
          IF EXISTS (
            SELECT FROM unnest(sequences, days, line_counts) AS entered (sequence, day, line_count)
            WHERE line_count IS DISTINCT FROM (
              SELECT entry_count FROM ledger_transactions
              WHERE tenant_id = tenant AND sequence = entered.sequence AND effective_on = entered.day
            )
          ) THEN
            RAISE check_violation USING MESSAGE = 'a transaction takes all its entries at once, on its own date';
          END IF;
        END LOOP;

        FOR tenant, codes IN SELECT tenant_id, array_agg(DISTINCT account_code::text) FROM added GROUP BY tenant_id LOOP
          IF EXISTS (
            SELECT FROM unnest(codes) AS used (code)
            WHERE (SELECT id FROM accounts WHERE tenant_id = tenant AND code = used.code) IS NULL
          ) THEN
            RAISE foreign_key_violation USING MESSAGE = 'an entry must name an account';
          END IF;
        END LOOP;
        RETURN NULL;
      END $$;
      CREATE TRIGGER whole_transactions AFTER INSERT ON ledger_entries
        REFERENCING NEW TABLE AS added EXECUTE FUNCTION check_entries();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE ledger_entries, ledger_transactions, accounts; DROP FUNCTION check_entries');
  }
}
