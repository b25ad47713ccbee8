import { Ctx, Resolver, Root } from 'type-graphql';
import type { Context } from '../../../../platform/graphql/context';
import { mutationsFor } from '../../../../platform/graphql/mutation';
import type { Reader } from '../../../../platform/graphql/reader';
import { QueryFor, Reads, Relation } from '../../../../platform/graphql/resolvers';
import { present } from '../../../../platform/values/collections';
import { LedgerTransactionType } from '../../../ledger/api/transaction.types';
import type { LedgerTransaction } from '../../../ledger/ledger-transaction.entity';
import { findFeesPostedByHand, MAX_FEE_ENTRIES } from '../by-hand';
import { compareBalances, type Comparison } from '../comparison';
import { fetchFromStripe } from '../fetch-job';
import { configureStripePayouts, fetchStripeBalance, findPayoutSettings } from '../settings';
import { StripeBalanceType, StripePayoutsPayload, StripePayoutsType } from './payouts.types';

@Resolver()
export class StripePayoutsResolver {
  @QueryFor(
    'ADMIN',
    () => StripePayoutsType,
    "Whether Stripe's fees and payouts are booked, and how fetching them goes.",
  )
  async stripePayouts(@Ctx() { reader, services }: Context): Promise<Readonly<StripePayoutsType>> {
    const settings = await findPayoutSettings(await reader.transaction());
    if (!settings) return { isPaused: false, isFetching: false };
    const { startsOn, nextFetchAt, lease, balance, failure } = settings;
    return {
      startsOn,
      isPaused: !nextFetchAt,
      isFetching: nextFetchAt !== null && !failure && (lease !== null || nextFetchAt <= services.clock()),
      fetchedAt: balance ? new Date(balance.at) : undefined,
      failure,
    };
  }

  @QueryFor(
    'ADMIN',
    () => [StripeBalanceType],
    "Stripe's balance beside the ledger's, in each currency. Empty until it has been fetched.",
  )
  async stripeBalances(@Reads() reader: Reader): Promise<Comparison[]> {
    const transaction = await reader.transaction();
    const balance = (await findPayoutSettings(transaction))?.balance;
    return balance ? compareBalances(transaction, balance, (await reader.tenant()).currency) : [];
  }
}

@Resolver(() => StripeBalanceType)
export class StripeBalanceResolver {
  @Relation(
    () => [LedgerTransactionType],
    `While the ledger has less than Stripe: the last ${MAX_FEE_ENTRIES} journal entries since the first day that moved money from \`stripe-clearing\` to an expense. Their fees may count twice.`,
  )
  async feesPostedByHand(
    @Root() { currency, difference }: Comparison,
    @Reads() reader: Reader,
  ): Promise<LedgerTransaction[]> {
    if (difference <= 0n) return [];
    const transaction = await reader.transaction();
    return findFeesPostedByHand(transaction, currency, present(await findPayoutSettings(transaction)).startsOn);
  }
}

export const payoutMutations = mutationsFor('ADMIN', StripePayoutsPayload, [
  [configureStripePayouts, "Books Stripe's fees and payouts from a day on."],
  [
    fetchStripeBalance,
    "Has a worker fetch Stripe's balance and its transactions now, and not only within the hour.",
    { wakes: fetchFromStripe },
  ],
]);
