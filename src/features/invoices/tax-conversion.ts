import type { Transaction } from '../../platform/database/transaction';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { withinLimit } from '../../platform/values/money';
import type { OpenedBooks } from '../../platform/writer/operation';
import { hasRates, loadRates } from '../currencies/load-rates';
import type { Rates } from '../currencies/rates';
import { CURRENCY_EXCHANGE } from '../ledger/chart';
import { loadStandardAccount, type StandardAccountOf } from '../ledger/standard-accounts';
import { type ConvertedTax, convertTaxes, taxIn } from './converted-tax';
import type { Invoice } from './invoice.entity';

/** What it takes to convert the tax of a batch's drafts. */
export interface TaxConversion {
  into: Currency;
  rates: Rates;
  exchangeAccount: StandardAccountOf;
}

/** Undefined if the tenant has no rates. It reads nothing unless a draft is in another currency than the tenant's. */
export async function loadTaxConversion(
  transaction: Transaction,
  { tenant, today }: OpenedBooks,
  drafts: { currency?: Currency | null; issuedOn?: Day }[],
): Promise<TaxConversion | undefined> {
  const foreign = drafts.flatMap(({ currency, issuedOn = today }) =>
    currency && currency !== tenant.currency ? { currency, on: issuedOn } : [],
  );
  if (foreign.length === 0) return undefined;
  const [isUsed, rates] = await Promise.all([hasRates(transaction), loadRates(transaction, foreign)]);
  if (!isUsed) return undefined;
  return { into: tenant.currency, rates, exchangeAccount: await loadStandardAccount(transaction, CURRENCY_EXCHANGE) };
}

/** Null if there is nothing to convert. It refuses if a rate is needed and none applies. */
export function convertTaxOf(
  { currency, taxes }: Pick<Invoice, 'currency' | 'taxes'>,
  issuedOn: Day,
  conversion: TaxConversion | undefined,
): ConvertedTax | null {
  if (!conversion || currency === conversion.into || taxes.every(({ amount }) => amount === '0')) return null;
  const { into, rates } = conversion;
  const converted = convertTaxes(taxes, currency, into, rates.require(currency, issuedOn, ['issuedOn']));
  withinLimit(taxIn(converted), into, ['issuedOn']);
  return converted;
}
