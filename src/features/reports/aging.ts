import type { Statement } from '../../platform/database/paired';
import { isLaterId, plannedApart, queryWithGenericPlan, unindexedText } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Decimal } from '../../platform/values/decimal';
import { fractionOf } from '../currencies/convert';
import { loadRates } from '../currencies/load-rates';
import { netDebits } from '../ledger/balances';
import { RECEIVABLE } from '../ledger/chart';
import { currenciesInUse } from '../ledger/currencies-in-use';
import type { DayScope } from './scope';

export const BUCKETS = ['notDue', 'days1To30', 'days31To60', 'days61To90', 'over90Days', 'total'] as const;

export type Bucket = (typeof BUCKETS)[number];

/** Minor units, as digits because a sum can outgrow 64 bits. */
export type Aging = Record<Bucket, string> & { currency: Currency };

/** A currency other than the tenant's in which something was due, and its rate on the report's day. */
export interface RateOfDebts {
  currency: Currency;
  rate: Decimal;
}

/** The books as a report sees them. */
export interface AgingView extends DayScope {
  /** Whatever was posted after it is left out. */
  lastMovementId?: string;
  rates: RateOfDebts[];
}

const undone = (movements: string): string => `
  SELECT customer_id, $4::date - (SELECT due_on FROM invoices WHERE tenant_id = $1 AND id = invoice_id), -sum(due_change)
  FROM ${movements} GROUP BY customer_id, invoice_id HAVING sum(due_change) <> 0`;

// Ids are in commit order.
const changesSince = (currency: string): string =>
  undone(`movements WHERE tenant_id = $1 AND ${isLaterId('id', '$5')}
    AND ${unindexedText('currency')} = coalesce(${currency}, currency) AND (effective_on > $3) IS NOT TRUE`);

// What is due now, less what has moved since the day or the first page: invoices paid by then are never read.
const amountsDueIn = (currency: string): string => `
  SELECT customer_id, $4::date - due_on AS days_late, amount_due::numeric AS amount FROM invoice_summaries
  WHERE tenant_id = $1 AND currency = ${currency} AND amount_due > 0
  UNION ALL ${undone(`movements WHERE currency = ${currency} AND tenant_id = $1 AND effective_on > $3`)}
  UNION ALL ${changesSince(currency)}`;

/** The first day of each band but the first. */
const BAND = 'width_bucket(days_late, ARRAY[1, 31, 61, 91])';

export const BUCKET_SUMS = `
  coalesce(sum(amount) FILTER (WHERE days_late <= 0), 0) AS "notDue",
  coalesce(sum(amount) FILTER (WHERE days_late BETWEEN 1 AND 30), 0) AS "days1To30",
  coalesce(sum(amount) FILTER (WHERE days_late BETWEEN 31 AND 60), 0) AS "days31To60",
  coalesce(sum(amount) FILTER (WHERE days_late BETWEEN 61 AND 90), 0) AS "days61To90",
  coalesce(sum(amount) FILTER (WHERE days_late > 90), 0) AS "over90Days",
  coalesce(sum(amount), 0) AS total`;

/**
 * A currency's running sum is rounded, as `convert` would, and each figure is its step. So the customers add up to
 * the bands, and the bands to `accounts-receivable`, whose balance is rounded once.
 */
function translatedAmounts(customer: string): string {
  const rounded = (amount: string): string => `div(2 * (${amount}) * numerator + denominator, 2 * denominator)`;
  const inSteps = plannedApart(`
    SELECT customer_id, min(days_late) AS days_late, sum(amount) AS amount,
      sum(sum(amount)) OVER (ORDER BY band, customer_id ROWS UNBOUNDED PRECEDING) AS so_far
    FROM (SELECT ${customer} AS customer_id, days_late, ${BAND} AS band, amount FROM (${amountsDueIn('code')}) AS due) AS due
    GROUP BY band, customer_id`);
  return `
    SELECT customer_id, days_late, ${rounded('so_far')} - ${rounded('so_far - amount')}
    FROM unnest($6::text[], $7::numeric[], $8::numeric[]) AS rate (code, numerator, denominator), LATERAL ${inSteps} AS due`;
}

/** Rows of `customer_id`, `days_late` and `amount`. Unless `isByCustomer`, only their sums are of use. */
export function amountsDue({ tenantId }: Transaction, view: AgingView, isByCustomer: boolean): Statement {
  const { currency, asOf, day, lastMovementId, rates } = view;
  const values = [tenantId, currency, asOf, day, lastMovementId];
  if (rates.length === 0) return [amountsDueIn('$2'), values];
  const fractions = rates.map((each) => fractionOf(each.currency, currency, each.rate));
  return [
    `${amountsDueIn('$2')} UNION ALL ${translatedAmounts(isByCustomer ? 'customer_id' : 'NULL::text')}`,
    [...values, pluck(rates, 'currency'), pluck(fractions, 'numerator'), pluck(fractions, 'denominator')],
  ];
}

export async function aging(transaction: Transaction, scope: DayScope): Promise<Aging> {
  const [sql, values] = amountsDue(transaction, { ...scope, rates: await ratesOfDebts(transaction, scope) }, false);
  const [buckets] = await queryWithGenericPlan<Record<Bucket, string>>(
    transaction,
    `SELECT ${BUCKET_SUMS} FROM (${sql}) AS due`,
    values,
  );
  return { ...present(buckets), currency: scope.currency };
}

export async function ratesOfDebts(transaction: Transaction, scope: DayScope): Promise<RateOfDebts[]> {
  if (!scope.isConsolidated) return [];
  const { day } = scope;
  const [, ...others] = await currenciesInUse(transaction, scope.currency);
  const wanted = others.map((currency) => ({ currency, on: day, asOf: day, accountCode: RECEIVABLE }));
  const [owed, rates] = await Promise.all([netDebits(transaction, wanted), loadRates(transaction, wanted)]);
  return others
    .filter((_, index) => owed[index] !== 0n)
    .map((currency) => ({ currency, rate: rates.require(currency, day) }));
}

/** Whether a posting or a rate has changed the report since this view of it. */
export async function hasChanged(transaction: Transaction, view: AgingView): Promise<boolean> {
  const { currency, isConsolidated, asOf, day, lastMovementId } = view;
  const values = [transaction.tenantId, isConsolidated ? null : currency, asOf, day, lastMovementId];
  const wanted = view.rates.map((each) => ({ ...each, on: day }));
  const [postings, rates] = await Promise.all([
    queryWithGenericPlan(transaction, `${changesSince('$2')} LIMIT 1`, values),
    loadRates(transaction, wanted),
  ]);
  return postings.length > 0 || wanted.some((each) => rates.find(each.currency, day)?.rate !== each.rate);
}
