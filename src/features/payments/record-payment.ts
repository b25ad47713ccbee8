import { pluck } from '../../platform/values/collections';
import { toMinorUnits } from '../../platform/values/money';
import { found, Refusal, refuseTakenExternalId } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Books } from '../../platform/writer/books';
import type { Operation, Plain } from '../../platform/writer/operation';
import { Customer } from '../customers/customer.entity';
import { announceAmounts } from '../invoices/post-movements';
import type { Account } from '../ledger/account.entity';
import { postingDate } from '../ledger/posting-date';
import { CASH } from './accounts';
import { RecordPaymentInput } from './api/payment.inputs';
import { applyEarly } from './apply-early';
import { type AtBank, atBankOf, eventDetails } from './at-bank';
import { LoadedPayments, type PaymentDetails } from './loaded-payments';
import { loadBooked, loadMatches, type PassOnMatch, type RefuseIfBooked } from './matched-payments';
import { stagePayment } from './money-in';
import { Payment } from './payment.entity';
import { checkReceivingAccount, loadReceivingAccounts, receivingAccountCode } from './receiving-account';
import {
  backdateReplaced,
  checkReplacement,
  type Inherited,
  inheritRefund,
  loadReplaceable,
  moveCostOfFailedRefunds,
  requireReversed,
} from './replacement';
import { exactShares, sharesInOrder } from './shares';

export interface ForNewPayments {
  customers: Map<string | undefined, Customer>;
  accounts: Map<string | undefined, Account>;
  loaded: LoadedPayments;
  passOnMatch?: PassOnMatch;
  refuseIfBooked?: RefuseIfBooked;
}

export const recordPayment: Operation<RecordPaymentInput, { payment: Payment }, ForNewPayments> = {
  name: 'recordPayment',
  input: RecordPaymentInput,
  returns: { payment: Payment },
  size: (input) => invoicesNamedIn(input).length + (input.replacesPaymentId === undefined ? 0 : STORED_LIST_SIZE),

  check(input) {
    const { amount, accountCode, invoiceIds, allocations } = input;
    checkReceivingAccount(accountCode);
    atBankOf({ amount: toMinorUnits(amount, ['amount', 'amount']), currency: amount.currency }, input);
    allocations?.forEach((request, index) =>
      toMinorUnits({ amount: request.amount, currency: amount.currency }, ['allocations', index, 'amount']),
    );
    if (invoiceIds?.length && allocations?.length) {
      throw new Refusal('INVALID_INPUT', ['allocations'], 'Give invoiceIds or allocations, not both.');
    }
  },

  async load(transaction, inputs, opening) {
    const loaded = new LoadedPayments(transaction);
    const replacing = inputs.filter(({ replacesPaymentId }) => replacesPaymentId !== undefined);
    const [forNewPayments, passOnMatch, refuseIfBooked] = await Promise.all([
      loadForNewPayments(loaded, inputs),
      loadMatches(
        transaction,
        opening,
        inputs.flatMap(({ replacesPaymentId }) => replacesPaymentId ?? []),
      ),
      loadBooked(transaction, opening, (today) =>
        inputs.flatMap(({ customerId, amount, accountCode = CASH, receivedOn = today, separate }) =>
          separate
            ? []
            : { customerId, currency: amount.currency, amount: toMinorUnits(amount, []), accountCode, receivedOn },
        ),
      ),
      loaded.bankSides.load([], inputs),
      loaded.loadInvoices(inputs.flatMap(invoicesNamedIn)),
      loaded.invoiceHistories.load(replacing.flatMap(invoicesNamedIn)),
    ]);
    return { ...forNewPayments, passOnMatch, refuseIfBooked };
  },

  decide(books, input, forNewPayments) {
    const { loaded, passOnMatch, refuseIfBooked } = forNewPayments;
    const { invoiceIds = [], allocations = [], replacesPaymentId } = input;
    const { details, atBank, inherited } = checkPayment(books, input, forNewPayments);
    if (replacesPaymentId !== undefined) requireReversed(loaded, replacesPaymentId);
    if (!input.separate) refuseIfBooked?.(details);
    const shares =
      allocations.length > 0
        ? exactShares(details, details.amount, allocations, loaded.invoices)
        : sharesInOrder(details, details.amount, invoiceIds, loaded.invoices);

    // Once a reversal is backdated, its invoices can take money from before the day on which it reopened them.
    const isBackdated = backdateReplaced(books, loaded, details.replacesPaymentId, details.receivedOn);
    const payment = stagePayment(books, loaded, details, isBackdated ? [] : shares, { atBank });
    if (isBackdated && replacesPaymentId) passOnMatch?.(books, replacesPaymentId, payment);
    if (isBackdated) for (const share of shares) applyEarly(books, loaded, payment, share);
    for (const refund of inherited) inheritRefund(books, loaded, refund, payment);
    moveCostOfFailedRefunds(books, loaded, payment);
    loaded.announce(books, 'payment.recorded', payment, eventDetails(atBank, payment.currency));
    announceAmounts(books, pluck(shares, 'invoice'));
    return { payment };
  },
};

type Named = Partial<Pick<RecordPaymentInput, 'customerId' | 'accountCode' | 'externalId' | 'replacesPaymentId'>>;

/** What `checkPayment` needs. */
export async function loadForNewPayments(loaded: LoadedPayments, inputs: Named[]): Promise<ForNewPayments> {
  const [customers, accounts] = await Promise.all([
    loaded.transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),
    loadReceivingAccounts(loaded.transaction, inputs),
    loaded.loadPaymentsByExternalId(pluck(inputs, 'externalId')),
    loadReplaceable(loaded, pluck(inputs, 'replacesPaymentId')),
  ]);
  return { customers, accounts, loaded };
}

interface Checked {
  details: PaymentDetails;
  atBank: AtBank;
  inherited: Inherited[];
}

/** All that can be refused about a payment, apart from where its money goes. */
export function checkPayment(
  books: Books,
  input: Plain<RecordPaymentInput>,
  { customers, accounts, loaded }: ForNewPayments,
): Checked {
  const { externalId, replacesPaymentId = null } = input;
  const holder = loaded.paymentsByExternalId.get(externalId);
  if (holder?.id !== replacesPaymentId) refuseTakenExternalId(holder, 'payment');
  const details = {
    customerId: found(customers.get(input.customerId), 'customer', ['customerId']).id,
    currency: input.amount.currency,
    amount: toMinorUnits(input.amount, ['amount', 'amount']),
    accountCode: receivingAccountCode(accounts, input.accountCode),
    receivedOn: postingDate(books, input.receivedOn, 'receivedOn'),
    externalId,
    replacesPaymentId,
    revision: holder ? holder.revision + 1 : 0,
  };
  const inherited = replacesPaymentId === null ? [] : checkReplacement(loaded, replacesPaymentId, details);
  return { details, atBank: atBankOf(details, input), inherited };
}

function invoicesNamedIn({ invoiceIds = [], allocations = [] }: RecordPaymentInput): string[] {
  return [...invoiceIds, ...pluck(allocations, 'invoiceId')];
}
