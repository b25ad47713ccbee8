// Reads the tax of a period's documents, added up in the report's currency.
import { plannedApart, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { getOrCreate } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { type Decimal, sum } from '../../platform/values/decimal';
import { TAX_CATEGORIES, type TaxCategory } from '../../platform/values/tax-category';
import { Tenant } from '../../platform/writer/tenant.entity';
import { inParts } from '../currencies/convert';
import { TAX_PAYABLE } from '../invoices/accounts';
import { Account } from '../ledger/account.entity';
import { CURRENCY_EXCHANGE } from '../ledger/chart';
import { currenciesInUse } from '../ledger/currencies-in-use';
import type { Period } from './period';
import type { Scope } from './scope';
import { loadTranslation } from './translation/load-translation';
import { readRateDays } from './translation/rate-days';
import { forEachChange } from './translation/translate-entries';
import { invoiceDay } from './translation/undone-sales';

export type TaxPeriod = Period & Scope;

export interface Buyer {
  vatId: string | null;
  country: string | null;
}

export interface BuyerFilter {
  category?: TaxCategory | null;
  country?: string | null;
}

export interface TaxRow {
  category: TaxCategory;
  percent: Decimal;
  kind: 'INVOICE' | 'CREDIT_NOTE' | 'CANCELLATION';
  base: bigint;
  tax: bigint;
}

/** What is owed in one currency, and takes one day's rate. It has no day if it is in the report's currency. */
interface Part {
  currency: Currency;
  on: Day | null;
  base: string;
  tax: string;
}

type Stored<Row> = Omit<Row, 'base' | 'tax'> & Pick<TaxRow, 'kind'> & { parts: Part[] };

export const KIND_COUNT = 3;

const OWED = `coalesce(converted_tax ->> 'currency', currency) AS currency, coalesce(converted_tax -> 'taxes', taxes) AS taxes`;

// An imported invoice has no place in the series, and its tax was declared by the system that it came from.
const DOCUMENT = plannedApart(`
  SELECT ${OWED} FROM credit_notes WHERE kind = 'CREDIT_NOTE' AND tenant_id = $1 AND id = document_id
  UNION ALL
  SELECT ${OWED} FROM invoices
  WHERE kind <> 'CREDIT_NOTE' AND tenant_id = $1 AND id = invoice_id AND series_number IS NOT NULL`);

const DOCUMENTS = plannedApart(`
  SELECT invoice_id, kind, document.*,
    CASE WHEN document.currency = $2 THEN NULL WHEN kind = 'INVOICE' THEN effective_on
      ELSE ${invoiceDay('movements.invoice_id')} END AS rate_day
  FROM movements, LATERAL ${DOCUMENT} AS document
  WHERE movements.currency = wanted AND tenant_id = $1 AND effective_on BETWEEN $3 AND $4
    AND kind IN ('INVOICE', 'CREDIT_NOTE', 'CANCELLATION') AND ($6 OR document.currency = $2)`);

const TAXES = `(
  SELECT invoice_id, kind, currency, rate_day, rate.percent, rate.base, rate.amount,
    coalesce(rate.category, CASE rate.percent WHEN 0 THEN 'ZERO_RATED' ELSE 'STANDARD' END) AS category
  FROM unnest($5::text[]) AS wanted, LATERAL ${DOCUMENTS} AS documents,
    jsonb_to_recordset(taxes) AS rate (category text, percent numeric, base numeric, amount numeric)
) AS taxes`;

const IN_ORDER = `percent, array_position(ARRAY['${Object.keys(TAX_CATEGORIES).join("', '")}'], category), kind DESC`;

function sumsBy(columns: string, source: string): string {
  return `
    SELECT ${columns}, json_agg(json_build_object('currency', currency, 'on', rate_day, 'base', base, 'tax', tax)) AS parts
    FROM (
      SELECT ${columns}, currency, rate_day, sum(base)::text AS base, sum(amount)::text AS tax
      FROM ${source} GROUP BY ${columns}, currency, rate_day
    ) AS parts GROUP BY ${columns}`;
}

const BY_RATE = `${sumsBy('category, percent, kind', TAXES)} ORDER BY ${IN_ORDER}`;

const BUYER = plannedApart(`
  SELECT buyer ->> 'vatId' AS "vatId", buyer #>> '{postalAddress,country}' AS country
  FROM invoices WHERE tenant_id = $1 AND id = invoice_id`);

const WITH_BUYERS = `${TAXES}, LATERAL ${BUYER} AS buyer
  WHERE category = coalesce($7, category) AND ($8::text IS NULL OR country = $8)`;

const BY_BUYER = `${sumsBy('country, "vatId", category, percent, kind', WITH_BUYERS)}
  ORDER BY country COLLATE "C", "vatId" COLLATE "C", ${IN_ORDER} LIMIT $9`;

export function taxRowsByRate(transaction: Transaction, period: TaxPeriod): Promise<TaxRow[]> {
  return read<TaxRow>(transaction, period, BY_RATE, []);
}

export function taxRowsByBuyer(
  transaction: Transaction,
  period: TaxPeriod,
  { category, country }: BuyerFilter,
  limit: number,
): Promise<(Buyer & TaxRow)[]> {
  return read<Buyer & TaxRow>(transaction, period, BY_BUYER, [category, country, limit]);
}

async function read<Row extends TaxRow>(
  transaction: Transaction,
  period: TaxPeriod,
  sql: string,
  more: unknown[],
): Promise<Row[]> {
  const { currency, from, through, isConsolidated } = period;
  const searched = await currenciesToSearch(transaction, period);
  const values = [transaction.tenantId, currency, from, through, searched, isConsolidated, ...more];
  const rows = await queryWithGenericPlan<Stored<Row>>(transaction, sql, values);
  const { baseOf, taxOf } = await loadPartValues(transaction, period, rows);
  return rows.map(({ parts, ...row }) => {
    const sign = row.kind === 'INVOICE' ? 1n : -1n;
    return { ...row, base: sum(parts, baseOf), tax: sum(parts, (part) => taxOf(part, sign)) } as unknown as Row;
  });
}

/** A document in any currency may owe its tax in the tenant's, but only through the exchange account. */
async function currenciesToSearch(transaction: Transaction, { currency, isConsolidated }: Scope): Promise<Currency[]> {
  if (!isConsolidated) {
    const [tenant, [exchange]] = await Promise.all([
      transaction.getOwn(Tenant),
      transaction.findAll(Account, 'role', [CURRENCY_EXCHANGE.role]),
    ]);
    if (!exchange || currency !== tenant.currency) return [currency];
  }
  return currenciesInUse(transaction, currency);
}

/**
 * The consolidated `tax-payable` rounds all that takes one day's rate together, earlier periods' entries included. The
 * parts' tax is translated as further steps of that same total, so the report ties to it. Ask for each part once.
 */
async function loadPartValues(
  transaction: Transaction,
  period: Period,
  rows: { parts: Part[] }[],
): Promise<{ baseOf: (part: Part) => bigint; taxOf: (part: Part, sign: bigint) => bigint }> {
  const foreign = rows.flatMap(({ parts }) => parts.flatMap(({ on, ...part }) => (on ? { ...part, on } : [])));
  const currencies = [...new Set(foreign.flatMap(({ currency, tax }) => (tax === '0' ? [] : currency)))];
  const translate = await loadTranslation(transaction, period.currency, foreign);
  const query = { codes: [TAX_PAYABLE], currencies, spans: [period], closing: [] };
  const totalsBefore = new Map<string, bigint>();
  for (const account of await readRateDays(transaction, query)) {
    forEachChange(account, period, (rateDay, before) => totalsBefore.set(account.currency + rateDay, before));
  }

  const steps = new Map<string, (tax: bigint) => bigint>();
  return {
    baseOf: ({ currency, on, base }) => (on ? translate(BigInt(base), currency, on) : BigInt(base)),
    taxOf({ currency, on, tax }, sign) {
      if (!on || tax === '0') return BigInt(tax);
      const owedBefore = -(totalsBefore.get(currency + on) ?? 0n);
      const step = getOrCreate(steps, currency + on, () =>
        inParts((owed) => translate(owed, currency, on), owedBefore),
      );
      return sign * step(sign * BigInt(tax));
    },
  };
}
