import { CursorError, decodeCursor, encodeCursor, lostCursorError } from '../../platform/database/cursor';
import type { Statement } from '../../platform/database/paired';
import type { Order, Page } from '../../platform/database/paging';
import { queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { allOf, stretchOfQuery } from '../../platform/lists/keyset';
import { endsOf, type List, mapPage, pageOf, type PageRequest } from '../../platform/lists/page';
import { countOfQuery } from '../../platform/lists/queries';
import { present } from '../../platform/values/collections';
import { type Decimal, formatScaled, parseDecimal } from '../../platform/values/decimal';
import { decimalsOf, parseCurrency } from '../../platform/values/currency';
import { Movement } from '../invoices/movement.entity';
import {
  type Aging,
  amountsDue,
  type Bucket,
  BUCKET_SUMS,
  BUCKETS,
  hasChanged,
  type RateOfDebts,
  ratesOfDebts,
} from './aging';
import type { DayScope } from './scope';

export interface CustomerAging {
  customerId: string;
  aging: Aging;
}

/** One page of the customers. Other pages show the books as they stood at the first. */
export interface CustomerAgingPage extends Page<CustomerAging> {
  total: () => Promise<Aging>;
  isOutdated: () => Promise<boolean>;
}

export interface AgingFilter {
  minTotal?: Decimal | null;
  maxTotal?: Decimal | null;
  isOverdue?: boolean | null;
}

const SORT_VALUES = {
  CREATED_AT: undefined,
  NAME: '(SELECT name_order FROM customers WHERE tenant_id = $1 AND id = "customerId")',
  NOT_DUE: '"notDue"',
  DAYS_1_TO_30: '"days1To30"',
  DAYS_31_TO_60: '"days31To60"',
  DAYS_61_TO_90: '"days61To90"',
  OVER_90_DAYS: '"over90Days"',
  TOTAL: 'total',
};

export type AgingSortKey = keyof typeof SORT_VALUES;

const OLDEST_FIRST: Order<AgingSortKey> = { key: 'CREATED_AT', direction: 'ASC' };

type Row = Record<Bucket | 'customerId', string> & { sortValue?: string };

/** What a cursor carries. */
interface Bookmark {
  position: string[];
  lastMovementId?: string;
  rates: RateOfDebts[];
}

/** The customers who owed something on the day. */
export async function agingByCustomer(
  transaction: Transaction,
  query: DayScope & AgingFilter,
  order: Order<AgingSortKey> | null | undefined,
  request: PageRequest,
): Promise<CustomerAgingPage> {
  const { key, direction } = order ?? OLDEST_FIRST;
  const cursors = cursorsFor(transaction.tenantId, { key, direction }, query.isConsolidated);
  const { start, end } = await endsOf({ positionAt: cursors.decode }, request);
  const bookmark = start ?? end;
  const [lastMovementId, rates] = await Promise.all([
    lastMovementFor(transaction, bookmark),
    bookmark?.rates ?? ratesOfDebts(transaction, query),
  ]);
  const view = { ...query, lastMovementId, rates };
  const [sql, allValues] = matchingCustomers(query, amountsDue(transaction, view, true));

  const sortValue = SORT_VALUES[key];
  const sorted = sortValue ? `SELECT *, ${sortValue} AS "sortValue" FROM (${sql}) AS matching` : sql;
  const columns = sortValue ? ['"sortValue"', '"customerId"'] : ['"customerId"'];
  const list: List<Row> = {
    positionAt: (cursor) => cursors.decode(cursor).position,
    cursorOf: (row) => cursors.encode(row, view),
    read: (stretch) =>
      queryWithGenericPlan(transaction, ...stretchOfQuery([sorted, allValues], columns, direction, stretch)),
    count: () => countOfQuery(transaction, [sql, allValues]),
  };

  const { currency } = query;
  const sums = BUCKETS.map((bucket) => `coalesce(sum("${bucket}"), 0) AS "${bucket}"`).join(', ');
  return {
    ...mapPage(await pageOf(list, request), (row) => ({ customerId: row.customerId, aging: { ...row, currency } })),
    async total() {
      const [total] = await queryWithGenericPlan<Row>(
        transaction,
        `SELECT ${sums} FROM (${sql}) AS matching`,
        allValues,
      );
      return { ...present(total), currency };
    },
    isOutdated: () => hasChanged(transaction, view),
  };
}

function matchingCustomers(
  { currency, minTotal, maxTotal, isOverdue }: DayScope & AgingFilter,
  [amounts, given]: Statement,
): Statement {
  const values = [...given];
  const inMajorUnits = `total * ${formatScaled(1n, decimalsOf(currency))}`;
  const conditions = allOf(
    'total <> 0',
    minTotal && `${inMajorUnits} >= $${values.push(minTotal)}`,
    maxTotal && `${inMajorUnits} <= $${values.push(maxTotal)}`,
    typeof isOverdue === 'boolean' && `total ${isOverdue ? '<>' : '='} "notDue"`,
  );
  const all = `SELECT customer_id AS "customerId", ${BUCKET_SUMS} FROM (${amounts}) AS due GROUP BY customer_id`;
  return [`SELECT * FROM (${all}) AS owing WHERE ${conditions}`, values];
}

function cursorsFor(
  tenantId: string,
  { key, direction }: Order<AgingSortKey>,
  isConsolidated: boolean,
): { encode: (row: Row, view: Omit<Bookmark, 'position'>) => string; decode: (cursor: string) => Bookmark } {
  const isDefault = key === OLDEST_FIRST.key && direction === OLDEST_FIRST.direction;
  const name = isConsolidated ? 'ConsolidatedCustomerAging' : 'CustomerAging';
  const list = isDefault ? name : `${name}/${key}/${direction}`;
  const rateTypes = isConsolidated ? ['sortText'] : [];
  const sortTypes = SORT_VALUES[key] ? [key === 'NAME' ? 'sortText' : 'numeric'] : [];
  return {
    encode: ({ sortValue, customerId }, { lastMovementId, rates }) =>
      encodeCursor(list, tenantId, [
        ...(isConsolidated ? [rates.map(({ currency, rate }) => currency + rate).join()] : []),
        ...(sortValue === undefined ? [] : [encodeURIComponent(sortValue)]),
        lastMovementId ? `${customerId}:${lastMovementId}` : customerId,
      ]),
    decode(cursor) {
      const values = decodeCursor(list, tenantId, [...rateTypes, ...sortTypes, 'text'], cursor);
      const rates = isConsolidated ? parseRates(present(values.shift())) : [];
      const [customerId = '', lastMovementId] = present(values.pop()).split(':');
      return { position: [...values, customerId], lastMovementId, rates };
    },
  };
}

/** From "JPY160.5,USD1.1". */
function parseRates(text: string): RateOfDebts[] {
  return (text ? text.split(',') : []).map((each) => {
    if (!/^[A-Z]{3}(?=.*[1-9])[\d.]+$/.test(each)) throw new CursorError();
    return { currency: parseCurrency(each.slice(0, 3)), rate: parseDecimal(each.slice(3)) };
  });
}

/** The first page notes the last movement, and the others ignore all after it. */
async function lastMovementFor(transaction: Transaction, bookmark?: Bookmark): Promise<string | undefined> {
  if (!bookmark) {
    const sql = 'SELECT id FROM movements WHERE tenant_id = $1 ORDER BY id DESC LIMIT 1';
    return (await queryWithGenericPlan<{ id: string }>(transaction, sql, [transaction.tenantId]))[0]?.id;
  }
  const { lastMovementId } = bookmark;
  if (lastMovementId && !(await transaction.find(Movement, lastMovementId))) throw lostCursorError();
  return lastMovementId;
}
