import type { Transaction } from '../../../platform/database/transaction';
import type { Day } from '../../../platform/values/dates';
import { formatNumber, prefixOfPattern } from '../../../platform/values/number-pattern';
import type { BookHead } from '../../../platform/writer/book-head.entity';
import type { Books } from '../../../platform/writer/books';
import type { Tenant } from '../../../platform/writer/tenant.entity';
import { type Counter, Numbering, type NumberSeries } from './numbering.entity';

const USUAL_COUNTER = '{000000}';
export const USUAL_CREDIT_NOTE_PATTERN = `CN-${USUAL_COUNTER}`;
export const HEAD_COUNTERS = { INVOICE: 'invoiceNumber', CREDIT_NOTE: 'creditNoteNumber' } as const;
const ONLY_COUNTER = 'all';

/** The current numbering of each series that has been configured. */
export type Numberings = Map<NumberSeries | null | undefined, Numbering>;

export type NumberRules = Pick<Numbering, 'pattern' | 'restartsYearly' | 'counters'>;

export function findNumberings(transaction: Transaction, areNeeded = true): Promise<Numberings> {
  return transaction.findEach(Numbering, 'currentFor', areNeeded ? ['INVOICE', 'CREDIT_NOTE'] : []);
}

/** Until it is configured, a series counts all its documents, after a prefix. */
export function rulesOf(
  { tenant, head }: { tenant: Tenant; head: BookHead },
  numberings: Numberings,
  series: NumberSeries,
): NumberRules {
  return (
    numberings.get(series) ?? {
      pattern: series === 'INVOICE' ? tenant.invoicePrefix + USUAL_COUNTER : USUAL_CREDIT_NOTE_PATTERN,
      restartsYearly: false,
      counters: { [ONLY_COUNTER]: { first: 1, next: Number(head[HEAD_COUNTERS[series]]) + 1 } },
    }
  );
}

/** Years that a pattern writes alike share a counter, so that their numbers differ. `year` has two digits or four. */
export function counterName({ pattern, restartsYearly }: Omit<NumberRules, 'counters'>, year: string): string {
  if (!restartsYearly) return ONLY_COUNTER;
  return pattern.includes('{YY}') ? `20${year.slice(-2)}` : year;
}

export function counterOf(rules: NumberRules, year: string): Counter {
  return rules.counters[counterName(rules, year)] ?? { first: 1, next: 1 };
}

export function setCounter(books: Books, numbering: Numbering, year: string, counter: Counter): void {
  books.update(numbering, { counters: { ...numbering.counters, [counterName(numbering, year)]: counter } });
}

export function yearOf(day: Day): string {
  return day.slice(0, 4);
}

/** The next number for a document of this day. It rolls back with everything else, so there are no gaps. */
export function takeNumber(
  books: Books,
  numberings: Numberings,
  series: NumberSeries,
  issuedOn: Day,
): { number: string; seriesNumber: bigint } {
  const rules = rulesOf(books, numberings, series);
  const { first, next } = counterOf(rules, yearOf(issuedOn));
  const numbering = numberings.get(series);
  if (numbering) setCounter(books, numbering, yearOf(issuedOn), { first, next: next + 1 });
  return { number: formatNumber(rules.pattern, issuedOn, next), seriesNumber: books.next(HEAD_COUNTERS[series]) };
}

/** A numbering that has been used stays, for `verify`. */
export function storeRules(books: Books, numberings: Numberings, series: NumberSeries, rules: NumberRules): void {
  const current = numberings.get(series);
  const issuedBefore = books.head[HEAD_COUNTERS[series]];
  if (current?.issuedBefore === issuedBefore) {
    books.update(current, rules);
  } else {
    if (current) books.update(current, { currentFor: null });
    books.insert(Numbering, {
      series,
      position: (current?.position ?? 0) + 1,
      currentFor: series,
      issuedBefore,
      ...rules,
    });
  }
  if (series === 'INVOICE') books.update(books.tenant, { invoicePrefix: prefixOfPattern(rules.pattern) });
}
