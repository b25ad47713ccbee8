import { indexBy } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import { type ConvertedTax, convertTaxes, taxIn } from '../invoices/converted-tax';
import type { Invoice } from '../invoices/invoice.entity';
import { type TaxAtRate, taxedAs, taxKey } from '../invoices/tax-categories';
import type { CreditNote } from './credit-note.entity';

/**
 * What a note takes back of the tax that its invoice converted, at the invoice's rate. The note that leaves no tax takes
 * what remains, and so does one that rounding would take past it.
 */
export function convertCredit(invoice: Invoice, earlierNotes: CreditNote[], taxes: TaxAtRate[]): ConvertedTax | null {
  const { convertedTax: posted } = invoice;
  if (!posted) return null;
  const converted = convertTaxes(taxes, invoice.currency, posted.currency, posted.rate);
  const remaining = less(
    posted.taxes,
    earlierNotes.flatMap((note) => note.convertedTax?.taxes ?? []),
  );
  const uncredited = less(invoice.taxes, [...earlierNotes.flatMap((note) => note.taxes), ...taxes]);

  const leavesNoTax = uncredited.every(({ amount }) => amount === '0');
  const isLast = leavesNoTax && uncredited.every(({ base }) => base === '0');
  const overshoots = taxIn({ taxes: uncredited }) > 0n && taxIn(converted) > taxIn({ taxes: remaining });
  const own = indexBy(converted.taxes, keyOf);
  const taken = remaining.map((rest) => {
    const { base = '0', amount = '0' } = own.get(keyOf(rest)) ?? {};
    return { ...rest, base: isLast ? rest.base : base, amount: leavesNoTax || overshoots ? rest.amount : amount };
  });
  return { ...converted, taxes: taken.filter(({ base, amount }) => base !== '0' || amount !== '0') };
}

function less(whole: TaxAtRate[], parts: TaxAtRate[]): TaxAtRate[] {
  return whole.map((tax) => {
    const alike = parts.filter((part) => keyOf(part) === keyOf(tax));
    const rest = (name: 'base' | 'amount'): string =>
      String(BigInt(tax[name]) - sum(alike, (part) => BigInt(part[name])));
    return { ...tax, base: rest('base'), amount: rest('amount') };
  });
}

function keyOf(tax: TaxAtRate): string {
  return taxKey(taxedAs(tax));
}
