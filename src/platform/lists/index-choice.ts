// Which index finds a page. A filter with few matches is sorted, and any other is checked along an index in the page's
// order. Statistics cannot tell the two apart for one tenant among many, so the statement counts for itself.
import { plannedApart } from '../database/planner';
import type { Keyset, Parameter } from './keyset';

/** The search for one page. All SQL is about the row `item`. */
export interface PageSearch {
  key: string;
  /** Undefined if the key alone gives the order. */
  sortedBy?: string;
  keyset: Keyset;
  /** The list's own table. */
  source: string;
  parameter: Parameter;
  /** Selects the rows of a FROM item that the filter and the cursors let through. */
  matching(source: string): string;
}

/** A run of an index's entries. */
export interface IndexRange {
  /** If not the list's own table, a FROM item with every column that the filter and the order use. */
  source?: string;
  /** A FROM item called `part`. The range is then read once for each of its rows. */
  parts?: string;
  where: string;
  /** The index's columns, other than the tenant and the key. */
  columns: string[];
  /** True if a row can come more than once, in one part or in several. */
  hasRepeats?: boolean;
}

export interface IndexUse {
  /** Holds all that the filter matches. Undefined if the filter says nothing of this index. */
  matches?: IndexRange;
  /** True if its matches tend to lie together in other orders, where a walk may pass everything else first. */
  isClustered?: boolean;
  /** Ranges that are in the page's order, and follow one another. */
  inOrder?: IndexRange[];
}

export type ListIndex = (search: PageSearch) => IndexUse;

/** To sort these takes about as long as to find a page of them among a few hundred thousand. */
const MAX_SORTED = 4_000;
const MAX_SORTED_IF_CLUSTERED = 50_000;

/** Selects the keys of the page, in no order. Undefined if a walk along the primary key is all that can be done. */
export function keysOfPage(search: PageSearch, indexes: ListIndex[]): string | undefined {
  const uses = indexes.map((index) => index(search));
  const narrowing = uses.filter(({ matches }) => matches);
  const ordered = [...narrowing, ...uses].find(({ inOrder }) => inOrder);
  if (!ordered && narrowing.length === 0 && !search.sortedBy) return undefined;

  const walk = ordered?.inOrder?.map((range) => walked(search, range)).join(' UNION ALL ');
  const otherwise = walk ? `SELECT * FROM (${walk}) AS walk ${search.keyset.limit}` : withoutIndex(search);
  if (narrowing.every((use) => use === ordered)) return otherwise;

  // PostgreSQL runs only the subqueries that the CASE reaches.
  const cases = narrowing.flatMap(({ matches, isClustered }) => {
    const limit = isClustered && search.sortedBy ? MAX_SORTED_IF_CLUSTERED : MAX_SORTED;
    return matches ? `WHEN NOT EXISTS (${beyond(search, matches, limit)}) THEN ARRAY${sorted(search, matches)}` : [];
  });
  return `SELECT unnest(CASE ${cases.join(' ')} ELSE ARRAY(${otherwise}) END)`;
}

/** The first rows of a range that the page may hold, with their `key` and `sort_value`. */
export function firstIn(search: PageSearch, range: IndexRange, limit = search.keyset.limit): string {
  const order = [...range.columns, search.key];
  const orderBy = search.keyset.orderBy(order);
  if (!range.hasRepeats) return `${rowsIn(search, range)} ${orderBy} ${limit}`;
  // Before PostgreSQL 16, DISTINCT sorts all rows if an index has only the start of the order.
  const inOrder = plannedApart(`SELECT * ${fromWhere(search, range)} ${orderBy}`);
  return `SELECT DISTINCT ON (${order.join(', ')}) ${keyColumns(search)} FROM ${inOrder} AS item ${orderBy} ${limit}`;
}

function walked(search: PageSearch, range: IndexRange): string {
  return firstKeys(search, range, `(${firstIn(search, range)})`);
}

function sorted(search: PageSearch, range: IndexRange): string {
  return firstKeys(search, range, plannedApart(`${rowsIn(search, range)} ${alongIndex(range)}`));
}

function withoutIndex(search: PageSearch): string {
  const all = { where: 'true', columns: [] };
  return `SELECT * FROM ${search.sortedBy ? sorted(search, all) : walked(search, all)} AS page`;
}

function beyond({ source }: PageSearch, range: IndexRange, count: number): string {
  const entries = `SELECT FROM ${range.source ?? source} AS item
    WHERE item.tenant_id = :tenantId AND ${range.where} ${alongIndex(range)}`;
  return `SELECT FROM ${forEachPart(range, plannedApart(entries))} OFFSET ${count}`;
}

function rowsIn(search: PageSearch, range: IndexRange): string {
  return `SELECT ${keyColumns(search)} ${fromWhere(search, range)}`;
}

function keyColumns({ key, sortedBy }: PageSearch): string {
  return `${key} AS key${sortedBy ? `, ${sortedBy} AS sort_value` : ''}`;
}

function fromWhere(search: PageSearch, { source = search.source, where }: IndexRange): string {
  return `FROM (${search.matching(source)}) AS item WHERE ${where}`;
}

function firstKeys({ keyset, sortedBy }: PageSearch, range: IndexRange, rows: string): string {
  const columns = sortedBy ? ['found.sort_value', 'found.key'] : ['found.key'];
  const once = range.hasRepeats ? `GROUP BY ${columns.join(', ')}` : '';
  return `(SELECT found.key FROM ${forEachPart(range, rows)} ${once} ${keyset.orderBy(columns)} ${keyset.limit})`;
}

function forEachPart({ parts }: IndexRange, rows: string): string {
  return parts ? `${parts}, LATERAL ${rows} AS found` : `${rows} AS found`;
}

/** No other index has this order, so the planner takes this one. */
function alongIndex({ columns }: IndexRange): string {
  return columns.length > 0 ? `ORDER BY ${columns.join(', ')}` : '';
}
