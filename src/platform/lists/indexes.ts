// The kinds of index that lists have. Each ends in the list's key. One that starts with the tenant is partial, with a
// condition that always holds, so that only the queries here can use it, and no look-up by key scans it instead.
import type { SortValue } from '../database/paging';
import { equalsInOrder } from '../database/planner';
import type { Day } from '../values/dates';
import { firstIn, type IndexRange, type ListIndex, type PageSearch } from './index-choice';
import { allOf } from './keyset';

export function sortedByText(column: string): SortValue {
  return { sql: column, type: 'sortText' };
}

export function sortedByDay(column: string): SortValue {
  return { sql: column, type: 'sortDay' };
}

/** The primary key of another table than the list's own, which has the filter's columns. */
export function keyIndex(source: string): ListIndex {
  return ({ sortedBy }) => (sortedBy ? {} : { inOrder: [{ source, where: 'true', columns: [] }] });
}

/** `(tenant_id, column, key) WHERE column >= ''` */
export function textIndex(column: string): ListIndex {
  return ({ sortedBy }) => (sortedBy === column ? { inOrder: [{ where: `${column} >= ''`, columns: [column] }] } : {});
}

interface ValueIndexOptions {
  source?: string;
  /** That of a partial index. */
  condition?: string;
  isClustered?: boolean;
}

/** `(column, tenant_id, key)`, for a filter that wants one of these values. */
export function valueIndex(
  column: string,
  wanted: string | readonly string[] | null | undefined,
  { source, condition, isClustered }: ValueIndexOptions = {},
): ListIndex {
  return ({ sortedBy, parameter }) => {
    if (wanted === undefined || wanted === null) return {};
    const matches = {
      source,
      parts: `unnest(${parameter([...new Set([wanted].flat())])}::text[]) AS part (value)`,
      where: allOf(equalsInOrder(column, 'part.value'), condition),
      columns: [column],
    };
    return { matches, isClustered, inOrder: sortedBy ? undefined : [matches] };
  };
}

export function customerIndex(customerId: string | null | undefined): ListIndex {
  return valueIndex('item.customer_id', customerId);
}

/** `(tenant_id, column, key) WHERE column > '-infinity'` */
export function dayIndex(column: string, from: Day | null | undefined, through: Day | null | undefined): ListIndex {
  return (search) => {
    const { sortedBy, parameter } = search;
    const isIndexed = `${column} > '-infinity'`;
    const notLater = through && `${column} <= ${parameter(through)}`;
    const range: DayRange = {
      where: allOf(isIndexed, from && `${column} >= ${parameter(from)}`, notLater),
      columns: [column],
      placeOf: (day, key) => [
        [column, search.key],
        [day, key],
      ],
    };
    const inOrder = sortedBy === column ? [range] : undefined;
    if (!from && !through) return { inOrder };
    return { matches: range, isClustered: true, inOrder: sortedBy ? inOrder : [dayByDay(search, column, range)] };
  };
}

/** An index that orders some rows by day, and within a day by the key or by something that follows from it. */
export interface DayRange extends IndexRange {
  /** Its columns from the day on, and their values at a key of that day. */
  placeOf(day: string, key: string): [columns: string[], values: string[]];
}

/** An index of another table that has all the matches by day. It serves the order of the days and that of the keys. */
export function matchesByDay(column: string, matches: DayRange): ListIndex {
  return (search) => {
    if (!search.sortedBy) return { matches, inOrder: [dayByDay(search, column, matches)] };
    const [day, key] = search.keyset.stretch.start?.map(search.parameter) ?? [];
    const where = allOf(day && key && search.keyset.from(...matches.placeOf(day, key)), matches.where);
    return { matches, inOrder: [{ ...matches, where }] };
  };
}

/**
 * A period in the order of the keys. It takes each day's first row, and then reads on in the days that came first.
 * So the time depends on the number of days, and not on that of the rows in the period or around it.
 */
function dayByDay(search: PageSearch, column: string, period: DayRange): IndexRange {
  const { keyset, parameter } = search;
  const { source = search.source } = period;
  const firstDay = (condition: string): string => `
    SELECT ${column} FROM ${source} AS item
    WHERE item.tenant_id = :tenantId AND ${period.where} AND ${condition} ORDER BY ${column} LIMIT 1`;
  const days = `
    WITH RECURSIVE days (day) AS (
      (${firstDay('true')})
      UNION ALL SELECT (${firstDay(`${column} > days.day`)}) FROM days WHERE day IS NOT NULL
    ) SELECT day FROM days WHERE day IS NOT NULL`;

  // With a plain `=`, the primary key would have the order too.
  const { start } = keyset.stretch;
  const where = allOf(
    start && keyset.from(...period.placeOf('part.day', parameter(start[0]))),
    period.where,
    `${column} BETWEEN part.day AND part.day`,
  );
  const oneDay = { ...period, where };
  const ofEachPart = period.parts ? `SELECT part.*, day FROM ${period.parts}, LATERAL (${days}) AS days` : days;
  const ranked = `
    SELECT part.*, dense_rank() OVER (${keyset.orderBy(['found.key'])}) AS place
    FROM (${ofEachPart}) AS part, LATERAL (${firstIn(search, oneDay, 'LIMIT 1')}) AS found`;
  const parts = `(SELECT * FROM (${ranked}) AS part WHERE place <= ${keyset.stretch.limit}) AS part`;
  return { ...oneDay, parts };
}
