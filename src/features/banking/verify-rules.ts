import { isLaterId, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Problem, type Rule } from '../../platform/verify/rule';
import type { BankLine } from './bank-line.entity';
import { type Content, contentHashOf } from './importing/line-identity';

const LINES_AT_ONCE = 2_000;

const lines: Rule = {
  check: 'bank lines',
  sql: `
    SELECT line.id AS record, line.id AS position,
      CASE
        WHEN (line.id BETWEEN source.first_line_id AND source.last_line_id) IS NOT TRUE THEN 'no import added it'
        WHEN line.duplicate_of_id IS NOT NULL AND (original.bank_account_id, original.booked_on, original.amount)
          IS DISTINCT FROM (line.bank_account_id, line.booked_on, line.amount)
        THEN 'it is a duplicate of no line with its account, day and amount'
        WHEN original.status = 'WITHDRAWN' AND line.status <> 'WITHDRAWN' THEN 'it is a duplicate of a withdrawn line'
        ELSE ${mismatch({
          'its bank account': ['line.bank_account_id', 'source.bank_account_id'],
          'its currency': ['line.currency', 'account.currency'],
          'whether it is withdrawn': ["line.status = 'WITHDRAWN'", 'source.withdrawn_at IS NOT NULL'],
        })}
      END AS fault
    FROM ${own('bank_lines')} AS line
    LEFT JOIN ${own('bank_imports')} AS source ON source.id = line.import_id
    LEFT JOIN ${own('bank_accounts')} AS account ON account.id = line.bank_account_id
    LEFT JOIN ${own('bank_lines')} AS original ON original.id = line.duplicate_of_id`,
};

const imports: Rule = {
  check: 'bank imports',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({ 'the number of its lines': ['coalesce(lines.count, 0)', 'added'] })} AS fault
    FROM ${own('bank_imports')} AS source
    LEFT JOIN (SELECT import_id, count(*) FROM bank_lines WHERE tenant_id = $1 GROUP BY import_id) AS lines
      ON import_id = id`,
};

const statements: Rule = {
  check: 'bank statements',
  sql: `
    SELECT statement.id AS record, statement.id AS position,
      ${mismatch({
        'its closing balance': [
          'coalesce(closing_balance, opening_balance + total)',
          'coalesce(opening_balance + total, closing_balance)',
        ],
        'whether it is withdrawn': ['is_withdrawn', 'source.withdrawn_at IS NOT NULL'],
      })} AS fault
    FROM ${own('bank_statements')} AS statement
    LEFT JOIN ${own('bank_imports')} AS source ON source.id = import_id`,
};

async function findEditedLine(transaction: Transaction): Promise<Omit<Problem, 'check'> | undefined> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const page: (Content & Pick<BankLine, 'id' | 'contentHash'>)[] = await queryWithGenericPlan(
      transaction,
      `SELECT id, booked_on AS "bookedOn", amount, counterparty, text, content_hash AS "contentHash" FROM bank_lines
       WHERE tenant_id = $1 AND ${isLaterId('id', '$2')} ORDER BY id LIMIT ${LINES_AT_ONCE}`,
      [transaction.tenantId, after],
    );
    const edited = page.find((line) => contentHashOf(line) !== line.contentHash);
    if (edited) return { record: edited.id, message: 'its day, amount or text is not the one that was imported' };
    after = page[LINES_AT_ONCE - 1]?.id;
  }
  return undefined;
}

export const verify: Checks = {
  documents: [lines, imports, statements],
  recomputed: [{ check: 'bank line contents', findFault: findEditedLine }],
};
