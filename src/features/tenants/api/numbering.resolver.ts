import { Arg, Resolver } from 'type-graphql';
import type { Transaction } from '../../../platform/database/transaction';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Reads, Relation } from '../../../platform/graphql/resolvers';
import { formatNumber } from '../../../platform/values/number-pattern';
import { BookHead } from '../../../platform/writer/book-head.entity';
import type { Plain } from '../../../platform/writer/operation';
import type { NumberSeries } from '../../invoices/numbering/numbering.entity';
import { counterOf, findNumberings, type Numberings, rulesOf, yearOf } from '../../invoices/numbering/series';
import { configureNumbering } from '../configure-numbering';
import { NumberingType, NumberSeriesEnum } from './numbering.types';
import { TenantPayload, TenantType } from './tenant.types';

@Resolver(() => TenantType)
export class NumberingResolver {
  @Relation(() => NumberingType, 'How invoices or credit notes are numbered.')
  async numbering(
    @Arg('series', () => NumberSeriesEnum, { description: 'Which of them.' }) series: NumberSeries,
    @Reads() reader: Reader,
  ): Promise<Plain<NumberingType>> {
    const [tenant, today, { head, numberings }] = await Promise.all([
      reader.tenant(),
      reader.today(),
      reader.load(loadCounts, reader.principal.tenantId),
    ]);
    const rules = rulesOf({ tenant, head }, numberings, series);
    const { pattern, restartsYearly } = rules;
    const { next } = counterOf(rules, yearOf(today));
    return { pattern, restartsYearly, next, nextNumber: formatNumber(pattern, today, next) };
  }
}

async function loadCounts(transaction: Transaction): Promise<{ head: BookHead; numberings: Numberings }[]> {
  const [head, numberings] = await Promise.all([transaction.getOwn(BookHead), findNumberings(transaction)]);
  return [{ head, numberings }];
}

export const numberingMutations = mutationsFor('ADMIN', TenantPayload, [
  [configureNumbering, 'Sets the pattern and the next number of invoices or credit notes. Issued ones keep theirs.'],
]);
