import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../api/graphql';
import { SheetFields } from '../files/sheet';
import { amountsOrDash } from '../ui/amount';
import { Facts } from '../ui/facts';
import { Badge, Callout } from '../ui/states';
import { Table } from '../ui/table';
import { formatMoney, isZero } from '../values/money';
import { inWords } from '../values/words';
import type { Kind } from './kinds';

const RowFields = graphql(
  `
    fragment ImportRow on ImportRow {
      line
      title
      outcome
      message
      details
      amount {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

export const PreviewImport = graphql(
  `
    query PreviewSpreadsheetImport($input: ImportSpreadsheetInput!) {
      previewSpreadsheetImport(input: $input) {
        sheet {
          ...Sheet
        }
        problems {
          message
          field
        }
        notes
        added
        known
        skipped
        bad
        totals {
          debit {
            ...Money
          }
          credit {
            ...Money
          }
        }
        badRows: rows(outcome: BAD, limit: 1000) {
          ...ImportRow
        }
        newRows: rows(outcome: NEW, limit: 50) {
          ...ImportRow
        }
        knownRows: rows(outcome: KNOWN, limit: 50) {
          ...ImportRow
        }
        skippedRows: rows(outcome: SKIPPED, limit: 50) {
          ...ImportRow
        }
      }
    }
  `,
  [SheetFields, RowFields, MoneyFields],
);

export type Preview = ResultOf<typeof PreviewImport>['previewSpreadsheetImport'];

const TONES = { NEW: 'good', KNOWN: 'neutral', SKIPPED: 'neutral', BAD: 'bad' } as const;

export function RowsPreview({ kind, preview }: { kind: Kind; preview: Preview }): ReactNode {
  const { added, known, skipped, bad, totals, notes, badRows } = preview;
  const rowCount = added + known + skipped + bad;
  if (rowCount === 0) return null;

  const others = [...preview.newRows, ...preview.knownRows, ...preview.skippedRows];
  const rows = [...badRows, ...others.sort((one, other) => one.line - other.line)];
  const total = (side: 'debit' | 'credit'): ReactNode => {
    const amounts = totals.map((each) => each[side]).filter((amount) => !isZero(amount));
    return amounts.length > 0 && amountsOrDash(amounts);
  };
  const isInvoices = kind.name === 'OPEN_INVOICES';
  return (
    <>
      <Facts
        layout="figures"
        facts={[
          ['New', added.toLocaleString()],
          ['Already here', known > 0 && known.toLocaleString()],
          ['Skipped', skipped > 0 && skipped.toLocaleString()],
          ['Bad', bad > 0 && bad.toLocaleString()],
          [isInvoices ? 'Due' : 'Debits', total('debit')],
          [isInvoices ? 'Credit' : 'Credits', total('credit')],
        ]}
      />
      {notes.map((note) => (
        <Callout key={note} tone="warning">
          {note}
        </Callout>
      ))}
      <Table
        label="Rows of the file"
        rows={rows}
        columns={[
          { header: 'Line', cell: ({ line }) => line },
          { header: 'Outcome', cell: ({ outcome }) => <Badge tone={TONES[outcome]}>{inWords(outcome)}</Badge> },
          {
            header: 'Row',
            kind: 'text',
            cell: ({ title, details, message }) => (
              <>
                {title}
                {details && <div className="detail">{details}</div>}
                {message && <div className="detail">{message}</div>}
              </>
            ),
          },
          {
            header: isInvoices ? 'Due' : 'Net debit',
            kind: 'number',
            isHidden: kind.name === 'CUSTOMERS',
            cell: ({ amount }) => amount && formatMoney(amount),
          },
        ]}
      />
      {rows.length < rowCount && (
        <p className="muted">
          These are {rows.length.toLocaleString()} of {rowCount.toLocaleString()} rows: the first of each outcome.
        </p>
      )}
    </>
  );
}
