import { Field, InputType, Int } from 'type-graphql';
import { IsList, IsPositiveAmount, Rule } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import { NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { type Decimal, decimalPlaces } from '../../../platform/values/decimal';
import { Nested } from '../../../platform/writer/input-errors';

const MAX_RATE_PLACES = 20;

@InputType({ description: "One currency's rate from one day on." })
export class ExchangeRateInput {
  @Field(() => DateScalar, { description: 'The first day on which it applies.' })
  on!: Day;

  @Field(() => CurrencyScalar, { description: "Any but the tenant's." })
  currency!: Currency;

  @Field(() => DecimalScalar, {
    description: "How much of `currency` one unit of the tenant's currency buys, as the ECB quotes the euro.",
  })
  @IsPositiveAmount()
  @Rule(`have at most ${MAX_RATE_PLACES} decimals`, (rate: Decimal) => decimalPlaces(rate) <= MAX_RATE_PLACES)
  rate!: Decimal;
}

@InputType({ description: 'Rates to add or change.' })
export class SetExchangeRatesInput {
  @Field(() => [ExchangeRateInput], { description: 'All are accepted, or none.' })
  @IsList(1, 10_000)
  @Nested(() => ExchangeRateInput)
  rates!: ExchangeRateInput[];
}

@PayloadType('The outcome of a change to the exchange rates.')
export class ExchangeRatesPayload {
  @NullableField(() => Int, 'How many rates were added, changed or removed. Null on a refusal.')
  changed?: number;
}
