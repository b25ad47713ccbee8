// Tax is owed in the tenant's currency, whichever currency a document is in.
import { present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { type Decimal, sum } from '../../platform/values/decimal';
import { type Money, money } from '../../platform/values/money';
import type { Books } from '../../platform/writer/books';
import { convert, inParts } from '../currencies/convert';
import { exchangeLines } from '../ledger/exchange';
import type { PostingLine } from '../ledger/post';
import type { StandardAccountOf } from '../ledger/standard-accounts';
import { TAX_PAYABLE } from './accounts';
import type { TaxAtRate } from './tax-categories';

/** A document's tax as it was posted in the tenant's currency. */
export interface ConvertedTax {
  currency: Currency;
  /** How much of the document's currency one unit of that one bought on the invoice's day. */
  rate: Decimal;
  taxes: TaxAtRate[];
}

/** A document's entries beside those of the control accounts, for `postMovements`. */
export interface OtherSide {
  otherSide: Record<string, bigint>;
  otherLines?: PostingLine[];
}

interface TaxedDocument {
  currency: Currency;
  tax: bigint;
  convertedTax: ConvertedTax | null;
}

/** The whole tax is rounded once, and so is the whole base. */
export function convertTaxes(taxes: TaxAtRate[], from: Currency, into: Currency, rate: Decimal): ConvertedTax {
  const atRate = (amount: bigint): bigint => convert(amount, from, into, rate);
  const [baseOf, amountOf] = [inParts(atRate), inParts(atRate)];
  return {
    currency: into,
    rate,
    taxes: taxes.map((tax) => ({
      ...tax,
      base: String(baseOf(BigInt(tax.base))),
      amount: String(amountOf(BigInt(tax.amount))),
    })),
  };
}

export function taxIn({ taxes }: { taxes: TaxAtRate[] }): bigint {
  return sum(taxes, ({ amount }) => BigInt(amount));
}

export function convertedAmount(converted: ConvertedTax): Money {
  return money(taxIn(converted), converted.currency);
}

/** For a document's events. Most have none, and so their events do not grow. */
export function convertedTaxSnapshot({ convertedTax }: Pick<TaxedDocument, 'convertedTax'>): object | null {
  return convertedTax && { convertedTax: { rate: convertedTax.rate, amount: convertedAmount(convertedTax) } };
}

/** A document's `saleEntries` as it posts them, with any converted tax in the place of its own. */
export function withTaxAsOwed(
  books: Books,
  side: 'credit' | 'debit',
  entries: Record<string, bigint>,
  { currency, tax, convertedTax }: TaxedDocument,
  exchangeAccount: StandardAccountOf | undefined,
): OtherSide {
  if (!convertedTax) return { otherSide: entries };
  const sign = side === 'debit' ? 1n : -1n;
  const owed = { accountCode: TAX_PAYABLE, currency: convertedTax.currency, amount: sign * taxIn(convertedTax) };
  const exchange = exchangeLines(present(exchangeAccount)(books).code, [owed, { currency, amount: -sign * tax }]);
  return { otherSide: { ...entries, [TAX_PAYABLE]: 0n }, otherLines: [owed, ...exchange] };
}
