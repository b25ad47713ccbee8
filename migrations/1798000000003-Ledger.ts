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
      BEGIN
        IF EXISTS (
          SELECT FROM added GROUP BY tenant_id, transaction_sequence, currency HAVING sum(amount) <> 0
        ) THEN
          RAISE check_violation USING MESSAGE = 'a transaction must balance in each currency';
        END IF;

        IF EXISTS (
          SELECT FROM added GROUP BY tenant_id, transaction_sequence, effective_on
          HAVING min(line) <> 1 OR max(line) <> count(*) OR count(*) IS DISTINCT FROM (
            SELECT entry_count FROM ledger_transactions AS posted
            WHERE posted.tenant_id = added.tenant_id AND posted.sequence = added.transaction_sequence
              AND posted.effective_on = added.effective_on
          )
        ) THEN
          RAISE check_violation USING MESSAGE = 'a transaction takes all its entries at once, on its own date';
        END IF;

        IF EXISTS (
          SELECT FROM (SELECT DISTINCT tenant_id, account_code FROM added) AS used
          WHERE (SELECT id FROM accounts WHERE tenant_id = used.tenant_id AND code = used.account_code) IS NULL
        ) THEN
          RAISE foreign_key_violation USING MESSAGE = 'an entry must name an account';
        END IF;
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
