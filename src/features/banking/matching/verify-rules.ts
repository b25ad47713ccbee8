import type { Checks } from '../../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../../platform/verify/rule';

const matches: Rule = {
  check: 'bank matches',
  sql: `
    SELECT bank_line_id AS record, bank_line_id AS position,
      ${mismatch({
        'whether it is MATCHED': ["coalesce(line.status = 'MATCHED', false)", 'match.origin IS NOT NULL'],
        'the sum of its postings': ['posted.total', 'CASE WHEN match.origin IS NOT NULL THEN line.amount END'],
        has_bank_matches: ['match.origin IS NULL OR (SELECT has_bank_matches FROM tenants WHERE id = $1)', 'true'],
      })} AS fault
    FROM (SELECT id AS bank_line_id, status, amount FROM bank_lines WHERE tenant_id = $1) AS line
    FULL JOIN ${own('bank_matches')} AS match USING (bank_line_id)
    FULL JOIN (
      SELECT bank_line_id, sum(coalesce(amount, 0)) AS total
      FROM ${own('matched_postings')} AS matched LEFT JOIN ${own('ledger_entries')} AS entry USING (transaction_sequence, line)
      GROUP BY bank_line_id
    ) AS posted USING (bank_line_id)`,
};

const postings: Rule = {
  check: 'matched postings',
  sql: `
    SELECT matched.bank_line_id AS record, matched.bank_line_id AS position,
      ${mismatch({
        'the account of a posting': ['entry.account_code', 'account.account_code'],
        'the currency of a posting': ['entry.currency', 'account.currency'],
        'the day of a posting': ['matched.effective_on', 'entry.effective_on'],
        'the payment of a posting': [
          "CASE WHEN coalesce(booking, 'PAYMENT') IN ('PAYMENT', 'CONVERSION') THEN record_id END",
          'payment.id',
        ],
        'the customer of its payment': ['matched.customer_id', 'payment.customer_id'],
        'the amount of its payment': ['payment_amount', 'payment.amount'],
      })} AS fault
    FROM ${own('matched_postings')} AS matched
    LEFT JOIN ${own('ledger_entries')} AS entry USING (transaction_sequence, line)
    LEFT JOIN ${own('payments')} AS payment USING (transaction_sequence)
    LEFT JOIN ${own('bank_lines')} AS bank_line ON bank_line.id = matched.bank_line_id
    LEFT JOIN ${own('bank_accounts')} AS account ON account.id = bank_line.bank_account_id`,
};

export const verify: Checks = { money: [matches, postings] };
