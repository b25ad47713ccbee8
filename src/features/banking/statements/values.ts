// Single values, as the banks' formats write them.
import { type Currency, parseCurrency } from '../../../platform/values/currency';
import { parseDecimal } from '../../../platform/values/decimal';
import { BadInputError, quote } from '../../../platform/values/errors';
import { toMinorUnits } from '../../../platform/values/money';
import { Refusal } from '../../../platform/values/refusal';

/** What banks write where a reference is required and there is none. */
const NO_REFERENCE = /^(NONREF|NOT ?PROVIDED|NONE|N\/A|0+)$/i;

/** On one line, with single spaces, and with nothing that PostgreSQL would refuse. */
export function cleanText(...parts: (string | null | undefined)[]): string {
  return parts
    .join(' ')
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ')
    .trim()
    .toWellFormed();
}

export function textOrNull(text: string | null | undefined): string | null {
  return (text && cleanText(text)) || null;
}

export function referenceOrNull(text: string | null | undefined): string | null {
  const reference = textOrNull(text);
  return reference && !NO_REFERENCE.test(reference) ? reference : null;
}

/** Joins the pieces of a text. One that fills its field was cut, perhaps within a word. */
export function unwrap(pieces: readonly string[], isFull: (piece: string, index: number) => boolean): string {
  return pieces.map((piece, index) => (isFull(piece, index) ? piece : `${piece} `)).join('');
}

/** These formats have no thousands separator, so a comma or a point comes before the decimals. */
export function readAmount(text: string, currency: Currency): bigint {
  if (!/^[+-]?(?=[.,]?\d)\d{0,30}([.,]\d{0,30})?$/.test(text))
    throw new BadInputError(`${quote(text)} is not an amount.`);
  try {
    return toMinorUnits({ amount: parseDecimal(text.replace(',', '.')), currency }, []);
  } catch (error) {
    throw error instanceof Refusal ? new BadInputError(error.message) : error;
  }
}

/** For an amount that only explains a line. If it cannot be read, the line does without it. */
export function readSideAmount(text: string, code: string): { amount: bigint; currency: Currency } | null {
  try {
    const currency = parseCurrency(code);
    return { amount: readAmount(text, currency), currency };
  } catch (error) {
    if (error instanceof BadInputError) return null;
    throw error;
  }
}
