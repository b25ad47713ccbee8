// What an admin decides about one balance transaction.
import { found, Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { Account } from '../../ledger/account.entity';
import { refuseControlAccount, refuseUnpostable } from '../../ledger/postable';
import { STRIPE_CLEARING } from '../accounts';
import { IN_TRANSIT } from './accounts';
import {
  AssignStripeBalanceTransactionInput,
  DismissStripeBalanceTransactionInput,
  RestoreStripeBalanceTransactionInput,
} from './api/balance-transaction.types';
import { isPayout, type Reason, StripeBalanceTransaction } from './balance-transaction.entity';
import { bookGroups } from './book-groups';
import { snapshotOf } from './progress';

interface Result {
  balanceTransaction: StripeBalanceTransaction;
}

const returns = { balanceTransaction: StripeBalanceTransaction };
const PATH = ['balanceTransactionId'];

/** For any other reason, an account would get money that is in the books already, or that cannot be read. */
const ASSIGNABLE: (Reason | null)[] = ['NOT_IN_BOOKS', 'PAYMENT_REVERSED', 'OTHER_ACCOUNT', 'UNKNOWN_TYPE'];

export function isAssignable(item: StripeBalanceTransaction): boolean {
  if (item.status === 'DISMISSED' || item.status === 'LEFT_OUT') return false;
  return isPayout(item) || ASSIGNABLE.includes(item.reason) || (item.status === 'BOOKED' && item.assignedCode !== null);
}

export const assignStripeBalanceTransaction: Operation<AssignStripeBalanceTransactionInput, Result> = {
  name: 'assignStripeBalanceTransaction',
  input: AssignStripeBalanceTransactionInput,
  returns,

  check({ accountCode }) {
    refuseControlAccount(accountCode, ['accountCode']);
    if (accountCode === STRIPE_CLEARING) {
      const message = `Choose the other side of ${STRIPE_CLEARING}. If you have posted this money there yourself, dismiss it.`;
      throw new Refusal('INVALID_INPUT', ['accountCode'], message);
    }
  },

  async decide(books, { balanceTransactionId, accountCode }) {
    const item = await load(books, balanceTransactionId);
    const [named] = await books.transaction.findAll(Account, 'code', [accountCode]);
    const account = found(named, 'account', ['accountCode']);
    refuseUnpostable(account, ['accountCode']);
    const { type, role } = account;
    if (!isAssignable(item)) {
      throw new Refusal(
        'INVALID_INPUT',
        PATH,
        `This is ${item.status}, and needs no account. ${item.message ?? ''}`.trim(),
      );
    }
    if (isPayout(item) && (type !== 'ASSET' || role === IN_TRANSIT.role)) {
      throw new Refusal(
        'INVALID_INPUT',
        ['accountCode'],
        `Choose the ASSET account of a bank, which ${accountCode} is not.`,
      );
    }
    books.update(item, { assignedCode: accountCode });
    books.emit('stripe_balance_transaction.assigned', { ...snapshotOf(item), accountCode });
    return judged(books, item);
  },
};

export const dismissStripeBalanceTransaction: Operation<DismissStripeBalanceTransactionInput, Result> = {
  name: 'dismissStripeBalanceTransaction',
  input: DismissStripeBalanceTransactionInput,
  returns,

  async decide(books, { balanceTransactionId, reason = null }) {
    const item = await load(books, balanceTransactionId);
    if (item.status === 'DISMISSED') throw new Refusal('INVALID_INPUT', PATH, 'This is dismissed already.');
    books.update(item, { status: 'DISMISSED', message: reason, assignedCode: null });
    books.emit('stripe_balance_transaction.dismissed', { ...snapshotOf(item), reason });
    return judged(books, item);
  },
};

export const restoreStripeBalanceTransaction: Operation<RestoreStripeBalanceTransactionInput, Result> = {
  name: 'restoreStripeBalanceTransaction',
  input: RestoreStripeBalanceTransactionInput,
  returns,

  async decide(books, { balanceTransactionId }) {
    const item = await load(books, balanceTransactionId);
    if (item.status !== 'DISMISSED') throw new Refusal('INVALID_INPUT', PATH, `This is ${item.status}, not dismissed.`);
    books.update(item, { status: 'RECEIVED' });
    books.emit('stripe_balance_transaction.restored', snapshotOf(item));
    return judged(books, item);
  },
};

async function load({ transaction }: Books, id: string): Promise<StripeBalanceTransaction> {
  return found(await transaction.find(StripeBalanceTransaction, id), 'balance transaction', PATH);
}

async function judged(books: Books, balanceTransaction: StripeBalanceTransaction): Promise<Result> {
  await bookGroups(books, [balanceTransaction.groupId]);
  return { balanceTransaction };
}
