// Kinds of value that several of the files have.
import type { Currency } from '../../platform/values/currency';
import { TAX_CATEGORIES, type TaxCategory } from '../../platform/values/tax-category';
import { normalized } from '../../platform/values/text';
import { currenciesMarked } from '../spreadsheets/currency-marks';
import type { Cell } from '../spreadsheets/row';
import { fold, wordSet } from '../spreadsheets/words';
import { plainWords } from './spelling';

const NOTHING = /^(?:[-–—]+|n\/a|null|none)$/i;
const DASH = /^\p{Sc}?\s*[-–—]+\s*\p{Sc}?$/u;
const YES = wordSet('true, yes, y, x, ja, j, wahr, oui, vrai, sí, verdadero, vero, waar');
const NO = wordSet('false, no, n, nein, falsch, non, faux, falso, nee, onwaar');
const DEBIT = wordSet('debit, Dr, D, S, Soll, debe, dare, debet');
const CREDIT = wordSet('credit, Cr, C, H, Haben, haber, avere, A');
const AT_ONCE = /\b(receipt|immediate|sofort|reception|comptant|contado|immediato|vista|direct|direkt)/;
const DAYS = /^(?:.*\bnett?o? ?)?(\d{1,4})(?: ?(?:days?|d|tagen?|jours?|j|dias?|giorni|gg|dagen))?(?: nett?[os]?)?$/;

/** Undefined for a dash or the like, which people and programs put where there is no value. */
export function filled(cell: Cell | undefined): Cell | undefined {
  return cell && NOTHING.test(cell.text) ? undefined : cell;
}

/** Undefined for the dash that accountants write for nothing. "n/a" is no such amount. */
export function amountCell(cell: Cell | undefined): Cell | undefined {
  return cell && DASH.test(cell.text) ? undefined : cell;
}

/** Undefined if the text is neither yes nor no. */
export function yesOrNo(text: string): boolean | undefined {
  if (YES.has(fold(text))) return true;
  return NO.has(fold(text)) ? false : undefined;
}

export function isCreditSide(cell: Cell | undefined): boolean {
  if (!cell || DEBIT.has(fold(cell.text))) return false;
  return CREDIT.has(fold(cell.text)) || cell.refuse('is neither debit nor credit');
}

/** A number that names something. A spreadsheet shows a long one as 1.23457E+11, and saves it so. */
export function identifierIn(cell: Cell | undefined): string | undefined {
  if (!cell) return undefined;
  const [, first, others = '', exponent] = /^(\d)(?:[.,](\d+))?E\+(\d\d)$/i.exec(cell.text) ?? [];
  if (!first) return cell.text;
  if (others.length === Number(exponent)) return first + others;
  return cell.refuse('has lost digits in a spreadsheet. Format the column as text, and enter it again');
}

export function currencyIn(cell: Cell | undefined): Currency | undefined {
  if (!cell) return undefined;
  // Such as "EUR - Euro".
  const [only, other] =
    currenciesMarked(normalized(cell.text, 'NFKC')) ?? currenciesMarked(/^[A-Z]{3}\b/.exec(cell.text)?.[0] ?? '') ?? [];
  return only && !other ? only : cell.refuse('is not the code of a currency, such as EUR');
}

/** The currency that a row states: in its column, or else by a code or sign of its amounts that has only one meaning. */
export function statedCurrency(column: Cell | undefined, amounts: (Cell | undefined)[]): Currency | undefined {
  const marked = amounts.map((cell) => cell?.currencies()).find(Boolean);
  // Several countries have a pound, but one who writes only £ means sterling.
  const isPlain = marked?.length === 1 || marked?.includes('GBP' as Currency);
  return currencyIn(filled(column)) ?? (isPlain ? marked?.[0] : undefined);
}

/** From "30", "Net 30", "30 Tage netto" or "Due on receipt". */
export function termsDaysIn(cell: Cell | undefined): number | undefined {
  if (!cell) return undefined;
  const words = plainWords(cell.text.replace(/(?<=\d)[.,]00?$/, ''));
  const days = cell.text.startsWith('-') ? undefined : DAYS.exec(words)?.[1];
  if (days) return Number(days);
  return AT_ONCE.test(words) && !/\d/.test(words) ? 0 : cell.refuse('is not a number of days, such as 30 or "Net 30"');
}

export function taxCategoryIn(cell: Cell | undefined): TaxCategory | undefined {
  return cell && oneOf(Object.keys(TAX_CATEGORIES) as TaxCategory[], cell);
}

export function oneOf<Name extends string>(names: Name[], cell: Cell): Name {
  return names.find((name) => fold(name) === fold(cell.text)) ?? cell.refuse(`is none of ${names.join(', ')}`);
}
