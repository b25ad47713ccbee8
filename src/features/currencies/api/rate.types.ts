import { ArgsType, Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsList, IsName, Rule } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import { enumOf, NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import { Nested } from '../../../platform/writer/input-errors';
import { SheetLayout } from '../../spreadsheets/api/sheet.types';
import type { RateSource } from '../exchange-rate.entity';
import { isUsableRate, RATE_RANGE } from '../rates';

const MAX_RATES_PER_CALL = 10_000;
const RATE = "How much of `currency` one unit of the tenant's currency buys, as the ECB quotes the euro.";

const RateSourceEnum = enumOf<RateSource>('ExchangeRateSource', 'Where a rate came from. More values may come.', {
  MANUAL: 'From `setExchangeRates`. An import leaves it alone, unless it is told otherwise.',
  ECB: "From one of the ECB's files, imported or fetched.",
});

@ObjectType('ExchangeRate', { description: "One currency's rate from one day on.", simpleResolvers: true })
export class ExchangeRateType {
  @Field(() => DateScalar, { description: 'The first day on which it applies.' })
  on!: Day;

  @Field(() => CurrencyScalar, { description: "Never the tenant's." })
  currency!: Currency;

  @Field(() => DecimalScalar, { description: RATE })
  rate!: Decimal;

  @Field(() => RateSourceEnum, { description: 'Where it came from.' })
  source!: RateSource;
}

export const { Connection: ExchangeRateConnection } = connectionOf('ExchangeRate', () => ExchangeRateType);

@ArgsType()
export class ExchangeRateFilter {
  @NullableField(() => CurrencyScalar, 'Of this currency.')
  currency?: Currency | null;

  @NullableField(() => DateScalar, 'Dated on or after this day.')
  from?: Day | null;

  @NullableField(() => DateScalar, 'Dated on or before this day.')
  through?: Day | null;
}

@InputType({ description: "One currency's rate from one day on." })
export class ExchangeRateInput {
  @Field(() => DateScalar, { description: 'The first day on which it applies.' })
  on!: Day;

  @Field(() => CurrencyScalar, { description: "Any but the tenant's." })
  currency!: Currency;

  @Field(() => DecimalScalar, { description: RATE })
  @Rule(RATE_RANGE, isUsableRate)
  rate!: Decimal;
}

@InputType({ description: 'Rates to add or change.' })
export class SetExchangeRatesInput {
  @Field(() => [ExchangeRateInput], { description: `Up to ${MAX_RATES_PER_CALL}. All are accepted, or none.` })
  @IsList(1, MAX_RATES_PER_CALL)
  @Nested(() => ExchangeRateInput)
  rates!: ExchangeRateInput[];
}

@InputType({ description: 'Rates to remove.' })
export class RemoveExchangeRatesInput {
  @NullableField(() => CurrencyScalar, 'Left out: every currency.')
  currency?: Currency;

  @Field(() => DateScalar, { description: 'Those dated on or after this day.' })
  from!: Day;

  @Field(() => DateScalar, { description: 'Those dated on or before this day.' })
  through!: Day;
}

@InputType({ description: "A file of the ECB's reference rates." })
export class ImportExchangeRatesInput {
  @Field(() => ID, { description: 'An upload: its XML, CSV or ZIP, of one day or of many.' })
  uploadId!: string;

  @NullableField(() => Boolean, 'True also replaces rates of the same currency and day that were entered by hand.')
  replaceManual?: boolean;

  @NullableField(() => String, 'Such as `windows-1252`, for a CSV file that is not UTF-8.')
  @IsName()
  encoding?: string;

  @NullableField(() => SheetLayout, 'For a CSV file that can be read in two ways.')
  @Nested(() => SheetLayout)
  layout?: SheetLayout;
}

@PayloadType('The outcome of a change to the exchange rates.')
export class ExchangeRatesPayload {
  @NullableField(() => Int, 'How many rates were added, changed or removed. Null on a refusal.')
  changed?: number;

  @NullableField(
    () => Int,
    'How many rates an import left out because their currency and day have one entered by hand.',
  )
  skippedAsManual?: number;

  @NullableField(() => Int, 'How many rates an import left out because they would change a closed day.')
  skippedAsClosed?: number;
}
