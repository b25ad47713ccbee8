import { CursorError, decodeCursor, encodeCursor } from '../../platform/database/cursor';
import type { Page } from '../../platform/database/paging';
import type { Transaction } from '../../platform/database/transaction';
import { refuseLostCursor, stampAt } from '../../platform/lists/cursors';
import { endsOf, type List, pageOf, type PageRequest, type Stretch } from '../../platform/lists/page';
import { getOrCreate, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { BookHead } from '../../platform/writer/book-head.entity';
import { JOURNAL } from '../ledger/journal-listing';
import type { Period } from './period';

/** The lines from a position on, that line included, leaving out transactions later than `lastSequence`. */
export interface LineRange {
  start?: string[];
  isBackwards: boolean;
  lastSequence: bigint;
  limit: number;
}

/** Whose statement it is, and how to read it. */
export interface StatementSource<Line> {
  /** The account's or the customer's id. */
  id: string;
  /** The column types of a line's position. */
  positionTypes: readonly string[];
  positionOf(line: Line): (string | bigint | number)[];
  changeOf(line: Line): bigint;
  balances(): Promise<{ opening: bigint; closing: bigint }>;
  lines(range: LineRange): Promise<Line[]>;
  /** Its own last transaction, for a reader whose cursors must not tell how far the ledger has come. */
  lastSequence?(): Promise<bigint>;
  count(lastSequence: bigint): Promise<number>;
  /** Whether a later transaction has added a line or moved the balances. */
  hasChangedSince(lastSequence: bigint): Promise<boolean>;
}

type WithBalance<Line> = Line & { currency: Currency; balance: bigint };

export interface Statement<Line> extends Pick<Page<Line>, 'pageInfo' | 'totalCount'> {
  currency: Currency;
  opening: bigint;
  closing: bigint;
  lines: WithBalance<Line>[];
  isOutdated: () => Promise<boolean>;
}

/** The first page notes the ledger's last transaction. Other pages ignore all after it, so backdating cannot shift them. */
interface Snapshot {
  lastSequence: bigint;
  /** That transaction's, so that balances from books that a restore has lost are refused. */
  stamp: string;
  opening: bigint;
  closing: bigint;
}

/** What a cursor carries. The balances travel along, so a deep page adds nothing up again. */
interface Bookmark extends Snapshot {
  /** After the line at the position. */
  balance: bigint;
  position: string[];
}

export async function readStatement<Line extends object>(
  transaction: Transaction,
  source: StatementSource<Line>,
  { currency, from, through }: Period,
  request: PageRequest,
): Promise<Statement<Line>> {
  const name = [source.id, currency, from, through].join('/');
  const bookmarks = new Map<string, Promise<Bookmark>>();
  const positionAt = (cursor: string): Promise<Bookmark> =>
    getOrCreate(bookmarks, cursor, () => bookmarkAt(transaction, name, source, cursor));
  const { start, end } = await endsOf({ positionAt }, request);
  const earlier = start ?? end;
  const snapshot = earlier ?? (await takeSnapshot(transaction, source));
  const { lastSequence, stamp, opening, closing } = snapshot;

  const list: List<WithBalance<Line>, Bookmark> = {
    positionAt,
    cursorOf: (line) =>
      encodeCursor(name, transaction.tenantId, [
        lastSequence,
        opening,
        closing,
        line.balance,
        ...source.positionOf(line),
        stamp,
      ]),
    read: async (stretch) => (await readLines(source, snapshot, stretch)).map((line) => ({ ...line, currency })),
    count: () => source.count(lastSequence),
  };
  const { nodes: lines, pageInfo, totalCount } = await pageOf(list, request);
  const isOutdated = async (): Promise<boolean> => earlier !== undefined && source.hasChangedSince(lastSequence);
  return { currency, opening, closing, lines, pageInfo, totalCount, isOutdated };
}

async function readLines<Line extends object>(
  source: StatementSource<Line>,
  { lastSequence, opening, closing }: Snapshot,
  { isBackwards, start, includesStart, end, limit }: Stretch<Bookmark>,
): Promise<(Line & { balance: bigint })[]> {
  // The start's own line is read too: going back, its change leads to the balance before it.
  const lines = await source.lines({ start: start?.position, isBackwards, lastSequence, limit: limit + 1 });
  const isStart = (line: Line): boolean =>
    start !== undefined && compare(source.positionOf(line), start.position) === 0;
  const isBeforeEnd = (line: Line): boolean =>
    !end || compare(source.positionOf(line), end.position) === (isBackwards ? 1 : -1);

  let balance = start?.balance ?? (isBackwards ? closing : opening);
  function withBalance(line: Line): Line & { balance: bigint } {
    if (!isBackwards && !isStart(line)) balance += source.changeOf(line);
    const shown = { ...line, balance };
    if (isBackwards) balance -= source.changeOf(line);
    return shown;
  }
  return lines
    .map(withBalance)
    .filter((line) => isBeforeEnd(line) && (includesStart === true || !isStart(line)))
    .slice(0, limit);
}

/** −1, 0 or 1 as a line's position is before, at or after a cursor's. */
function compare(position: (string | bigint | number)[], other: string[]): number {
  for (const [index, value] of position.entries()) {
    const text = present(other[index]);
    const otherValue = typeof value === 'string' ? text : BigInt(text);
    if (value < otherValue) return -1;
    if (value > otherValue) return 1;
  }
  return 0;
}

async function takeSnapshot<Line>(transaction: Transaction, source: StatementSource<Line>): Promise<Snapshot> {
  const [lastSequence, { opening, closing }] = await Promise.all([
    source.lastSequence?.() ?? lastOfLedger(transaction),
    source.balances(),
  ]);
  const stamp = present(await stampAt(transaction, JOURNAL, lastSequence));
  return { lastSequence, stamp, opening, closing };
}

async function lastOfLedger(transaction: Transaction): Promise<bigint> {
  return (await transaction.getOwn(BookHead)).transactionSequence;
}

async function bookmarkAt<Line>(
  transaction: Transaction,
  list: string,
  { positionTypes }: StatementSource<Line>,
  cursor: string,
): Promise<Bookmark> {
  const types = ['bigint', 'text', 'text', 'text', ...positionTypes, 'stamp'];
  const values = decodeCursor(list, transaction.tenantId, types, cursor);
  const [lastSequence = 0n, opening = 0n, closing = 0n, balance = 0n] = values.splice(0, 4).map(toInteger);
  const [stamp = ''] = values.splice(positionTypes.length);
  await refuseLostCursor(transaction, JOURNAL, lastSequence, stamp);
  return { lastSequence, stamp, opening, closing, balance, position: values };
}

function toInteger(digits: string): bigint {
  if (!/^-?\d+$/.test(digits)) throw new CursorError('not a cursor of this statement.');
  return BigInt(digits);
}
