import { Arg } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import type { ArgumentDecorator } from '../../../platform/graphql/resolvers';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { BadInputError } from '../../../platform/values/errors';
import type { DayScope, Scope } from '../scope';

export function ConsolidatedArg(): ArgumentDecorator {
  return Arg('consolidated', () => Boolean, {
    nullable: true,
    description: "All currencies together, in the tenant's. It fails if a rate that it needs is missing.",
  });
}

export async function scopeOf(
  reader: Reader,
  requested: Currency | null | undefined,
  consolidated: boolean | null,
): Promise<Scope> {
  const currency = await reader.currency(requested);
  const tenantCurrency = consolidated && (await reader.tenant()).currency;
  if (tenantCurrency && currency !== tenantCurrency) {
    throw new BadInputError(
      `A consolidated report is in the tenant's currency, ${tenantCurrency}. Leave out \`currency\` or \`consolidated\`.`,
    );
  }
  return { currency, isConsolidated: Boolean(consolidated) };
}

export async function dayScopeOf(
  reader: Reader,
  requested: Currency | null,
  consolidated: boolean | null,
  asOf: Day | null,
): Promise<DayScope> {
  const [scope, today] = await Promise.all([scopeOf(reader, requested, consolidated), reader.today()]);
  return { ...scope, asOf: asOf ?? (consolidated ? today : null), day: asOf ?? today };
}
