import { CURRENCIES, type Currency } from '../../platform/values/currency';

const DOLLARS = 'USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP BBD BMD BSD BZD FJD GYD JMD KYD NAD TTD XCD';
const SIGNS = {
  '€': 'EUR',
  euro: 'EUR',
  euros: 'EUR',
  '£': 'GBP',
  $: DOLLARS,
  us$: 'USD',
  ca$: 'CAD',
  c$: 'CAD',
  a$: 'AUD',
  au$: 'AUD',
  nz$: 'NZD',
  s$: 'SGD',
  hk$: 'HKD',
  mx$: 'MXN',
  r$: 'BRL',
  '¥': 'JPY CNY',
  円: 'JPY',
  '₹': 'INR',
  '₩': 'KRW',
  '₪': 'ILS',
  '₺': 'TRY',
  '₽': 'RUB',
  '₴': 'UAH',
  '₱': 'PHP',
  '₦': 'NGN',
  '฿': 'THB',
  kr: 'SEK NOK DKK ISK',
  fr: 'CHF',
  sfr: 'CHF',
  zł: 'PLN',
  kč: 'CZK',
  ft: 'HUF',
  lei: 'RON MDL',
};

const MARKS = new Map<string, readonly Currency[]>([
  ...CURRENCIES.map((code): [string, Currency[]] => [code.toLowerCase(), [code]]),
  ...Object.entries(SIGNS).map(([sign, codes]): [string, Currency[]] => [sign, codes.split(' ') as Currency[]]),
]);

/** The currencies that a code or sign can stand for, if it is one. */
export function currenciesMarked(mark: string): readonly Currency[] | undefined {
  return MARKS.get(mark.toLowerCase());
}
