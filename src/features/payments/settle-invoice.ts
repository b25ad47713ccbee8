import type { Transaction } from '../../platform/database/transaction';
import { groupBy, pluck, present } from '../../platform/values/collections';
import { describeMoney, toMinorUnits, toMinorUnitsIn } from '../../platform/values/money';
import { Refusal, refuseTakenExternalId } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { Invoice } from '../invoices/invoice.entity';
import { SETTLEMENT_KEY } from '../invoices/ledger-keys';
import { Movement } from '../invoices/movement.entity';
import { announceAmounts } from '../invoices/post-movements';
import { OPEN, requireStatus } from '../invoices/status';
import type { Account } from '../ledger/account.entity';
import { postingDate } from '../ledger/posting-date';
import { CASH } from './accounts';
import { allocationsIn } from './allocations';
import { SettleInvoiceInput } from './api/payment.inputs';
import { LoadedPayments } from './loaded-payments';
import { loadBooked, type RefuseIfBooked } from './matched-payments';
import { stagePayment } from './money-in';
import { Payment } from './payment.entity';
import { checkReceivingAccount, loadReceivingAccounts, receivingAccountCode } from './receiving-account';

interface Loaded {
  loaded: LoadedPayments;
  accounts: Map<string | undefined, Account>;
  /** The last payment of each invoice that is paid. */
  paidBy: Map<string | null, string | undefined>;
  refuseIfBooked: RefuseIfBooked;
}

export const settleInvoice: Operation<SettleInvoiceInput, { payment: Payment; invoice: Invoice }, Loaded> = {
  name: 'settleInvoice',
  input: SettleInvoiceInput,
  returns: { payment: Payment, invoice: Invoice },

  check({ amount, accountCode }) {
    checkReceivingAccount(accountCode);
    if (amount) toMinorUnits(amount, ['amount', 'amount']);
  },

  async load(transaction, inputs, opening) {
    const loaded = new LoadedPayments(transaction);
    const [accounts] = await Promise.all([
      loadReceivingAccounts(transaction, inputs),
      loaded.loadInvoices(pluck(inputs, 'invoiceId')),
      loaded.loadPaymentsByExternalId(pluck(inputs, 'externalId')),
    ]);
    const [paidBy, refuseIfBooked] = await Promise.all([
      lastPayments(transaction, [...loaded.invoices.values()]),
      loadBooked(transaction, opening, (today) =>
        inputs.flatMap(({ invoiceId, accountCode = CASH, receivedOn = today }) => {
          const invoice = loaded.invoices.get(invoiceId);
          if (!invoice) return [];
          const { customerId, currency, amountDue: amount } = invoice;
          return [{ customerId, currency, amount, accountCode, receivedOn }];
        }),
      ),
    ]);
    return { loaded, accounts, paidBy, refuseIfBooked };
  },

  decide(books, input, { loaded, accounts, paidBy, refuseIfBooked }) {
    const { externalId = null } = input;
    refuseTakenExternalId(loaded.paymentsByExternalId.get(externalId), 'payment');
    const invoice = loaded.invoice(input.invoiceId);
    if (invoice.status === 'PAID') {
      throw new Refusal(
        'INVOICE_ALREADY_PAID',
        ['invoiceId'],
        `Invoice ${present(invoice.number)} is already paid. If more money arrived, book it with recordPayment.`,
        paidBy.get(invoice.id),
      );
    }
    requireStatus(invoice, OPEN, 'settled');
    const { customerId, currency, amountDue: amount } = invoice;
    if (input.amount && toMinorUnitsIn(currency, input.amount, ['amount']) !== amount) {
      throw new Refusal(
        'AMOUNT_MISMATCH',
        ['amount', 'amount'],
        `${describeMoney(amount, currency)} is due. To book another amount, use recordPayment.`,
      );
    }
    const accountCode = receivingAccountCode(accounts, input.accountCode);
    const receivedOn = postingDate(books, input.receivedOn, 'receivedOn');
    const details = {
      customerId,
      currency,
      amount,
      receivedOn,
      accountCode,
      externalId,
      replacesPaymentId: null,
      revision: 0,
    };
    if (!input.separate) refuseIfBooked(details);

    books.update(invoice, { settlementCount: invoice.settlementCount + 1 });
    const payment = stagePayment(books, loaded, details, [{ invoice, amount }], { key: settlementKey(invoice) });
    loaded.announce(books, 'payment.recorded', payment);
    announceAmounts(books, [invoice]);
    paidBy.set(invoice.id, payment.id);
    return { payment, invoice };
  },
};

/** The ledger's own key: whatever key the caller sends, one settlement of one invoice can be posted only once. */
function settlementKey({ id, settlementCount }: Invoice): string {
  return `${SETTLEMENT_KEY}${id}${settlementCount > 1 ? `_${settlementCount}` : ''}`;
}

async function lastPayments(transaction: Transaction, invoices: Invoice[]): Promise<Loaded['paidBy']> {
  const paid = invoices.filter(({ status }) => status === 'PAID');
  const movements = await transaction.findAll(Movement, 'invoiceId', pluck(paid, 'id'));
  const histories = groupBy(movements, (movement) => movement.invoiceId);
  return new Map([...histories].map(([invoiceId, history]) => [invoiceId, appliedLast(history)]));
}

/** By the order of posting, whatever the days, so that a second click is told of the first. */
function appliedLast(history: Movement[]): string | undefined {
  const inForce = new Set<string | null>(pluck(allocationsIn(history), 'paymentId'));
  return (
    history.findLast(({ paymentId, dueChange }) => dueChange < 0n && inForce.has(paymentId))?.paymentId ?? undefined
  );
}
