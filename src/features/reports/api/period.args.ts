import { ValidateBy } from 'class-validator';
import { ArgsType, Field } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { CurrencyScalar, DateScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { Period } from '../period';

@ArgsType()
export class DaysArgs {
  @Field(() => DateScalar, { description: 'The first day.' })
  from!: Day;

  @Field(() => DateScalar, { description: 'The last day, which is included.' })
  @ValidateBy({
    name: 'isNotBeforeFrom',
    validator: {
      validate: (through: Day, args) => through >= (args?.object as DaysArgs).from,
      defaultMessage: (args) =>
        `\`through\` ($value) must not be before \`from\` (${(args?.object as DaysArgs).from}).`,
    },
  })
  through!: Day;
}

@ArgsType()
export class PeriodArgs extends DaysArgs {
  @NullableField(() => CurrencyScalar, "Picks one currency, and never converts. Defaults to the tenant's.")
  currency?: Currency | null;
}

export async function periodOf({ from, through, currency }: PeriodArgs, reader: Reader): Promise<Period> {
  return { from, through, currency: await reader.currency(currency) };
}
