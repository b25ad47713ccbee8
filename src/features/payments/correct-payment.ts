import { isDeepStrictEqual } from 'node:util';
import { groupBy, pick, pluck, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { money, toMinorUnits, toMoneyInput } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { OpenedBooks, Operation, Plain } from '../../platform/writer/operation';
import type { Movement } from '../invoices/movement.entity';
import { announceAmounts } from '../invoices/post-movements';
import { firstOpenDay } from '../ledger/posting-date';
import { allocationKeysIn } from './allocations';
import { CorrectPaymentInput, type RecordPaymentInput } from './api/payment.inputs';
import { applyEarly } from './apply-early';
import { type AtBank, checkStated, eventDetails, type Stated, undone } from './at-bank';
import { withFailuresCorrected, withRefundsCorrected } from './correct-refunds';
import { applyFreedCredit, freedCreditBeside, loadForReopening } from './freed-credit';
import { LoadedPayments } from './loaded-payments';
import { type Entered, loadBooked, loadMatches } from './matched-payments';
import { amountPayable, type Share } from './money-in';
import type { Invoices } from './money-out';
import { Payment } from './payment.entity';
import { checkReceivingAccount } from './receiving-account';
import { checkPayment, type ForNewPayments, loadForNewPayments } from './record-payment';
import { IF_IT_FAILED, redoHistory, refuseBelowRefunds, stepsToRedo } from './redo-history';
import { backdateReplaced, inheritRefund, moveCostOfFailedRefunds } from './replacement';
import { undoHistory } from './undo-history';

const APPLYING = ['PAYMENT', 'ALLOCATION', 'UNALLOCATION'];

/** Reverses a payment that was entered wrongly, and records a replacement that has done all that it did. */
export const correctPayment: Operation<CorrectPaymentInput, { payment: Payment }, ForNewPayments> = {
  name: 'correctPayment',
  input: CorrectPaymentInput,
  returns: { payment: Payment },
  size: () => STORED_LIST_SIZE,

  check({ amount, accountCode, fee, received, refunds = [], failedRefunds = [] }) {
    checkReceivingAccount(accountCode);
    if (amount) toMinorUnits(amount, ['amount', 'amount']);
    checkStated({ fee, received });
    refunds.forEach((refund, index) => checkStated(refund, ['refunds', index]));
    failedRefunds.forEach((failure, index) => checkStated(failure, ['failedRefunds', index]));
  },

  async load(transaction, inputs, opening) {
    const loaded = new LoadedPayments(transaction);
    const payments = await loaded.loadWithHistories(pluck(inputs, 'paymentId'));
    const movements = payments.flatMap(({ id }) => loaded.paymentHistories.of(id));
    const replacements = inputs.flatMap((input) => {
      const old = loaded.payments.get(input.paymentId);
      return old ? [replacementOf(old, input)] : [];
    });
    const opened = await opening;
    const entered = inputs.flatMap((input) => {
      const old = loaded.payments.get(input.paymentId);
      return (old && asOtherMoney(opened, old, input)) ?? [];
    });
    const [forNewPayments, passOnMatch, refuseIfBooked] = await Promise.all([
      loadForNewPayments(loaded, replacements),
      loadMatches(transaction, opening, pluck(payments, 'id')),
      loadBooked(transaction, opening, () => entered),
      loaded.bankSides.load(
        [],
        inputs.flatMap((input) => [input, ...(input.refunds ?? []), ...(input.failedRefunds ?? [])]),
      ),
      loadForReopening(loaded, allocationKeysIn(movements)),
      loaded.invoiceHistories.load(pluck(movements, 'invoiceId')),
    ]);
    return { ...forNewPayments, passOnMatch, refuseIfBooked };
  },

  decide(books, input, forNewPayments) {
    const { loaded, passOnMatch, refuseIfBooked } = forNewPayments;
    const { reason = 'entered wrongly' } = input;
    const old = loaded.payment(input.paymentId);
    const history = [...loaded.paymentHistories.of(old.id)];
    const { externalId, ...replacement } = replacementOf(old, input);
    if (externalId === undefined) {
      throw new Refusal(
        'INVALID_INPUT',
        ['externalId'],
        "This payment has no externalId. Give the bank's, or a receipt number.",
      );
    }
    const receivedOn = input.receivedOn ?? firstOpenDay(books, old.receivedOn);
    const oldAtBank = loaded.bankSides.ofArrival(old);
    const corrected = { ...replacement, ...statedFor(old, oldAtBank, input), externalId, receivedOn };
    const { details, atBank, inherited } = checkPayment(books, corrected, forNewPayments);
    if (asOtherMoney(books, old, input)) refuseIfBooked?.(details);
    const isSamePayer = details.customerId === old.customerId && details.currency === old.currency;
    if (!isSamePayer && history.some(({ kind }) => kind === 'REFUND')) {
      throw new Refusal(
        'INVALID_INPUT',
        ['customerId'],
        `That payment has had a refund, so its customer and currency must stay. ${IF_IT_FAILED}`,
      );
    }
    const invoices = [...loaded.invoicesIn(history).values()].filter(({ status }) => status !== 'CANCELLED');
    const dueBefore = new Map(invoices.map((invoice) => [invoice, invoice.amountDue]));
    const paid = isSamePayer ? paidBy(history, loaded.invoices) : [];
    const { reversedOn } = loaded.standingOf(old);
    // Since a reversal, other things may have happened to an invoice. It then takes only what it still can, at the end.
    const fitting = invoicesOf(paid.filter((share) => !reversedOn || hasFittedSince(reversedOn, share)));
    const asBooked = stepsToRedo(loaded, old, fitting, { receivedOn, atBank });
    const steps = withFailuresCorrected(
      withRefundsCorrected(asBooked, input.refunds ?? [], { old: oldAtBank, corrected: atBank }),
      input.failedRefunds ?? [],
    );
    refuseBelowRefunds(steps, details);
    const freed = freedCreditBeside(loaded, old);

    const correction = { books, loaded, name: `correction of payment ${externalId} (${reason})` };
    backdateReplaced(books, loaded, old.replacesPaymentId, receivedOn);
    undoHistory(correction, old);
    if (!reversedOn) {
      loaded.announce(books, 'payment.reversed', old, {
        reason,
        amountTakenBack: money(old.amount, old.currency),
        ...eventDetails(undone(oldAtBank), old.currency),
      });
    }

    const payment = loaded.addPayment(books, details, (id) =>
      redoHistory(correction, steps, fitting, { id, ...details }),
    );
    passOnMatch?.(books, old.id, payment);
    for (const share of paid) if (!fitting.has(share.invoice.id)) applyEarly(books, loaded, payment, share);
    let growth = details.amount - old.amount;
    for (const { invoice, wasMeantFor } of paid) {
      if (growth > 0n && wasMeantFor && amountPayable(invoice) > 0n)
        growth -= applyEarly(books, loaded, payment, { invoice, amount: growth });
    }
    for (const refund of inherited) if (refund.from !== old) inheritRefund(books, loaded, refund, payment);
    moveCostOfFailedRefunds(books, loaded, payment);
    loaded.announce(books, 'payment.recorded', payment, eventDetails(atBank, payment.currency));

    const reopened = [...dueBefore].flatMap(([{ id: invoiceId, amountDue }, due]) =>
      amountDue > due ? [{ invoiceId, amount: amountDue - due }] : [],
    );
    applyFreedCredit(books, loaded, freed, reopened, receivedOn);
    announceAmounts(books, invoices);
    return { payment };
  },
};

type Replacement = Omit<Plain<RecordPaymentInput>, 'externalId'> & { externalId?: string };

function replacementOf(old: Payment, changes: CorrectPaymentInput): Replacement {
  return {
    customerId: changes.customerId ?? old.customerId,
    amount: changes.amount ?? toMoneyInput(old),
    externalId: changes.externalId ?? old.externalId ?? undefined,
    accountCode: changes.accountCode ?? old.accountCode,
    replacesPaymentId: old.id,
  };
}

/** The replacement, if it is to be checked against what bank lines have booked. An unchanged one would find itself. */
function asOtherMoney(opened: OpenedBooks, old: Payment, changes: CorrectPaymentInput): Entered | undefined {
  const { customerId, accountCode = old.accountCode, amount: paid } = replacementOf(old, changes);
  const entered = { customerId, accountCode, currency: paid.currency, amount: toMinorUnits(paid, []) };
  if (changes.separate || isDeepStrictEqual(entered, pick(old, ['customerId', 'accountCode', 'currency', 'amount'])))
    return undefined;
  return { ...entered, receivedOn: changes.receivedOn ?? firstOpenDay(opened, old.receivedOn) };
}

/** What is left out stays as it was, and null removes it. */
function statedFor(old: Payment, was: AtBank, changes: Stated): Plain<Pick<RecordPaymentInput, 'fee' | 'received'>> {
  const {
    fee = was.fee > 0n ? toMoneyInput({ amount: was.fee, currency: was.currency }) : null,
    received = was.currency === old.currency ? null : toMoneyInput(was),
  } = changes;
  return { fee: fee ?? undefined, received: received ?? undefined };
}

interface Paid extends Share {
  /** False once the payment has been taken off the invoice. A refund does not change what it was for. */
  wasMeantFor: boolean;
}

/** What each invoice has of the payment, or had until it was reversed. In the order of paying. */
function paidBy(history: Movement[], invoices: Invoices): Paid[] {
  return [...groupBy(history, ({ invoiceId }) => invoiceId)].flatMap(([invoiceId, movements]) => {
    const invoice = invoices.get(invoiceId);
    const amount = -sum(movements, ({ kind, dueChange }) => (kind === 'REVERSAL' ? 0n : dueChange));
    const wasMeantFor = sum(movements, ({ kind, dueChange }) => (APPLYING.includes(kind) ? dueChange : 0n)) < 0n;
    return invoice ? [{ invoice, amount: amount > 0n ? amount : 0n, wasMeantFor }] : [];
  });
}

function hasFittedSince(day: Day, { invoice, amount }: Share): boolean {
  return amount <= invoice.amountDue && present(invoice.lastRaisedOn) <= day;
}

function invoicesOf(shares: Share[]): Invoices {
  return new Map(shares.map(({ invoice }) => [invoice.id, invoice]));
}
