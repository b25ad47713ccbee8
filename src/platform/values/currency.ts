import { BadInputError, quote } from './errors';

/** An upper-case ISO 4217 code. */
export type Currency = string & { readonly brand: 'Currency' };

// ISO 4217 by minor unit. `Intl` is no substitute: it follows everyday use, and gives IQD 0 decimals instead of 3.
// Withdrawn codes stay, because books kept in them must still open.
const CODES_BY_DECIMALS = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF',
  2: `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF CHE CHF
      CHW CNY COP COU CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HTG HUF
      IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN
      MXV MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS
      SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST XAD XCD XCG YER ZAR ZMW
      ZWG`,
  3: 'BHD IQD JOD KWD LYD OMR TND',
  4: 'CLF UYW',
};

const DECIMALS = new Map(
  Object.entries(CODES_BY_DECIMALS).flatMap(([decimals, codes]) =>
    codes.split(/\s+/).map((code): [string, number] => [code, Number(decimals)]),
  ),
);

export const CURRENCIES = [...DECIMALS.keys()].sort() as Currency[];

export function isCurrency(code: string): code is Currency {
  return DECIMALS.has(code);
}

export function parseCurrency(text: string): Currency {
  const code = text.trim().toUpperCase();
  if (!isCurrency(code)) {
    throw new BadInputError(`${quote(text)} is not an ISO 4217 currency code, such as "USD".`);
  }
  return code;
}

export function decimalsOf(currency: Currency): number {
  const decimals = DECIMALS.get(currency);
  if (decimals === undefined) throw new Error(`Unknown currency ${currency}`);
  return decimals;
}
