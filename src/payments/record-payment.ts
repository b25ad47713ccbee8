import type { Operation } from '../books/operation';
import { Customer } from '../customers/customer.entity';
import { Invoice } from '../invoices/invoice.entity';
import { Movement } from '../invoices/movement.entity';
import type { Account } from '../ledger/account.entity';
import { postingDate } from '../ledger/posting-date';
import { groupBy, pluck } from '../values/collections';
import type { Day } from '../values/dates';
import { type MoneyInput, toMinorUnits } from '../values/money';
import { found, Refusal, refuseTakenExternalId } from '../values/refusal';
import { stagePayment } from './money-in';
import { Payment } from './payment.entity';
import { checkReceivingAccount, loadReceivingAccounts, receivingAccountCode } from './receiving-account';
import { type AllocationRequest, exactShares, sharesInOrder } from './shares';

export interface RecordPayment {
  customerId: string;
  amount: MoneyInput;
  externalId: string;
  receivedOn?: Day;
  accountCode?: string;
  invoiceIds?: string[];
  allocations?: AllocationRequest[];
  replacesPaymentId?: string;
}

interface Loaded {
  customers: Map<string | undefined, Customer>;
  invoices: Map<string | undefined, Invoice>;
  accounts: Map<string | undefined, Account>;
  /** The latest holder of each external id. */
  byExternalId: Map<string | null | undefined, Payment>;
  /** The movements of each payment that is to be replaced. */
  replaced: Map<string | null, Movement[]>;
}

export const recordPayment: Operation<RecordPayment, { payment: Payment }, Loaded> = {
  name: 'recordPayment',
  returns: { payment: Payment },
  size: (input) => invoicesNamedIn(input).length,

  check({ amount, accountCode, invoiceIds, allocations }) {
    checkReceivingAccount(accountCode);
    toMinorUnits(amount, ['amount', 'amount']);
    allocations?.forEach((request, index) =>
      toMinorUnits({ amount: request.amount, currency: amount.currency }, ['allocations', index, 'amount']),
    );
    if (invoiceIds?.length && allocations?.length) {
      throw new Refusal('INVALID_INPUT', ['allocations'], 'Give invoiceIds or allocations, not both.');
    }
  },

  async load(transaction, inputs) {
    const [customers, invoices, accounts, byExternalId, movements] = await Promise.all([
      transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),
      transaction.findEach(Invoice, 'id', inputs.flatMap(invoicesNamedIn)),
      loadReceivingAccounts(transaction, inputs),
      transaction.findEach(Payment, 'externalId', pluck(inputs, 'externalId')),
      transaction.findAll(Movement, 'paymentId', pluck(inputs, 'replacesPaymentId')),
    ]);
    const replaced = groupBy(movements, (movement) => movement.paymentId);
    return { customers, invoices, accounts, byExternalId, replaced };
  },

  decide(books, input, { customers, invoices, accounts, byExternalId, replaced }) {
    const { externalId, invoiceIds = [], allocations = [], replacesPaymentId = null } = input;
    const holder = byExternalId.get(externalId);
    if (holder?.id !== replacesPaymentId) refuseTakenExternalId(holder, 'payment');
    if (replacesPaymentId !== null) checkReplaceable(holder, replaced.get(replacesPaymentId) ?? []);

    const payer = {
      customerId: found(customers.get(input.customerId), 'customer', ['customerId']).id,
      currency: input.amount.currency,
    };
    const amount = toMinorUnits(input.amount, ['amount', 'amount']);
    const shares =
      allocations.length > 0
        ? exactShares(payer, amount, allocations, invoices)
        : sharesInOrder(payer, amount, invoiceIds, invoices);
    const accountCode = receivingAccountCode(accounts, input.accountCode);
    const receivedOn = postingDate(books, input.receivedOn, 'receivedOn');

    const revision = holder ? holder.revision + 1 : 0;
    const payment = stagePayment(
      books,
      { ...payer, amount, receivedOn, accountCode, externalId, replacesPaymentId, revision },
      shares,
    );
    byExternalId.set(externalId, payment);
    return { payment };
  },
};

function invoicesNamedIn({ invoiceIds = [], allocations = [] }: RecordPayment): string[] {
  return [...invoiceIds, ...pluck(allocations, 'invoiceId')];
}

function checkReplaceable(holder: Payment | undefined, history: Movement[]): void {
  const path = ['replacesPaymentId'];
  if (!holder) {
    found(history[0], 'payment', path);
    throw new Refusal(
      'INVALID_INPUT',
      path,
      'A replacement must have the same externalId as the payment that it replaces.',
    );
  }
  if (!history.some(({ kind }) => kind === 'REVERSAL')) {
    throw new Refusal(
      'DUPLICATE_EXTERNAL_ID',
      path,
      'That payment still stands. Reverse it before you replace it.',
      holder.id,
    );
  }
}
