import { ArgsType, Field } from 'type-graphql';
import type { Period } from '../../reports/period';
import type { Currency } from '../../values/currency';
import type { Day } from '../../values/dates';
import { BadInputError } from '../../values/errors';
import type { Reader } from '../reader';
import { CurrencyScalar, DateScalar } from '../scalars';

@ArgsType()
export class PeriodArgs {
  @Field(() => DateScalar, { description: 'The first day.' })
  from!: Day;

  @Field(() => DateScalar, { description: 'The last day, which is included.' })
  through!: Day;

  @Field(() => CurrencyScalar, {
    nullable: true,
    description: "Picks one currency, and never converts. Defaults to the tenant's.",
  })
  currency?: Currency | null;
}

export async function periodOf({ from, through, currency }: PeriodArgs, reader: Reader): Promise<Period> {
  if (through < from) throw new BadInputError(`\`through\` (${through}) must not be before \`from\` (${from}).`);
  return { from, through, currency: await reader.currency(currency) };
}
