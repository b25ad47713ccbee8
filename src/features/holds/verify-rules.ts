import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { SIDE } from '../ledger/verify-limits';

// A hold's shares are what its entries take from each account in all, and a parent's are its sub-accounts' together.
const shares: Rule = {
  check: 'holds',
  sql: `
    WITH entered AS (
      SELECT id AS hold_id, status, expires_at, entry ->> 'accountCode' AS code, entry ->> 'currency' AS currency,
        (entry ->> 'amount')::numeric AS amount
      FROM (SELECT id, status, expires_at, jsonb_array_elements(entries) AS entry FROM holds WHERE tenant_id = $1) AS held
    ), taken AS (
      SELECT hold_id, status, expires_at, unnest(array_remove(ARRAY[code, parent_code], NULL)) AS account_code, currency,
        greatest(-sum(${SIDE} * amount), 0) AS amount
      FROM entered LEFT JOIN ${own('accounts')} AS account USING (code)
      GROUP BY hold_id, status, expires_at, code, parent_code, currency
    ), due AS (
      SELECT hold_id, status, expires_at, account_code, currency, sum(amount) AS amount FROM taken GROUP BY 1, 2, 3, 4, 5
    )
    SELECT format('%s (%s in %s)', hold_id, account_code, currency) AS record, (hold_id, account_code, currency) AS position,
      ${mismatch({
        amount: ['share.amount', 'due.amount'],
        status: ['share.status', 'due.status'],
        expires_at: ['share.expires_at', 'due.expires_at'],
      })} AS fault
    FROM ${own('hold_shares')} AS share FULL JOIN due USING (hold_id, account_code, currency)`,
};

const heldTotals: Rule = {
  check: 'held totals',
  sql: `
    SELECT format('%s in %s', account_code, currency) AS record, (account_code, currency) AS position,
      ${mismatch({ amount: ['coalesce(total.amount, 0)', 'coalesce(held.amount, 0)'] })} AS fault
    FROM ${own('held_totals')} AS total FULL JOIN (
      SELECT account_code, currency, sum(amount) AS amount FROM hold_shares
      WHERE tenant_id = $1 AND status = 'OPEN' GROUP BY 1, 2
    ) AS held USING (account_code, currency)`,
};

const coveredHolds: Rule = {
  check: 'no overdraft',
  sql: `
    SELECT format('%s in %s', code, currency) AS record, (code, currency) AS position,
      CASE WHEN total.amount > ${SIDE} * coalesce(net_debit, 0)
        THEN format('holds take %s, but its balance is %s', total.amount, ${SIDE} * coalesce(net_debit, 0)) END AS fault
    FROM ${own('held_totals')} AS total
    JOIN ${own('accounts')} AS account ON code = total.account_code
    LEFT JOIN (
      SELECT account_code, currency, sum(amount) AS net_debit FROM ledger_entries
      WHERE tenant_id = $1 AND EXISTS (SELECT FROM held_totals WHERE tenant_id = $1 AND amount > 0) GROUP BY 1, 2
    ) AS posted USING (account_code, currency)
    WHERE no_overdraft AND sub_account_count = 0 AND total.amount > 0`,
};

const captures: Rule = {
  check: 'holds',
  sql: `
    SELECT hold.id AS record, hold.id AS position,
      CASE WHEN count(posted.id) OVER (PARTITION BY posted.id) > 1 THEN 'another hold has the same transaction' ELSE
      ${mismatch({
        transaction_id: ['transaction_id', "CASE WHEN status = 'CAPTURED' THEN posted.id END"],
        closed_at: ["CASE WHEN status = 'CAPTURED' THEN closed_at END", 'posted.recorded_at'],
      })} END AS fault
    FROM ${own('holds')} AS hold LEFT JOIN ${own('ledger_transactions')} AS posted ON posted.id = transaction_id
    WHERE status = 'CAPTURED' OR transaction_id IS NOT NULL`,
};

export const verify: Checks = { money: [shares, captures], totals: [heldTotals, coveredHolds] };
