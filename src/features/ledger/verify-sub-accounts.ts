import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { LAST_SUMMED } from './period-totals';

const CHECK = 'sub-accounts';

const SUB_ACCOUNTS = '(SELECT * FROM accounts WHERE tenant_id = $1 AND parent_code IS NOT NULL)';

const parents: Rule = {
  check: CHECK,
  sql: `
    SELECT coalesce(code, family.parent_code) AS record, coalesce(code, family.parent_code) AS position, CASE
      WHEN code IS NULL THEN 'it has sub-accounts, but is not an account'
      WHEN family.count > 0 AND account.parent_code IS NOT NULL THEN 'it has both a parent and sub-accounts'
      WHEN types <> ARRAY[type] THEN 'one of its sub-accounts has another type'
      WHEN no_overdraft AND NOT none_overdraws THEN 'it allows no overdraft, but one of its sub-accounts does'
      WHEN archived_at IS NOT NULL AND NOT all_archived THEN 'it is archived, but one of its sub-accounts is not'
      ELSE ${mismatch({ sub_account_count: ['sub_account_count', 'coalesce(family.count, 0)'] })} END AS fault
    FROM ${own('accounts')} AS account FULL JOIN (
      SELECT parent_code, count(*), array_agg(DISTINCT type) AS types, bool_and(no_overdraft) AS none_overdraws,
        bool_and(archived_at IS NOT NULL) AS all_archived
      FROM ${SUB_ACCOUNTS} AS sub_account GROUP BY parent_code
    ) AS family ON family.parent_code = account.code`,
};

// The hash covers an entry's account, but not the parent that it carries.
const entriesOfAccounts: Rule = {
  check: CHECK,
  sql: `
    SELECT code AS record, code AS position, CASE
      WHEN sub_account_count > 0 THEN 'it has both sub-accounts and entries of its own'
      WHEN archived_at IS NOT NULL AND total <> 0 THEN format('it is archived, but has a balance in %s', currency)
      ELSE ${mismatch({ 'the parent in its entries': ['entered.parent_code', 'account.parent_code'] })} END AS fault
    FROM ${own('accounts')} AS account JOIN (
      SELECT account_code, currency, parent_code, sum(amount) AS total FROM ledger_entries WHERE tenant_id = $1 GROUP BY 1, 2, 3
    ) AS entered ON account_code = code`,
};

const parentRunningTotals: Rule = {
  check: 'running totals',
  sql: `
    SELECT format('transaction %s, entry %s', transaction_sequence, line) AS record,
      ARRAY[transaction_sequence, line] AS position,
      ${mismatch({ parent_running_total: ['parent_running_total', 'so_far'] })} AS fault
    FROM (
      SELECT transaction_sequence, line, parent_running_total,
        sum(amount) FILTER (WHERE parent_code IS NOT NULL) OVER (
          PARTITION BY parent_code, currency ORDER BY transaction_sequence, line ROWS UNBOUNDED PRECEDING
        ) AS so_far
      FROM ledger_entries WHERE tenant_id = $1 AND (parent_code IS NOT NULL OR parent_running_total IS NOT NULL)
    ) AS entry`,
};

// An account that has no day at all is read from its entries, so there nothing is missing.
const days: Rule = {
  check: 'period totals',
  sql: `
    SELECT format('%s in %s (on %s)', account_code, currency, effective_on) AS record,
      (effective_on, account_code, currency) AS position,
      ${mismatch({ amount: ['stored.amount', 'entered.amount'] })} AS fault
    FROM ${own('sub_account_days')} AS stored FULL JOIN (
      SELECT account_code, currency, effective_on, sum(amount) AS amount FROM ledger_entries
      JOIN (SELECT DISTINCT account_code, currency FROM sub_account_days WHERE tenant_id = $1) AS busy USING (account_code, currency)
      WHERE tenant_id = $1 AND transaction_sequence <= ${LAST_SUMMED} GROUP BY 1, 2, 3
    ) AS entered USING (account_code, currency, effective_on)`,
};

export const subAccountRules = [parents, entriesOfAccounts, parentRunningTotals, days];
