import { hasYear, MAX_START, patternsOverlap, readPattern } from '../../platform/values/number-pattern';
import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Plain } from '../../platform/writer/operation';
import {
  counterName,
  counterOf,
  type Numberings,
  type NumberRules,
  rulesOf,
  yearOf,
} from '../invoices/numbering/series';
import { ConfigureNumberingInput } from './api/numbering.types';
import { findHighestNumbers } from './taken-numbers';

/** Rules that never reach a number which a document has, or which the other series could give. */
export async function planRules(
  books: Books,
  numberings: Numberings,
  input: Plain<ConfigureNumberingInput>,
  fieldAtFault: string,
): Promise<NumberRules> {
  const old = rulesOf(books, numberings, input.series);
  const pattern = readPattern(input.pattern) ?? input.pattern;
  const other = rulesOf(books, numberings, input.series === 'INVOICE' ? 'CREDIT_NOTE' : 'INVOICE');
  if (patternsOverlap(pattern, other.pattern)) {
    const message = `With ${pattern} and ${other.pattern}, invoices and credit notes could share a number. Choose another.`;
    throw new Refusal('DUPLICATE', [fieldAtFault === 'next' ? 'pattern' : fieldAtFault], message);
  }

  const form = { pattern, restartsYearly: input.restartsYearly ?? (old.restartsYearly && hasYear(pattern)) };
  if (input.year !== undefined && !form.restartsYearly) {
    throw new Refusal('INVALID_INPUT', ['year'], 'Only a series that restarts each year has a counter for a year.');
  }
  const nexts = countersGoingOn(old, form, yearOf(books.today));
  const chosen = counterName(form, String(input.year ?? yearOf(books.today)));
  if (input.next !== undefined) nexts.set(chosen, input.next);

  for (const taken of await findHighestNumbers(books.transaction, pattern)) {
    const name = counterName(form, taken.year);
    if (taken.counter < (nexts.get(name) ?? 1)) continue;
    const canGoOn = taken.counter < MAX_START;
    if (name === chosen || !canGoOn) {
      const remedy = canGoOn ? `Let it go on above ${taken.counter}, or choose` : 'Choose';
      const message = `The series would collide with ${taken.number}. ${remedy} another pattern.`;
      throw new Refusal('DUPLICATE', [fieldAtFault], message, taken.id);
    }
    nexts.set(name, taken.counter + 1);
  }
  return { ...form, counters: Object.fromEntries([...nexts].map(([name, next]) => [name, { first: next, next }])) };
}

/** The next number of each counter that outlasts the change. */
function countersGoingOn(old: NumberRules, form: Omit<NumberRules, 'counters'>, thisYear: string): Map<string, number> {
  const beginsAnew = form.restartsYearly && !old.restartsYearly && form.pattern !== old.pattern;
  if (beginsAnew) return new Map();
  const years = old.restartsYearly && form.restartsYearly ? [...Object.keys(old.counters), thisYear] : [thisYear];
  return new Map(years.map((year) => [counterName(form, year), counterOf(old, year).next]));
}
