import { present } from '../../platform/values/collections';
import { hasYear, readPattern } from '../../platform/values/number-pattern';
import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { Tenant } from '../../platform/writer/tenant.entity';
import { counterOf, findNumberings, rulesOf, storeRules, yearOf } from '../invoices/numbering/series';
import { ConfigureNumberingInput } from './api/numbering.types';
import { planRules } from './plan-numbering';

export const configureNumbering: Operation<ConfigureNumberingInput, { tenant: Tenant }> = {
  name: 'configureNumbering',
  input: ConfigureNumberingInput,
  returns: { tenant: Tenant },

  check({ pattern, restartsYearly, next, year }) {
    if (restartsYearly && !hasYear(present(readPattern(pattern)))) {
      const message = 'To restart each year, the pattern needs {YYYY} or {YY}. Its numbers would repeat otherwise.';
      throw new Refusal('INVALID_INPUT', ['pattern'], message);
    }
    if (year !== undefined && next === undefined) {
      throw new Refusal('INVALID_INPUT', ['next'], `Give the next number of ${year}.`);
    }
  },

  async decide(books, input) {
    const { series } = input;
    const numberings = await findNumberings(books.transaction);
    const rules = await planRules(books, numberings, input, input.next === undefined ? 'pattern' : 'next');
    storeRules(books, numberings, series, rules);

    const { pattern, restartsYearly } = rules;
    const year = input.year ?? Number(yearOf(books.today));
    const { next } = counterOf(rules, String(year));
    books.emit('numbering.configured', { id: books.tenant.id, series, pattern, restartsYearly, year, next });
    return { tenant: books.tenant };
  },
};

/** The series goes on counting under the new prefix. */
export async function changeInvoicePrefix(books: Books, prefix: string): Promise<void> {
  const numberings = await findNumberings(books.transaction);
  const pattern = prefix + rulesOf(books, numberings, 'INVOICE').pattern.slice(books.tenant.invoicePrefix.length);
  const rules = await planRules(books, numberings, { series: 'INVOICE', pattern }, 'invoicePrefix');
  if (numberings.has('INVOICE')) storeRules(books, numberings, 'INVOICE', rules);
}
