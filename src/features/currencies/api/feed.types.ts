import { Field, InputType, Int, ObjectType } from 'type-graphql';
import { DateScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import { NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';

@ObjectType({ description: 'One attempt to fetch exchange rates.' })
class ExchangeRateFetch {
  @Field(() => DateTimeScalar, { description: 'When it was made.' })
  at!: Date;

  @NullableField(() => String, 'Why it failed. It is tried again after an hour.')
  error?: string;

  @NullableField(() => Int, 'How many rates it added or changed. Null if it failed.')
  changed?: number;

  @NullableField(() => DateScalar, 'The last day that the source had rates for. Null if it failed.')
  latestOn?: Day;
}

@ObjectType({ description: "The daily fetch of the ECB's rates, from a URL that the server's operator sets." })
export class ExchangeRateFeed {
  @Field(() => Boolean, { description: 'Whether the operator has set a URL. Without one, nothing is fetched.' })
  isAvailable!: boolean;

  @Field(() => Boolean, { description: 'Whether an admin has turned it on for this tenant.' })
  isEnabled!: boolean;

  @NullableField(() => DateTimeScalar, 'When the next fetch is due. Null while it is off.')
  nextFetchAt?: Date | null;

  @NullableField(() => ExchangeRateFetch, 'Null before the first.')
  lastFetch?: Readonly<ExchangeRateFetch> | null;
}

@InputType({ description: 'Whether to fetch exchange rates daily.' })
export class ConfigureExchangeRateFeedInput {
  @Field(() => Boolean, { description: 'True also fetches at once.' })
  isEnabled!: boolean;
}

@PayloadType('The outcome of turning the daily fetch on or off.')
export class ExchangeRateFeedPayload {
  @NullableField(() => Boolean, 'As it was set. Null on a refusal.')
  isEnabled?: boolean;
}
