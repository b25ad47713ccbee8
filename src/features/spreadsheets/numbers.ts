// Numbers and amounts as people and banks spell them.
import type { Currency } from '../../platform/values/currency';
import { type Decimal, decimalPlaces, formatScaled, parseDecimal, scale } from '../../platform/values/decimal';
import { currenciesMarked } from './currency-marks';
import type { DecimalMark } from './layout';

export type Side = 'debit' | 'credit';

export interface WrittenNumber {
  /** Its value under each decimal mark that makes it a number. */
  values: Partial<Record<DecimalMark, Decimal>>;
  side?: Side;
  /** Those that its code or sign can stand for. */
  currencies?: readonly Currency[];
}

const MAX_LENGTH = 48;
const SIDES = new Map<string, Side>([
  ...['d', 'dr', 'db', 's', 'af'].map((mark): [string, Side] => [mark, 'debit']),
  ...['c', 'cr', 'h', 'bij'].map((mark): [string, Side] => [mark, 'credit']),
]);

/** What stands before the digits, the digits with their marks, an exponent, and what stands after. */
const PARTS = /^(\D*?)((?<!\p{L})[.,]\d+|\d(?:[\d.,' ]*\d)?)(?:e([+-]?\d\d?))?(\D*)$/iu;
const SIGNS_AND_WORDS = /[-+()]|[^-+()\s.]+/g;
/** Groups of three, or of two as in India, with one mark between them all. */
const SPELLINGS: Record<DecimalMark, RegExp> = {
  POINT: /^(?<whole>\d*|[1-9]\d{0,2}([,' ])(?:\d{2,3}\2)*\d{3})(?:\.(?<fraction>\d+))?$/,
  COMMA: /^(?<whole>\d*|[1-9]\d{0,2}([.' ])(?:\d{3}\2)*\d{3})(?:,(?<fraction>\d+))?$/,
};
/** From here on, a spreadsheet writes an exponent in place of digits that it has dropped. */
const LOSSY_EXPONENT = 11;

export function readNumber(cell: string): WrittenNumber | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  const [, before = '', digits, exponent = '0', after = ''] = PARTS.exec(inPlainCharacters(cell)) ?? [];
  if (!digits || Math.abs(Number(exponent)) >= LOSSY_EXPONENT) return undefined;

  const number: WrittenNumber = { values: {} };
  let signs = '';
  for (const token of `${before} ${after}`.match(SIGNS_AND_WORDS) ?? []) {
    const [side, currencies] = [SIDES.get(token.toLowerCase()), currenciesMarked(token)];
    if ('-+()'.includes(token)) signs += token;
    else if (side && !number.side) number.side = side;
    else if (currencies) number.currencies = currencies.filter((code) => number.currencies?.includes(code) ?? true);
    else return undefined;
  }
  const isNegative = signs === '-' || signs === '()';
  if (isNegative ? number.side : signs !== '' && signs !== '+') return undefined;

  for (const mark of ['POINT', 'COMMA'] as const) {
    const { whole, fraction = '' } = SPELLINGS[mark].exec(digits)?.groups ?? {};
    if (whole === undefined || (exponent !== '0' && /\D/.test(whole))) continue;
    const value = parseDecimal(`${isNegative ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}`);
    number.values[mark] = timesPowerOfTen(value, Number(exponent));
  }
  return (number.values.POINT ?? number.values.COMMA) ? number : undefined;
}

/** Also drops the dash that stands for no cents, as in "12,-". */
function inPlainCharacters(cell: string): string {
  const plain = /[^ -~]/.test(cell)
    ? cell
        .normalize('NFKC')
        .replace(/[−–—‐]/g, '-')
        .replaceAll('’', "'")
    : cell;
  return plain.replace(/(?<=\d)([.,])--?/, (_dash, mark: string) => `${mark}00`);
}

function timesPowerOfTen(value: Decimal, exponent: number): Decimal {
  if (exponent === 0) return value;
  const places = decimalPlaces(value) + Math.abs(exponent);
  return parseDecimal(formatScaled(scale(value, places), places - exponent));
}
