import { stringify } from 'csv-stringify/browser/esm/sync';
import { spreadsheetCsv } from '../../../src/platform/values/csv-style';
import type { PageInfo } from '../api/all-pages';
import type { Reversible } from '../ledger/reversed-mark';
import type { Money } from '../values/money';
import type { Noun } from '../values/words';

export type Cell = string | Money | { day: string } | null;

export interface SheetRow {
  cells: Cell[];
  style?: 'heading' | 'total';
  path?: string;
  /** In place of `path`: an account's or a customer's page, whose statement opens on the report's dates. */
  statementOf?: string;
  /** For a parent account, whose page opens on its sub-accounts: how many it has. */
  subAccounts?: string;
  /** For a statement's line, which is marked if this was reversed. */
  transaction?: Reversible;
}

/** A report as rows, from which both the table and the CSV file are made. */
export interface Sheet {
  headers: string[];
  /** For each header, the key of the report's list that it sorts by. */
  sortKeys?: string[];
  /** Stands before the first page. */
  opening?: SheetRow;
  rows: SheetRow[];
  /** Stands after the last page. */
  closing?: SheetRow;
  /** The sum of all pages, which stands under each of them. A file has it once. */
  total?: SheetRow;
  pageInfo?: PageInfo;
  /** How many rows all pages have, and what one is. */
  count?: readonly [number, Noun];
  /** Later pages show the books as they stood at the first, which may since have changed. */
  isOutdated?: boolean;
}

export function rowsOf({ opening, rows, closing, pageInfo }: Sheet): SheetRow[] {
  const { hasPreviousPage, hasNextPage } = pageInfo ?? {};
  return [hasPreviousPage ? undefined : opening, ...rows, hasNextPage ? undefined : closing].filter(
    (row) => row !== undefined,
  );
}

/** All pages as one. */
export function joined(pages: Sheet[]): Sheet {
  return { headers: pages[0]?.headers ?? [], rows: pages.flatMap(rowsOf).concat(pages[0]?.total ?? []) };
}

/** Amounts are plain numbers beside a currency column. */
export function toCsv(pages: Sheet[], currency: string): string {
  const { options, hasByteOrderMark, write } = spreadsheetCsv(navigator.language);
  const textOf = (cell: Cell = null): string =>
    cell && typeof cell === 'object' && 'day' in cell ? cell.day : write(cell);
  const { headers, rows } = joined(pages);
  const records = rows.map(({ cells }) => [...headers.map((_, index) => textOf(cells[index])), currency]);
  return stringify([[...headers, 'Currency'], ...records], { ...options, bom: hasByteOrderMark });
}
