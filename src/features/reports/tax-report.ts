import type { Transaction } from '../../platform/database/transaction';
import { groupBy, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { type Decimal, sum } from '../../platform/values/decimal';
import { BadInputError } from '../../platform/values/errors';
import type { TaxCategory } from '../../platform/values/tax-category';
import {
  type Buyer,
  type BuyerFilter,
  KIND_COUNT,
  type TaxPeriod,
  type TaxRow,
  taxRowsByBuyer,
  taxRowsByRate,
} from './tax-rows';

export interface TaxedAmount {
  currency: Currency;
  base: bigint;
  tax: bigint;
}

/** net = invoiced − credited − cancelled. */
export type TaxFigures = Record<'invoiced' | 'credited' | 'cancelled' | 'net', TaxedAmount>;

export interface TaxReportRate extends TaxFigures {
  category: TaxCategory;
  percent: Decimal;
}

export interface TaxReport {
  period: TaxPeriod;
  rates: TaxReportRate[];
  total: TaxFigures;
}

export const MAX_BUYER_ROWS = 10_000;

/** Each invoice, credit note and cancellation counts on the day and in the currency of its entry in `tax-payable`. */
export async function taxReport(transaction: Transaction, period: TaxPeriod): Promise<TaxReport> {
  const { currency } = period;
  const rows = await taxRowsByRate(transaction, period);
  const rates = groupBy(rows, ({ category, percent }) => `${category} ${percent}`);
  return {
    period,
    rates: [...rates.values()].map((group) => rateOf(group, currency)),
    total: figuresOf(rows, currency),
  };
}

/** The report's rates for each VAT id and country, as the invoices froze them. */
export async function taxByBuyer(
  transaction: Transaction,
  period: TaxPeriod,
  filter: BuyerFilter,
): Promise<(Buyer & TaxReportRate)[]> {
  const rows = await taxRowsByBuyer(transaction, period, filter, KIND_COUNT * MAX_BUYER_ROWS + 1);
  const groups = groupBy(rows, (row) => [row.vatId, row.country, row.category, row.percent].join());
  if (groups.size > MAX_BUYER_ROWS) {
    throw new BadInputError(
      `There would be more than ${MAX_BUYER_ROWS} rows. Ask for one category or country, or a shorter period.`,
    );
  }
  return [...groups.values()].map((group) => {
    const { vatId, country } = present(group[0]);
    return { vatId, country, ...rateOf(group, period.currency) };
  });
}

function rateOf(rows: TaxRow[], currency: Currency): TaxReportRate {
  const { category, percent } = present(rows[0]);
  return { category, percent, ...figuresOf(rows, currency) };
}

function figuresOf(rows: TaxRow[], currency: Currency): TaxFigures {
  const add = (signs: Partial<Record<TaxRow['kind'], bigint>>): TaxedAmount => ({
    currency,
    base: sum(rows, ({ kind, base }) => (signs[kind] ?? 0n) * base),
    tax: sum(rows, ({ kind, tax }) => (signs[kind] ?? 0n) * tax),
  });
  return {
    invoiced: add({ INVOICE: 1n }),
    credited: add({ CREDIT_NOTE: 1n }),
    cancelled: add({ CANCELLATION: 1n }),
    net: add({ INVOICE: 1n, CREDIT_NOTE: -1n, CANCELLATION: -1n }),
  };
}
