import { groupBy } from '../../platform/values/collections';
import { type Decimal, MAX_PLACES, scale, sum, ZERO } from '../../platform/values/decimal';
import { TAX_CATEGORIES, type TaxCategory } from '../../platform/values/tax-category';

/** The categories that need a reason. Only these are stored: the other two follow from the rate. */
export type Exemption = Exclude<TaxCategory, 'STANDARD' | 'ZERO_RATED'>;

/** How a line is taxed. */
export interface Taxed {
  taxCategory: Exemption | null;
  taxPercent: Decimal;
}

/** The tax in one category at one rate. Amounts are minor units, as digits because JSON has no bigint. */
export interface TaxAtRate {
  category?: Exemption;
  percent: Decimal;
  /** The nets of its lines, and its share of the platform fee. */
  base: string;
  amount: string;
}

const IN_ORDER = Object.keys(TAX_CATEGORIES);

export function exemptionOf(category: TaxCategory | null | undefined): Exemption | null {
  return !category || category === 'STANDARD' || category === 'ZERO_RATED' ? null : category;
}

export function categoryOfLine({ taxCategory, taxPercent }: Taxed): TaxCategory {
  return taxCategory ?? (taxPercent === ZERO ? 'ZERO_RATED' : 'STANDARD');
}

export function categoryOfTax(tax: Pick<TaxAtRate, 'category' | 'percent'>): TaxCategory {
  return categoryOfLine(taxedAs(tax));
}

export function taxedAs({ category, percent }: Pick<TaxAtRate, 'category' | 'percent'>): Taxed {
  return { taxCategory: category ?? null, taxPercent: percent };
}

/** Equal for lines that are taxed alike. An exemption is always at 0%. */
export function taxKey({ taxCategory, taxPercent }: Taxed): string {
  return taxCategory ?? taxPercent;
}

/** Lowest rate first, and at 0% in the order of the categories. */
function byTax(left: Taxed, right: Taxed): number {
  const difference = scale(left.taxPercent, MAX_PLACES) - scale(right.taxPercent, MAX_PLACES);
  return Number(difference) || IN_ORDER.indexOf(categoryOfLine(left)) - IN_ORDER.indexOf(categoryOfLine(right));
}

/** The lines of each category and rate, with the first of them to stand for it. */
export function groupByTax<Line extends Taxed>(lines: readonly Line[]): [Line, ...Line[]][] {
  const groups = [...groupBy(lines, taxKey).values()] as [Line, ...Line[]][];
  return groups.sort(([left], [right]) => byTax(left, right));
}

/** This category and rate's share of a document's platform fee, without tax. */
export function feeAt(tax: TaxAtRate, lines: readonly (Taxed & { net: bigint })[]): bigint {
  const key = taxKey(taxedAs(tax));
  return BigInt(tax.base) - sum(lines, (line) => (taxKey(line) === key ? line.net : 0n));
}
