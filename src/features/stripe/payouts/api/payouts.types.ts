import { Field, InputType, ObjectType } from 'type-graphql';
import { CurrencyScalar, DateScalar, DateTimeScalar } from '../../../../platform/graphql/scalars';
import { MoneyField, NullableField, PayloadType } from '../../../../platform/graphql/types';
import type { Currency } from '../../../../platform/values/currency';
import type { Day } from '../../../../platform/values/dates';
import type { Comparison } from '../comparison';

@ObjectType('StripePayouts', {
  description: "Whether Stripe's fees and payouts are booked, and how fetching them goes.",
})
export class StripePayoutsType {
  @NullableField(() => DateScalar, 'The first day that is booked. Null until `configureStripePayouts` is called.')
  startsOn?: Day;

  @Field(() => Boolean, { description: 'Whether an admin has stopped the fetching.' })
  isPaused!: boolean;

  @Field(() => Boolean, { description: 'Whether a fetch is due or under way, and has not failed.' })
  isFetching!: boolean;

  @NullableField(
    () => DateTimeScalar,
    "The moment up to which Stripe's balance was last read. Null before the first time.",
  )
  fetchedAt?: Date;

  @NullableField(() => String, 'Why the last call to Stripe failed. It is tried again every ten minutes.')
  failure?: string | null;
}

@ObjectType('StripeBalance', { description: "Stripe's balance in one currency, beside that of `stripe-clearing`." })
export class StripeBalanceType implements Comparison {
  @Field(() => CurrencyScalar, { description: 'The currency.' })
  currency!: Currency;

  @MoneyField('Available and pending, at `fetchedAt`.')
  atStripe!: bigint;

  @MoneyField('The balance of `stripe-clearing` now.')
  inLedger!: bigint;

  @MoneyField('The net of the balance transactions that wait, or are about to be tried.')
  notBooked!: bigint;

  @MoneyField("What Stripe's events have booked that reached the balance after `fetchedAt`.")
  bookedSince!: bigint;

  @MoneyField('What nothing explains: `atStripe` and `bookedSince`, less `inLedger` and `notBooked`.')
  difference!: bigint;
}

@InputType({ description: "From when Stripe's fees and payouts are booked." })
export class ConfigureStripePayoutsInput {
  @Field(() => DateScalar, {
    description:
      "The first day that you have not posted by hand, in the tenant's time zone. Moving it later takes back what was booked for the days before it.",
  })
  startsOn!: Day;

  @NullableField(() => Boolean, 'True stops fetching, and keeps what is booked. Left out: false.')
  isPaused?: boolean;

  @NullableField(
    () => Boolean,
    'Starts on that day even if journal entries since then have moved fees out of `stripe-clearing`, which is otherwise a DUPLICATE.',
  )
  separate?: boolean;
}

@InputType({ description: 'How far back to fetch.' })
export class FetchStripeBalanceInput {
  @NullableField(() => Boolean, 'True reads everything since the first day again. Left out: only what is recent.')
  fromStart?: boolean;
}

@PayloadType("The outcome of setting up or fetching Stripe's fees and payouts.")
export class StripePayoutsPayload {
  @NullableField(() => DateScalar, 'The first day that is booked. Null on a refusal.')
  startsOn?: Day;
}
