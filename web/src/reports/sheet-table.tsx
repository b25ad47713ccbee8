import { type ReactNode } from 'react';
import { ReversedMark } from '../ledger/reversed-mark';
import { amountOrDash } from '../ui/amount';
import type { Order } from '../ui/order';
import { PagedTable } from '../ui/paged-table';
import { Callout } from '../ui/states';
import { type Column, Table } from '../ui/table';
import { useUrlState } from '../ui/url-state';
import { formatDay } from '../values/dates';
import { formatMoney, isZero } from '../values/money';
import { useScopeSearch } from './report-scope';
import { type Cell, rowsOf, type Sheet, type SheetRow } from './sheet';

const MAX_COLUMNS_ON_PHONE = 3;
const LAST_TEXT_COLUMN_ON_PHONE = 1;

interface SheetTableProps {
  name: string;
  sheet: Sheet;
  order?: Order;
  empty: ReactNode;
}

export function SheetTable({ name, sheet, order, empty }: SheetTableProps): ReactNode {
  const scope = useScopeSearch('statement');
  const { pageInfo, count } = sheet;
  if ((count?.[0] ?? sheet.rows.length) === 0 && !sheet.opening) return empty;

  const rows = rowsOf(sheet).concat(sheet.total ?? []);
  const table = {
    label: name,
    order,
    columns: columnsOf(sheet, rows),
    linkTo: ({ path, statementOf, subAccounts }: SheetRow) =>
      statementOf ? `${statementOf}?${subAccounts ? '' : 'view=statement&'}${scope}` : path,
    rowClass: ({ style }: SheetRow) => style,
  };
  return (
    <>
      {sheet.isOutdated && <OutdatedNote />}
      <div className="sheet">
        {pageInfo && count ? (
          <PagedTable page={{ nodes: rows, pageInfo, totalCount: count[0] }} noun={count[1]} {...table} />
        ) : (
          <Table rows={rows} {...table} />
        )}
      </div>
    </>
  );
}

/** On a phone, a wide report keeps its last figure in a column, and lists the others under its first texts. */
function columnsOf({ headers, sortKeys }: Sheet, rows: SheetRow[]): Column<SheetRow>[] {
  const kinds = headers.map((_, index) => kindOf(rows.map(({ cells }) => cells[index] ?? null)));
  const isWide = headers.length > MAX_COLUMNS_ON_PHONE;
  const isListed = kinds.map(
    (kind, index) =>
      isWide && index > (kind === 'number' ? 0 : LAST_TEXT_COLUMN_ON_PHONE) && index < headers.length - 1,
  );

  function listedCells({ cells }: SheetRow): ReactNode {
    return cells.map((cell, index) => {
      if (!isListed[index] || cell === null) return null;
      if (typeof cell === 'string') return <div key={index}>{cell}</div>;
      return (
        'amount' in cell &&
        !isZero(cell) && (
          <div key={index}>
            {headers[index]} <span className="figure">{formatMoney(cell)}</span>
          </div>
        )
      );
    });
  }

  return headers.map((header, index) => ({
    header,
    kind: kinds[index],
    sortKey: sortKeys?.[index],
    isMinor: isListed[index],
    detail: index === kinds.lastIndexOf('text', LAST_TEXT_COLUMN_ON_PHONE) ? listedCells : undefined,
    cell: ({ cells, style, transaction, subAccounts }) => (
      <>
        {show(cells[index] ?? null, style)} {header === 'Description' && <ReversedMark transaction={transaction} />}
        {index === 0 && subAccounts && <span className="note">{subAccounts}</span>}
      </>
    ),
  }));
}

function OutdatedNote(): ReactNode {
  const [, setUrl] = useUrlState();
  return (
    <Callout tone="warning">
      <strong>These figures are out of date.</strong> The books have changed since you opened the first page.{' '}
      <button type="button" className="link" onClick={() => setUrl({ page: null })}>
        Show the latest
      </button>
    </Callout>
  );
}

function kindOf(cells: Cell[]): Column<SheetRow>['kind'] {
  const sample = cells.find((cell) => cell !== null) ?? { amount: '' };
  if (typeof sample === 'string') return 'text';
  return 'day' in sample ? undefined : 'number';
}

function show(cell: Cell, style: SheetRow['style']): ReactNode {
  if (cell === null || typeof cell === 'string') return cell;
  if ('day' in cell) return formatDay(cell.day);
  return style === 'total' ? formatMoney(cell) : amountOrDash(cell);
}
