import { decimalsOf, parseCurrency } from '../../../src/platform/values/currency';

export type Reading =
  | { kind: 'number'; value: string }
  | { kind: 'ambiguous'; asThousands: string; asFraction: string }
  | { kind: 'unreadable'; reason: string };

export interface NumberStyle {
  /** Its symbol or code may be typed too, and its decimals tell what "1.234" is likely to mean. */
  currency?: string;
  /** A percentage has no thousands, so its one mark is a decimal mark. */
  isPercent?: boolean;
  /** It often has three decimals, as an exchange rate does. Left out: if its currency has. */
  hasThousandths?: boolean;
  /** Left out: the viewer's. */
  locale?: string;
}

export const PERCENT: NumberStyle = { isPercent: true };

const UNREADABLE: Reading = { kind: 'unreadable', reason: 'Enter a number, such as 1234.50.' };
/** In threes, or in India's twos before the last three. */
const GROUPED = /^[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d{2})+_\d{3})$/;

/** Reads a number as people type or paste it, into the API's form. It never guesses between 1234 and 1.234. */
export function readNumber(typed: string, style: NumberStyle = {}): Reading {
  const text = withoutUnit(normalize(typed), style);
  const [, minus, magnitude = text] = /^(-)\s*(.*)$/.exec(text) ?? /^(\()\s*(.*?)\s*\)$/.exec(text) ?? [];
  if (style.currency && /[\p{Sc}\p{L}]/u.test(magnitude) && /\d/.test(magnitude)) {
    return { kind: 'unreadable', reason: `Enter an amount in ${style.currency}, in digits.` };
  }
  const reading = readMagnitude(magnitude.replace(/^\+/, ''), style);
  if (!minus || reading.kind === 'unreadable') return reading;
  if (reading.kind === 'number') return { kind: 'number', value: `-${reading.value}` };
  return { kind: 'ambiguous', asThousands: `-${reading.asThousands}`, asFraction: `-${reading.asFraction}` };
}

/** The text to put in a field, such that `readNumber` reads this value back without a question. */
export function toTyped(value: string, style: NumberStyle = {}): string {
  const text = value.replace('.', marksOf(style.locale).decimal);
  return readNumber(text, style).kind === 'ambiguous' ? `${text}0` : text;
}

function readMagnitude(text: string, style: NumberStyle): Reading {
  if (!/^[\d.,' ]*\d[.,]?$/.test(text)) return UNREADABLE;
  const [, head = '', mark = '', tail = ''] = /^(.*)([.,])(\d*)$/.exec(text) ?? [];
  // A mark that is repeated can only separate thousands.
  if (!mark || head.includes(mark)) return assemble(text, '');
  if (style.isPercent || tail.length !== 3 || !/^[1-9]\d*$/.test(head)) return assemble(head, tail);

  // "1,234": taken without a question only if the viewer's habit and the currency point the same way.
  const { decimal, group } = marksOf(style.locale);
  const { hasThousandths = style.currency !== undefined && decimalsOf(parseCurrency(style.currency)) >= 3 } = style;
  // "1500,000" is not properly grouped, but with the viewer's thousands mark it may well mean a million and a half.
  const isGrouped = head.length <= 3;
  if (isGrouped ? mark === decimal && hasThousandths : mark !== group) return assemble(head, tail);
  if (isGrouped && mark === group && !hasThousandths) return assemble(head + tail, '');
  return { kind: 'ambiguous', asThousands: head + tail, asFraction: `${head}.${tail}` };
}

function assemble(whole: string, fraction: string): Reading {
  const separators = new Set(whole.match(/\D/g));
  if (separators.size > 1 || (separators.size === 1 && !GROUPED.test(whole.replace(/\D/g, '_')))) return UNREADABLE;
  const digits = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
  return { kind: 'number', value: fraction ? `${digits}.${fraction}` : digits };
}

/** Folds full-width and Arabic digits, and the many spaces and signs, into ASCII. "10²" must not become 102. */
function normalize(text: string): string {
  return text
    .replace(/\p{No}/gu, '?')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replaceAll('\u066b', '.')
    .replace(/[\u066c\u2019]/g, "'")
    .replace(/[\u2212\u2013]/g, '-');
}

function withoutUnit(text: string, { currency, isPercent, locale }: NumberStyle): string {
  const units = currency ? [currency, ...symbolsOf(currency, locale)] : isPercent ? ['%'] : [];
  const upperCase = text.toUpperCase();
  const unit = units.find((candidate) => upperCase.includes(candidate));
  if (!unit) return text.trim();
  const at = upperCase.indexOf(unit);
  const [before, after] = [text.slice(0, at), text.slice(at + unit.length)];
  // Dropping the unit from "12€50" would make it 1250, and from "Rs.500" would make it 0.500.
  const isBetweenDigits = /\d/.test(before) && /\d/.test(after);
  const mayBeAbbreviated = /\p{L}/u.test(unit) && /^\.\d/.test(after);
  return isBetweenDigits || mayBeAbbreviated ? text : (before + after).trim();
}

function symbolsOf(currency: string, locale?: string): string[] {
  // The viewer's own symbol, such as "US$", comes before the bare one that is part of it.
  return (
    [
      [locale, 'symbol'],
      ['en', 'symbol'],
      ['en', 'narrowSymbol'],
    ] as const
  ).map(([language, currencyDisplay]) => {
    const parts = new Intl.NumberFormat(language, { style: 'currency', currency, currencyDisplay }).formatToParts(1);
    return normalize(parts.find(({ type }) => type === 'currency')?.value ?? currency).toUpperCase();
  });
}

function marksOf(locale?: string): { decimal: string; group?: string } {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1_000_000.5);
  const valueOf = (type: string): string | undefined => parts.find((part) => part.type === type)?.value;
  return { decimal: valueOf('decimal') ?? '.', group: valueOf('group') };
}
