import { decodeCursor, encodeCursor } from '../database/cursor';
import { queryWithGenericPlan } from '../database/planner';
import type { Page, PageRequest } from '../database/paging';
import type { Transaction } from '../database/transaction';
import { present } from '../values/collections';
import type { Currency } from '../values/currency';
import type { Day } from '../values/dates';

export interface AgingQuery {
  currency: Currency;
  /** Left out: every movement, aged as of today. */
  asOf?: Day | null;
  today: Day;
}

type Bucket = 'notDue' | 'days1To30' | 'days31To60' | 'days61To90' | 'over90Days' | 'total';

/** Minor units, as digits because a sum can outgrow 64 bits. */
export type Aging = Record<Bucket, string> & { currency: Currency };

export interface CustomerAging {
  customerId: string;
  aging: Aging;
}

// What is due now, less what has moved since the day: invoices that were paid by then are never read.
const AMOUNTS_DUE = `
  SELECT customer_id, $4::date - due_on AS days_late, amount_due::numeric AS amount FROM invoices
  WHERE tenant_id = $1 AND currency = $2 AND amount_due > 0
  UNION ALL
  SELECT customer_id, $4::date - (SELECT due_on FROM invoices WHERE tenant_id = $1 AND id = invoice_id), -sum(due_change)
  FROM movements
  WHERE currency = $2 AND tenant_id = $1 AND effective_on > $3
  GROUP BY customer_id, invoice_id HAVING sum(due_change) <> 0`;

const BUCKETS = `
  coalesce(sum(amount) FILTER (WHERE days_late <= 0), 0) AS "notDue",
  coalesce(sum(amount) FILTER (WHERE days_late BETWEEN 1 AND 30), 0) AS "days1To30",
  coalesce(sum(amount) FILTER (WHERE days_late BETWEEN 31 AND 60), 0) AS "days31To60",
  coalesce(sum(amount) FILTER (WHERE days_late BETWEEN 61 AND 90), 0) AS "days61To90",
  coalesce(sum(amount) FILTER (WHERE days_late > 90), 0) AS "over90Days",
  coalesce(sum(amount), 0) AS total`;

export async function aging(transaction: Transaction, { currency, asOf, today }: AgingQuery): Promise<Aging> {
  const [buckets] = await queryWithGenericPlan<Record<Bucket, string>>(
    transaction,
    `SELECT ${BUCKETS} FROM (${AMOUNTS_DUE}) AS due`,
    [transaction.tenantId, currency, asOf, asOf ?? today],
  );
  return { ...present(buckets), currency };
}

const LIST = 'CustomerAging';

/** The customers who owed something on the day, oldest customer first. */
export async function agingByCustomer(
  transaction: Transaction,
  { currency, asOf, today }: AgingQuery,
  { first, after }: PageRequest,
): Promise<Page<CustomerAging>> {
  const { tenantId } = transaction;
  const [lastCustomerId] = typeof after === 'string' ? decodeCursor(LIST, tenantId, ['text'], after) : [''];
  const rows = await queryWithGenericPlan<Record<Bucket | 'customerId', string>>(
    transaction,
    `SELECT customer_id AS "customerId", ${BUCKETS} FROM (${AMOUNTS_DUE}) AS due
     WHERE customer_id > $5 GROUP BY customer_id HAVING sum(amount) <> 0 ORDER BY customer_id LIMIT $6`,
    [tenantId, currency, asOf, asOf ?? today, lastCustomerId, first + 1],
  );

  const edges = rows.slice(0, first).map(({ customerId, ...buckets }) => ({
    cursor: encodeCursor(LIST, tenantId, [customerId]),
    node: { customerId, aging: { ...buckets, currency } },
  }));
  return {
    edges,
    nodes: edges.map(({ node }) => node),
    pageInfo: {
      hasNextPage: rows.length > first,
      hasPreviousPage: Boolean(after),
      startCursor: edges[0]?.cursor,
      endCursor: edges.at(-1)?.cursor,
    },
  };
}
