import fc from 'fast-check';
import { add, formatDecimal, formatMoney, least, subtract } from '../../web/src/values/money';
import { readNumber, toTyped } from '../../web/src/values/typed-number';

const LOCALES = ['en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE', 'pt-BR', 'ja-JP', 'ar-EG', 'fa-IR'];
const usd = (amount: string) => ({ amount, currency: 'USD' });

describe('reading a typed amount', () => {
  test.each([
    ['1,234.50', '1234.50'],
    ['1.234,50', '1234.50'],
    ['1 234,50', '1234.50'],
    ['1\u202f234,50', '1234.50'],
    ['1’234.50', '1234.50'],
    ['12,34,567.89', '1234567.89'],
    ['1.234.567', '1234567'],
    ['1,234,567', '1234567'],
    ['12,5', '12.5'],
    ['0,125', '0.125'],
    ['.5', '0.5'],
    ['$.50', '0.50'],
    ['12.', '12'],
    ['007', '7'],
    ['  $1,234.50 ', '1234.50'],
    ['1234.50 usd', '1234.50'],
    ['-$5.00', '-5.00'],
    ['\u22125', '-5'],
    ['(5.00)', '-5.00'],
    ['１２３４．５０', '1234.50'],
    ['١٬٢٣٤٫٥٠', '1234.50'],
    ['9,007,199,254,740,993.01', '9007199254740993.01'],
  ])('%j is %s, whatever the locale', (typed, value) => {
    for (const locale of LOCALES)
      expect(readNumber(typed, { currency: 'USD', locale })).toEqual({ kind: 'number', value });
  });

  test.each([
    '',
    'ten',
    '1e3',
    '1,23,4',
    '12,34.5',
    '1.2.3',
    '1,234.5.6',
    '1 2',
    '12$50',
    '€100',
    '--5',
    '5-',
    '.',
    '10²',
    '1½',
  ])('%j is refused', (typed) =>
    expect(readNumber(typed, { currency: 'USD', locale: 'en-US' }).kind).toBe('unreadable'),
  );

  test.each([
    ['1,234', 'en-US', 'USD', '1234'],
    ['1.234', 'de-DE', 'EUR', '1234'],
    ['1,935', 'ja-JP', 'JPY', '1935'],
    ['1.234', 'en-US', 'KWD', '1.234'],
    ['1234,567', 'de-DE', 'KWD', '1234.567'],
  ])('%s in %s and %s is %s, since habit and currency agree', (typed, locale, currency, value) => {
    expect(readNumber(typed, { currency, locale })).toEqual({ kind: 'number', value });
  });

  test.each([
    ['1.234', 'en-US', 'USD'],
    ['1,234', 'de-DE', 'EUR'],
    ['1.234', 'fr-FR', 'EUR'],
    ['1,234', 'en-US', 'KWD'],
  ])('%s in %s and %s is questioned', (typed, locale, currency) => {
    expect(readNumber(typed, { currency, locale })).toEqual({
      kind: 'ambiguous',
      asThousands: '1234',
      asFraction: '1.234',
    });
  });

  test.each([
    ['1500,000', 'en-US'],
    ['1500.000', 'de-DE'],
  ])('%s in %s is questioned, since it may only lack a thousands mark', (typed, locale) => {
    expect(readNumber(typed, { currency: 'USD', locale })).toEqual({
      kind: 'ambiguous',
      asThousands: '1500000',
      asFraction: '1500.000',
    });
  });

  test.each([
    ['Rs.500', 'PKR'],
    ['kr.100', 'DKK'],
  ])('the point in %s is not taken for a decimal mark', (typed, currency) => {
    expect(readNumber(typed, { currency, locale: 'en-US' }).kind).toBe('unreadable');
  });

  test.each(['9.975', '9,975 %'])('the percentage %s has no thousands', (typed) => {
    expect(readNumber(typed, { isPercent: true, locale: 'en-US' })).toEqual({ kind: 'number', value: '9.975' });
  });
});

describe('showing an amount', () => {
  test.each([
    ['1796.55', 'USD', 'en-US', '$1,796.55'],
    ['1796.55', 'EUR', 'de-DE', '1.796,55\u00a0€'],
    ['1935', 'JPY', 'en-US', '¥1,935'],
    ['1.234', 'IQD', 'en-US', 'IQD\u00a01.234'],
    ['-0.05', 'USD', 'en-US', '-$0.05'],
    ['0.00012345', 'USD', 'en-US', '$0.00012345'],
    ['9007199254740993.01', 'USD', 'en-US', '$9,007,199,254,740,993.01'],
  ])('%s %s in %s', (amount, currency, locale, text) => expect(formatMoney({ amount, currency }, locale)).toBe(text));

  test('a quantity keeps all its decimals', () => expect(formatDecimal('1234.56789', 'de-DE')).toBe('1.234,56789'));
});

test('whatever is shown, or filled into a field, reads back as the same amount', () => {
  const cents = fc.bigInt(-(10n ** 18n), 10n ** 18n);
  fc.assert(
    fc.property(cents, fc.constantFrom(...LOCALES), (units, locale) => {
      const digits = String(units < 0n ? -units : units).padStart(3, '0');
      const value = `${units < 0n ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
      const style = { currency: 'EUR', locale };
      expect(readNumber(formatMoney({ amount: value, currency: 'EUR' }, locale), style)).toEqual({
        kind: 'number',
        value,
      });
      expect(readNumber(toTyped(value, style), style)).toEqual({ kind: 'number', value });
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(toTyped('1.125', { currency: 'EUR', locale: 'de-DE' })).toBe('1,1250');
});

test('arithmetic is exact', () => {
  expect(add(usd('0.1'), usd('0.20'))).toEqual(usd('0.30'));
  expect(subtract(usd('9007199254740993.00'), usd('9007199254740993.01'))).toEqual(usd('-0.01'));
  expect(least(usd('9.00'), usd('10.00'))).toEqual(usd('9.00'));
});
