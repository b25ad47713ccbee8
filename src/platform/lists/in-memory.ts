import { decodeCursor, encodeCursor } from '../database/cursor';
import type { List } from './page';

/** A list of rows that are all at hand. Each has its own key, of up to 128 letters, digits and `.:-`, which orders it. */
export function listInMemory<Row>(
  name: string,
  tenantId: string,
  rows: readonly Row[],
  keyOf: (row: Row) => string,
): List<Row> {
  const keyed = rows.map((row) => ({ row, key: keyOf(row) })).sort((one, other) => (one.key < other.key ? -1 : 1));
  return {
    positionAt: (cursor) => decodeCursor(name, tenantId, ['text'], cursor),
    cursorOf: (row) => encodeCursor(name, tenantId, [keyOf(row)]),
    count: () => Promise.resolve(rows.length),
    read({ isBackwards, start: [start] = [], includesStart, end: [end] = [], limit }) {
      const precedes = (one?: string, other?: string): boolean =>
        one === undefined || other === undefined || (isBackwards ? one > other : one < other);
      const between = keyed.filter(
        ({ key }) => (precedes(start, key) || (includesStart === true && key === start)) && precedes(key, end),
      );
      return Promise.resolve((isBackwards ? between.reverse() : between).slice(0, limit).map(({ row }) => row));
    },
  };
}
