import { fill, localeOf } from './locale';
import type { Printable } from './printable';

/** The sentence that gives a document's exchange rate, and its tax in the seller's currency. */
export function convertedTaxNote({ convertedTax, tax, currency, language }: Printable): string | null {
  if (!convertedTax) return null;
  const locale = localeOf(language);
  return fill(locale.words.convertedTax, {
    tax: locale.money(tax, currency),
    converted: locale.money(convertedTax.amount, convertedTax.currency),
    own: convertedTax.currency,
    rate: locale.quantity(convertedTax.rate),
    foreign: currency,
  });
}
