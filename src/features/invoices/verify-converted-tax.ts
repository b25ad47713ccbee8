import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { minorUnitsOf } from '../currencies/minor-units-sql';
import { TAX_PAYABLE } from './accounts';
import { ISSUE_KEY } from './ledger-keys';

/** SQL for the whole of a `converted_tax`. */
export function convertedSum(convertedTax: string): string {
  return `(SELECT coalesce(sum((item ->> 'amount')::numeric), 0) FROM jsonb_array_elements(${convertedTax} -> 'taxes') AS item)`;
}

/** Each document's entry in `tax-payable`, as its `owed_currency` and what it debits as `owed`. */
export function owedBy(keyPrefix: string): string {
  return `(
    SELECT substr(idempotency_key, ${keyPrefix.length + 1}) AS id, currency AS owed_currency, amount AS owed
    FROM ledger_transactions AS posted
    JOIN ledger_entries AS entry ON entry.tenant_id = $1 AND transaction_sequence = sequence
    WHERE posted.tenant_id = $1 AND starts_with(idempotency_key, '${keyPrefix}') AND account_code = '${TAX_PAYABLE}'
  )`;
}

/** For `mismatch`, about a row that has the columns of a document and of `owedBy`. */
export function owedFigures(side: 'credit' | 'debit'): Record<string, [string, string]> {
  const currency = "coalesce(converted_tax ->> 'currency', currency)";
  return {
    'the currency of its tax': [currency, `coalesce(owed_currency, ${currency})`],
    converted_tax: [
      convertedSum('converted_tax'),
      `CASE WHEN converted_tax IS NULL THEN 0 ELSE ${side === 'debit' ? '' : '-'}coalesce(owed, 0) END`,
    ],
  };
}

// Whole division rounds exactly, where `/` would round the quotient first.
const DIVISOR = `(converted_tax ->> 'rate')::numeric * ${minorUnitsOf('currency')}`;
const AT_ITS_RATE = `CASE WHEN converted_tax IS NULL THEN 0 ELSE
  sign(tax::numeric) * div(2 * abs(tax::numeric) * ${minorUnitsOf("converted_tax ->> 'currency'")} + ${DIVISOR}, 2 * ${DIVISOR}) END`;

export const convertedTax: Rule = {
  check: 'converted tax',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({ ...owedFigures('credit'), 'the tax at its rate': [convertedSum('converted_tax'), AT_ITS_RATE] })} AS fault
    FROM ${own('invoices')} AS invoice LEFT JOIN ${owedBy(ISSUE_KEY)} AS posted USING (id)`,
};
