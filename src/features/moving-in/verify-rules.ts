import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';

const ROWS_DONE = 'added + known + skipped + bad';

/** No event has the counts of an import that is running. */
function onceEnded(count: string): [string, string] {
  return [count, `CASE status WHEN 'RUNNING' THEN ${count} ELSE (snapshot ->> '${count}')::integer END`];
}

const imports: Rule = {
  check: 'spreadsheet imports',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        status: ['status', "snapshot ->> 'status'"],
        rowCount: ['row_count', "(snapshot ->> 'rowCount')::integer"],
        'whether all its rows are done': [`${ROWS_DONE} = row_count`, "status = 'COMPLETED'"],
        ...Object.fromEntries(['added', 'known', 'skipped', 'bad'].map((count) => [count, onceEnded(count)])),
      })} AS fault
    FROM (
      SELECT *, (
        SELECT snapshot FROM events WHERE tenant_id = $1 AND subject_id = item.id ORDER BY sequence + 0 DESC LIMIT 1
      ) AS snapshot
      FROM spreadsheet_imports AS item WHERE tenant_id = $1
    ) AS logged`,
};

/** A later file would take the row for known, and leave its customer, invoice or balance out of the books. */
const importedRows: Rule = {
  check: 'imported rows',
  sql: `
    SELECT record_id AS record, record_id AS position,
      CASE WHEN coalesce(customer.id, invoice.id, posted.id) IS NULL
        THEN 'a file brought it, but it is no customer, imported invoice or transaction in the books' END AS fault
    FROM ${own('imported_rows')} AS imported
    LEFT JOIN ${own('customers')} AS customer ON customer.id = record_id
    LEFT JOIN ${own('invoices')} AS invoice ON invoice.id = record_id AND number IS NOT NULL AND series_number IS NULL
    LEFT JOIN ${own('ledger_transactions')} AS posted ON posted.id = record_id`,
};

export const verify: Checks = { documents: [imports, importedRows] };
