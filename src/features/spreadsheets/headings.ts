// Which fields a heading names.
import { getOrCreate } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { currenciesMarked } from './currency-marks';
import { fieldsOf, type Table } from './table';
import { fold, wordSet } from './words';

export interface HeadingMatch<Name extends string> {
  field: Name;
  /** Lower is better. */
  rank: number;
}

const MAX_LENGTH = 100;
/** A heading that matches only without its remark comes after all that match whole. */
const WITHOUT_REMARK = 1_000;
/** The last word or sign of "Amount (EUR)", "Betrag in €" or "amount_eur". */
const LAST_WORD = /(?<=\p{L}\.?)(?:[ _](?:in|en))?(?:[ _([-]+(?!all\b)([\p{L}\p{Sc}]+)|(\p{Sc}))[ )\]]*$/iu;

const indexes = new WeakMap<Table, Map<string, HeadingMatch<string>[]>>();

export function matchHeading<Name extends string>(table: Table<Name>, heading: string): HeadingMatch<Name>[] {
  if (heading.length > MAX_LENGTH) return [];
  const index = getOrCreate(indexes, table, () => indexOf(table)) as Map<string, HeadingMatch<Name>[]>;
  const whole =
    index.get(fold(heading)) ?? (currenciesInHeading(heading) && index.get(fold(heading.replace(LAST_WORD, ''))));
  if (whole) return whole;
  // "Text 1" and "Text 2" are parts of one field.
  const numbered = index.get(fold(heading).replace(/\d+$/, ''))?.filter(({ field }) => table.fields[field].isRepeated);
  if (numbered?.length) return numbered;
  const matches = index.get(fold(heading.replace(/\(.*\)|\[.*\]/, ''))) ?? [];
  return matches.map(({ field, rank }) => ({ field, rank: rank + WITHOUT_REMARK }));
}

/** How many of the table's fields these cells name. */
export function countFieldsNamed(table: Table, cells: readonly string[]): number {
  return new Set(cells.flatMap((cell) => matchHeading(table, cell).slice(0, 1)).map(({ field }) => field)).size;
}

export function currenciesInHeading(heading: string): readonly Currency[] | undefined {
  const [, word, sign] = LAST_WORD.exec(heading.slice(-MAX_LENGTH)) ?? [];
  return currenciesMarked(word ?? sign ?? '');
}

function indexOf(table: Table): Map<string, HeadingMatch<string>[]> {
  const index = new Map<string, HeadingMatch<string>[]>();
  for (const [field, { headings }] of fieldsOf(table)) {
    headings.forEach((list, rank) => {
      for (const heading of wordSet(`${list},${withUmlautsSpelledOut(list)}`)) {
        getOrCreate(index, heading, () => []).push({ field, rank });
      }
    });
  }
  return index;
}

function withUmlautsSpelledOut(text: string): string {
  return text.normalize('NFD').replaceAll('\u0308', 'e');
}
