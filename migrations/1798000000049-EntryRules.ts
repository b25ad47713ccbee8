import type { MigrationInterface, QueryRunner } from 'typeorm';
import { inArrays, OF_TENANT, unnested } from './shared/batches';
import { restoreRoutine } from './shared/first-release';
import { FUNDS_VARIABLES, IS_ITS_ACCOUNT, MAKE_UP_OR_REFUSE, SIDE } from './shared/funds';

/** Entries make whole transactions that balance, in accounts that take entries and are not overdrawn by them. */
export class EntryRules1798000000049 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(CHECK_ENTRIES);
  }

  async down(runner: QueryRunner): Promise<void> {
    await restoreRoutine(runner, 'check_entries');
  }
}

const COUNTED = ['transaction_sequence', 'effective_on', 'line_count'];
const LINE_COUNTS = `(
  SELECT tenant_id, transaction_sequence, effective_on,
    CASE WHEN min(line) = 1 AND max(line) = count(*) THEN count(*) ELSE 0 END AS line_count
  FROM added GROUP BY tenant_id, transaction_sequence, effective_on
)`;

const USED = ['account_code', 'parent_code', 'currency', 'after_credits', 'after_debits'];
const USED_ACCOUNTS = `(
  SELECT tenant_id, account_code, parent_code, currency,
    min(running_total) FILTER (WHERE amount < 0) AS after_credits, -max(running_total) FILTER (WHERE amount > 0) AS after_debits
  FROM added GROUP BY 1, 2, 3, 4
)`;

/** The lowest balance after an entry that took from the account. Null if none did. */
const LOWEST = `CASE WHEN ${SIDE} > 0 THEN item.after_credits ELSE item.after_debits END`;

// The look-up that every account gets anyway tells whether any entry came below what is held. Only then are that
// account's transactions judged, each by its net effect. A refusal counts from before the first, as the caller would.
const IS_SHORT = `no_overdraft AND ${LOWEST} IS NOT NULL AND ${LOWEST} < coalesce((
  SELECT amount FROM held_totals WHERE account_code = item.account_code AND currency = item.currency AND ${OF_TENANT}
), 0)`;

const JUDGE_TRANSACTIONS = `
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
  END LOOP;`;

// The writer turns an error with the code 23Q01 into a refusal.
const CHECK_ENTRIES = `
  CREATE OR REPLACE FUNCTION check_entries() RETURNS trigger LANGUAGE plpgsql AS $$
  DECLARE ${FUNDS_VARIABLES}
    batch record;
    odd   record;
    side  integer;
  BEGIN
    IF EXISTS (SELECT FROM added GROUP BY transaction_sequence, tenant_id, currency HAVING sum(amount) <> 0) THEN
      RAISE check_violation USING MESSAGE = 'a transaction must balance in each currency';
    END IF;
    FOR batch IN ${inArrays('ledger_entries', COUNTED, LINE_COUNTS)} LOOP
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
    FOR batch IN ${inArrays('ledger_entries', USED, USED_ACCOUNTS)} LOOP
      FOR odd IN
        SELECT * FROM (
          SELECT tenant_id, account_code, currency, (
            SELECT CASE
              WHEN sub_account_count > 0 THEN 'parent'
              WHEN archived_at IS NOT NULL THEN 'archived'
              WHEN parent_code IS DISTINCT FROM item.parent_code THEN 'misplaced'
              WHEN ${IS_SHORT} THEN 'short'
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
        ${JUDGE_TRANSACTIONS}
      END LOOP;
    END LOOP;
    RETURN NULL;
  END $$`;
