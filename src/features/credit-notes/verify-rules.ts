import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { numbersRule } from '../invoices/numbering/verify-rule';
import { convertedSum, owedBy, owedFigures } from '../invoices/verify-converted-tax';
import { accountNetsFrom, postedFor } from '../invoices/verify-rules';
import { CREDIT_NOTE_KEY } from './ledger-key';

const CREDITED_LINES = `
  SELECT note.id, line.id AS line_id, line.account_code, credited.net, credited.gross,
    line.net AS whole_net, line.gross AS whole_gross
  FROM credit_notes AS note
  CROSS JOIN jsonb_to_recordset(note.lines) AS credited ("invoiceLineId" text, net numeric, gross numeric)
  JOIN invoice_lines AS line ON line.tenant_id = $1 AND line.invoice_id = note.invoice_id AND line.id = "invoiceLineId"
  WHERE note.tenant_id = $1`;

const creditNotes: Rule = {
  check: 'credit notes',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        total: ['total', '-moved.due_change'],
        invoice_id: ['note.invoice_id', 'moved.invoice_id'],
        customer_id: ['note.customer_id', 'moved.customer_id'],
        'the transaction of its movement': ['moved.transaction_sequence', 'posted.sequence'],
        'the day of its movement': ['moved.effective_on', 'posted.effective_on'],
        number: ['number', "split_part(description, ' ', 3)"],
        issued_on: ['issued_on', 'posted.effective_on'],
        currency: ['note.currency', 'posted.currency'],
        subtotal: ['subtotal', 'revenue'],
        'what its lines take from their accounts': ['named.account_nets', 'posted.account_nets'],
        platform_fee: ['platform_fee', 'fee'],
        tax: ['note.tax', 'posted.tax'],
        'the net of its lines': [sumOf('lines', 'net'), 'subtotal'],
        'the base of its taxes': [sumOf('taxes', 'base'), 'subtotal + platform_fee'],
        'the amount of its taxes': [sumOf('taxes', 'amount'), 'note.tax'],
      })} AS fault
    FROM ${own('credit_notes')} AS note
    FULL JOIN (
      SELECT document_id AS id, due_change, invoice_id, customer_id, transaction_sequence, effective_on
      FROM movements WHERE tenant_id = $1 AND kind = 'CREDIT_NOTE'
    ) AS moved USING (id)
    FULL JOIN ${postedFor(CREDIT_NOTE_KEY, 'debit')} AS posted USING (id)
    LEFT JOIN ${accountNetsFrom(CREDITED_LINES)} AS named USING (id)`,
};

const grossCredits: Rule = {
  check: 'credits of gross prices',
  sql: `
    SELECT line_id AS record, line_id AS position,
      CASE WHEN count(gross) < count(*) THEN 'a credit note lacks its gross'
        WHEN abs(sum(gross)) > abs(whole_gross) THEN 'more than its gross is credited'
        WHEN sum(gross) = whole_gross THEN ${mismatch({ 'its credited net': ['sum(net)', 'whole_net'] })} END AS fault
    FROM (${CREDITED_LINES}) AS credits WHERE whole_gross IS NOT NULL GROUP BY line_id, whole_net, whole_gross`,
};

const convertedCredits: Rule = {
  check: 'converted tax of credit notes',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        ...owedFigures('debit'),
        'its rate': ["converted_tax ->> 'rate'", "invoiced ->> 'rate'"],
        'the converted tax of all notes for its invoice': [
          'taken',
          `CASE WHEN credited = invoice_total THEN ${convertedSum('invoiced')} ELSE taken END`,
        ],
      })} AS fault
    FROM (
      SELECT note.id, note.currency, note.converted_tax, invoice.converted_tax AS invoiced, invoice.total AS invoice_total,
        sum(note.total) OVER alike AS credited, sum(${convertedSum('note.converted_tax')}) OVER alike AS taken
      FROM credit_notes AS note JOIN invoices AS invoice ON invoice.tenant_id = $1 AND invoice.id = invoice_id
      WHERE note.tenant_id = $1 WINDOW alike AS (PARTITION BY note.tenant_id, invoice_id)
    ) AS note
    LEFT JOIN ${owedBy(CREDIT_NOTE_KEY)} AS posted USING (id)`,
};

function sumOf(list: string, key: string): string {
  return `SELECT coalesce(sum((item ->> '${key}')::numeric), 0) FROM jsonb_array_elements(${list}) AS item`;
}

export const verify: Checks = {
  documents: [
    creditNotes,
    grossCredits,
    convertedCredits,
    numbersRule('credit note numbers', 'CREDIT_NOTE', 'credit_notes'),
  ],
  series: [
    {
      check: 'credit note series',
      noun: 'credit note',
      table: 'credit_notes',
      column: 'series_number',
      counter: 'credit_note_number',
    },
  ],
};
