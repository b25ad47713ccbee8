import { type Currency, decimalsOf, parseCurrency } from '../../../../platform/values/currency';
import { type Day, parseDay } from '../../../../platform/values/dates';
import { abs, decimalPlaces, divideRounded, parseDecimal, scale } from '../../../../platform/values/decimal';
import { BadInputError, quote } from '../../../../platform/values/errors';
import { withinLimit } from '../../../../platform/values/money';
import { type StatementBalance, type StatementLine, statementLine } from '../statement';
import { cleanText, readAmount, referenceOrNull, textOrNull } from '../values';

/** The values in a statement or a transaction, by their tags: `TRNAMT`, or `LEDGERBAL/BALAMT` within a group. */
export type Values = Map<string, string>;

export function readTransaction(values: Values, currency: Currency): StatementLine {
  if (values.has('CORRECTFITID')) {
    throw new BadInputError('This corrects an earlier transaction (CORRECTFITID). Download the period again.');
  }
  const counterparty = textOrNull(values.get('EXTDNAME') ?? values.get('NAME'));
  const valueDate = values.get('DTAVAIL');
  return statementLine({
    bookedOn: readDay(required(values, 'DTPOSTED')),
    valueOn: valueDate && !valueDate.startsWith('0000') ? readDay(valueDate) : null,
    ...amountOf(values, currency),
    bankReference: referenceOrNull(values.get('FITID')),
    counterparty,
    counterpartyAccount: textOrNull(values.get('BANKACCTTO/ACCTID') ?? values.get('CCACCTTO/ACCTID')),
    text: cleanText(values.get('MEMO') ?? counterparty ?? values.get('CHECKNUM')),
  });
}

/** Under CURRENCY the amount is still to be converted. Under ORIGCURRENCY it has been. */
function amountOf(values: Values, currency: Currency): Pick<StatementLine, 'amount' | 'instructed'> {
  const own = parseCurrency(values.get('CURRENCY/CURSYM') ?? currency);
  const amount = readAmount(plainNumber(required(values, 'TRNAMT')), own);
  if (own === currency) return { amount, instructed: null };

  const rate = parseDecimal(required(values, 'CURRENCY/CURRATE').replace(',', '.'));
  const places = decimalPlaces(rate);
  if (scale(rate, places) <= 0n) throw new BadInputError('The rate (CURRATE) must be above zero.');
  const converted = divideRounded(
    amount * scale(rate, places + decimalsOf(currency)),
    10n ** BigInt(places + decimalsOf(own)),
  );
  return { amount: withinLimit(converted, currency, []), instructed: { amount: abs(amount), currency: own } };
}

/** The balance is often that of the download. Then it includes later lines, and does not close these. */
export function closingBalanceOf(values: Values, lines: StatementLine[], currency: Currency): StatementBalance | null {
  const [amount, asOf, end] = ['LEDGERBAL/BALAMT', 'LEDGERBAL/DTASOF', 'DTEND'].map((name) => values.get(name));
  if (!amount || !asOf || !end || asOf.startsWith('0000') || end.startsWith('0000')) return null;
  const day = readDay(asOf);
  if (day > readDay(end) || lines.some(({ bookedOn }) => bookedOn > day)) return null;
  return { day, amount: readAmount(plainNumber(amount), currency) };
}

function required(values: Values, name: string): string {
  const value = values.get(name);
  if (!value) throw new BadInputError(`The transaction has no ${name}.`);
  return value;
}

/** The day as the bank wrote it, whatever time and zone follow. */
function readDay(text: string): Day {
  const [, year, month, day] = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(text) ?? [];
  if (!year || !month || !day) throw new BadInputError(`${quote(text)} is not a date, such as 20260131.`);
  return parseDay(`${year}-${month}-${day}`);
}

/** OFX has no thousands separator, yet some banks write one. It is beyond doubt where decimals follow. */
function plainNumber(text: string): string {
  const [, separator] = /^[+-]?\d{1,3}([., ])\d{3}(?:\1\d{3}){0,5}(?!\1)[.,]\d+$/.exec(text) ?? [];
  return separator ? text.replaceAll(separator, '') : text;
}
