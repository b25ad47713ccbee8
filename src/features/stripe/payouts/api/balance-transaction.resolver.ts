import { Args, FieldResolver, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page, whereGiven } from '../../../../platform/database/paging';
import { MoneyType } from '../../../../platform/graphql/money';
import { mutationsFor } from '../../../../platform/graphql/mutation';
import type { Reader } from '../../../../platform/graphql/reader';
import { QueryFor, Reads, Relation } from '../../../../platform/graphql/resolvers';
import { type Money, money } from '../../../../platform/values/money';
import { LedgerTransactionType } from '../../../ledger/api/transaction.types';
import { LedgerTransaction } from '../../../ledger/ledger-transaction.entity';
import { StripeBalanceTransaction } from '../balance-transaction.entity';
import {
  assignStripeBalanceTransaction,
  dismissStripeBalanceTransaction,
  isAssignable,
  restoreStripeBalanceTransaction,
} from '../review';
import {
  StripeBalanceTransactionConnection,
  StripeBalanceTransactionPayload,
  StripeBalanceTransactionsArgs,
  StripeBalanceTransactionType,
} from './balance-transaction.types';

@Resolver(() => StripeBalanceTransactionType)
export class StripeBalanceTransactionResolver {
  @QueryFor(
    'ADMIN',
    () => StripeBalanceTransactionConnection,
    "The changes in Stripe's balance, newest first. Those with the status WAITING may need an admin.",
  )
  stripeBalanceTransactions(
    @Args(() => StripeBalanceTransactionsArgs) args: StripeBalanceTransactionsArgs,
    @Reads() reader: Reader,
  ): Promise<Page<StripeBalanceTransaction>> {
    return reader.page(newestFirst(StripeBalanceTransaction), args, (query) => {
      whereGiven<StripeBalanceTransaction>({ 'item.status = ?': args.status })(query);
      if (args.payoutsOnly) query.andWhere('item.arrivesOn IS NOT NULL');
    });
  }

  @FieldResolver(() => MoneyType, {
    nullable: true,
    description: "Before the fee, and negative for money out. Null if Stripe's amount is unclear.",
  })
  amount(@Root() { amount, currency }: StripeBalanceTransaction): Money | null {
    return currency && money(amount, currency);
  }

  @FieldResolver(() => MoneyType, {
    nullable: true,
    description: 'What Stripe kept, with any tax. Negative if it gave a fee back. Null if its amount is unclear.',
  })
  fee(@Root() { fee, currency }: StripeBalanceTransaction): Money | null {
    return currency && money(fee, currency);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'The account that an admin has chosen for it, or the one in which a payout arrived.',
  })
  accountCode(@Root() { assignedCode, arrivedIn }: StripeBalanceTransaction): string | null {
    return assignedCode ?? arrivedIn;
  }

  @FieldResolver(() => Boolean, { description: 'Whether `assignStripeBalanceTransaction` takes it.' })
  canBeAssigned(@Root() item: StripeBalanceTransaction): boolean {
    return isAssignable(item);
  }

  @Relation(() => [LedgerTransactionType], "What stands for it in the ledger. A payout's arrival is the second.")
  transactions(
    @Root() { transactionId, arrivalId }: StripeBalanceTransaction,
    @Reads() reader: Reader,
  ): Promise<LedgerTransaction[]> {
    return Promise.all([transactionId, arrivalId].flatMap((id) => (id ? reader.get(LedgerTransaction, id) : [])));
  }
}

export const balanceTransactionMutations = mutationsFor('ADMIN', StripeBalanceTransactionPayload, [
  [assignStripeBalanceTransaction, 'Books a balance transaction to an account, or moves it from the one it was given.'],
  [
    dismissStripeBalanceTransaction,
    'Leaves a balance transaction out of the books, and takes back what was posted for it.',
  ],
  [restoreStripeBalanceTransaction, 'Brings a dismissed balance transaction back. It is booked, or waits.'],
]);
