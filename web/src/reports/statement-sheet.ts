import type { PageInfo } from '../api/all-pages';
import type { Money } from '../values/money';
import type { Sheet, SheetRow } from './sheet';

interface Statement<Line> {
  opening: Money;
  closing: Money;
  lines: Line[];
  totalCount: number;
  pageInfo: PageInfo;
  isOutdated: boolean;
}

/** Its lines between its two balances. The description is the second column, and the balance the last. */
export function statementSheet<Line>(
  statement: Statement<Line> | null | undefined,
  headers: string[],
  toRow: (line: Line) => SheetRow,
): Sheet {
  const { opening = null, closing = null, lines = [], totalCount = 0, pageInfo, isOutdated } = statement ?? {};
  const balanceRow = (label: string, balance: Money | null): SheetRow => ({
    cells: [null, label, ...headers.slice(3).map(() => null), balance],
    style: 'total',
  });
  return {
    headers,
    opening: balanceRow('Opening balance', opening),
    rows: lines.map(toRow),
    closing: balanceRow('Closing balance', closing),
    pageInfo,
    count: [totalCount, 'line'],
    isOutdated,
  };
}
