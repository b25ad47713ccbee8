import type { MouseEvent, ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** `number` aligns right, `text` takes the spare width and may wrap, and `actions` hides its header. */
  kind?: 'number' | 'text' | 'actions';
  /** Left out on a phone. */
  isMinor?: boolean;
  isHidden?: boolean;
}

export interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: Column<Row>[];
  /** Makes the first cell a link, and the whole row its target. */
  linkTo?: (row: Row) => string | undefined;
  rowClass?: (row: Row) => string | undefined;
  empty?: ReactNode;
}

export function Table<Row extends object>(props: TableProps<Row>): ReactNode {
  const { label, rows, linkTo, rowClass, empty } = props;
  const columns = props.columns.filter(({ isHidden }) => !isHidden);
  if (rows.length === 0 && empty) return empty;

  return (
    // It can scroll sideways, so the keyboard must be able to reach it.
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.header} scope="col" className={classOf(column)}>
                <span>{column.header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <TableRow
              key={'id' in row ? String(row.id) : index}
              row={row}
              columns={columns}
              path={linkTo?.(row)}
              className={rowClass?.(row)}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface TableRowProps<Row> {
  row: Row;
  columns: Column<Row>[];
  path?: string;
  className?: string;
}

function TableRow<Row>({ row, columns, path, className }: TableRowProps<Row>): ReactNode {
  const navigate = useNavigate();

  function follow({ target, currentTarget }: MouseEvent): void {
    // React also bubbles clicks from the dialogs that a row has opened.
    const isOnRow = target instanceof Element && currentTarget.contains(target) && !target.closest('a, button');
    if (path && isOnRow && !getSelection()?.toString()) void navigate(path);
  }

  return (
    <tr className={className} data-linked={path && true} onClick={follow}>
      {columns.map((column, position) => (
        <td key={column.header} className={classOf(column)}>
          {path && position === 0 ? <Link to={path}>{column.cell(row)}</Link> : column.cell(row)}
        </td>
      ))}
    </tr>
  );
}

function classOf({ kind, isMinor }: Pick<Column<never>, 'kind' | 'isMinor'>): string {
  return [kind && `cell-${kind}`, isMinor && 'minor'].filter(Boolean).join(' ');
}
