import { stringify } from 'csv-stringify/browser/esm/sync';
import type { PageInfo } from '../api/all-pages';
import type { Money } from '../values/money';

export type Cell = string | Money | { day: string } | null;

export interface SheetRow {
  cells: Cell[];
  style?: 'heading' | 'total';
  path?: string;
}

/** A report as rows, from which both the table and the CSV file are made. */
export interface Sheet {
  headers: string[];
  /** Stands before the first page. */
  opening?: SheetRow;
  rows: SheetRow[];
  /** Stands after the last page. */
  closing?: SheetRow;
  pageInfo?: PageInfo;
}

export function rowsOf({ opening, rows, closing, pageInfo }: Sheet, isFirstPage: boolean): SheetRow[] {
  return [isFirstPage ? opening : undefined, ...rows, pageInfo?.hasNextPage ? undefined : closing].filter(
    (row) => row !== undefined,
  );
}

/** Amounts are plain numbers beside a currency column. The byte order mark makes Excel read the file as UTF-8. */
export function toCsv(pages: Sheet[], currency: string): string {
  const rows = pages.flatMap((page, index) => rowsOf(page, index === 0));
  const headers = pages[0]?.headers ?? [];
  const records = rows.map(({ cells }) => [...headers.map((_, index) => csvText(cells[index] ?? null)), currency]);
  return stringify([[...headers, 'Currency'], ...records], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\t\r\n;]/,
  });
}

function csvText(cell: Cell): string {
  if (cell === null) return '';
  // A spreadsheet would run such text as a formula. The library's own escape would spoil negative amounts too.
  if (typeof cell === 'string') return /^\s*[=+\-@＝＋－＠]/.test(cell) ? `'${cell}` : cell;
  return 'day' in cell ? cell.day : cell.amount;
}
