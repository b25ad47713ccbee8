import { own, type Rule } from '../../platform/verify/rule';

/** Turns debits less credits into an amount on the normal side of a row of `accounts`. */
export const SIDE = "CASE WHEN type IN ('ASSET', 'EXPENSE') THEN 1 ELSE -1 END";

// Within a transaction, only the net effect counts.
export const noOverdraft: Rule = {
  check: 'no overdraft',
  sql: `
    SELECT format('%s in %s (transaction %s)', code, currency, transaction_sequence) AS record,
      (transaction_sequence, code, currency) AS position,
      CASE WHEN balance < 0 THEN format('its balance is %s, but may not be below zero', balance) END AS fault
    FROM (
      SELECT code, currency, transaction_sequence,
        sum(sum(${SIDE} * amount)) OVER (
          PARTITION BY code, currency ORDER BY transaction_sequence ROWS UNBOUNDED PRECEDING
        ) AS balance
      FROM ${own('ledger_entries')} AS entry JOIN ${own('accounts')} AS account ON code = account_code
      WHERE no_overdraft GROUP BY 1, 2, 3
    ) AS posted`,
};
