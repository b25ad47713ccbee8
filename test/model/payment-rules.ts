import type { Reply } from '../support/firm';
import { amountIn, CREDIT, RECEIVABLE, type Rules } from './billing-rules';
import { applied, type Invoice, least, type Model, type Payment, type Share, total, upTo } from './model';
import { toMinor } from './units';

/** Money that arrives goes straight to its invoices, or waits as credit for the first day on which they can take it. */
function receive(model: Model, payment: Payment, amount: bigint, shares: Share[], day: string) {
  const { id, accountCode, currency } = payment;
  model.add(`${currency} collected`, amount, day);
  model.post(accountCode, CREDIT, amount, currency, day);
  const dated = shares.map((share) => ({ ...share, firstDay: model.lastRaise(`due ${share.invoice.id}`).day }));
  const atOnce = dated.filter(({ firstDay }) => firstDay <= day);
  model.add(`unapplied ${id}`, amount - total(atOnce.map((share) => share.amount)), day);
  for (const share of dated) {
    if (share.firstDay > day) model.add(`unapplied ${id}`, -share.amount, share.firstDay);
    apply(model, share, share.firstDay > day ? share.firstDay : day);
  }
}

function apply(model: Model, share: Share, day: string) {
  model.take(`due ${share.invoice.id}`, share.amount, day);
  model.add(applied(share), share.amount, day);
  model.post(CREDIT, RECEIVABLE, share.amount, share.payment.currency, day);
}

function unapply(model: Model, share: Share, day: string) {
  model.take(applied(share), share.amount, day);
  model.add(`due ${share.invoice.id}`, share.amount, day);
  model.post(RECEIVABLE, CREDIT, share.amount, share.payment.currency, day);
}

/** Returns the shares that it took back from invoices. */
function payOut(model: Model, payment: Payment, amount: bigint, day: string) {
  const { id, accountCode, currency } = payment;
  model.refuseIf(amount > amountLeft(model, payment), 'AMOUNT_TOO_LARGE');
  const fromCredit = least(amount, model.amount(`unapplied ${id}`));
  const reopened = upTo(amount - fromCredit, model.shares([payment], model.invoices));
  model.take(`unapplied ${id}`, fromCredit, day);
  for (const share of reopened) unapply(model, share, day);
  model.post(CREDIT, accountCode, amount, currency, day);
  model.add(`${currency} collected`, -amount, day);
  return reopened;
}

export function amountLeft(model: Model, payment: Payment) {
  const shares = model.shares([payment], model.invoices);
  return model.amount(`unapplied ${payment.id}`) + total(shares.map(({ amount }) => amount));
}

function payable(model: Model, payment: Payment, invoiceId: string): Invoice {
  const invoice = model.invoice(invoiceId);
  model.refuseIf(invoice.customerId !== payment.customerId, 'INVALID_INPUT');
  model.refuseIf(invoice.currency !== payment.currency, 'CURRENCY_MISMATCH');
  return invoice;
}

function exactShares(model: Model, payment: Payment, allocations: Reply[]): Share[] {
  return allocations.map(({ invoiceId, amount }) => {
    model.refuseIf(model.amount(`due ${invoiceId}`) === 0n, 'INVALID_INVOICE_STATUS');
    const invoice = payable(model, payment, invoiceId);
    return { payment, invoice, amount: toMinor({ amount, currency: payment.currency }) };
  });
}

function holderOf(model: Model, externalId: string | undefined) {
  return model.payments.findLast((payment) => externalId && payment.externalId === externalId);
}

export const paymentRules: Rules = {
  settleInvoice(model, { invoiceId, amount: money, externalId, receivedOn, accountCode = 'cash' }, made) {
    if (model.refuseIf(holderOf(model, externalId), 'DUPLICATE_EXTERNAL_ID')) return;
    const invoice = model.invoice(invoiceId);
    const { customerId, currency } = invoice;
    const amount = model.amount(`due ${invoiceId}`);
    if (model.refuseIf(model.status(invoice) === 'PAID', 'INVOICE_ALREADY_PAID')) return;
    if (model.refuseIf(amount === 0n, 'INVALID_INVOICE_STATUS')) return;
    model.refuseIf(money && amountIn(model, currency, money) !== amount, 'AMOUNT_MISMATCH');

    const payment = model.keep(model.payments, { id: made.payment?.id, customerId, currency, accountCode, externalId });
    receive(model, payment, amount, [{ payment, invoice, amount }], model.postingDay(receivedOn));
  },

  recordPayment(model, { customerId, externalId, accountCode = 'cash', invoiceIds = [], ...input }, made) {
    const holder = holderOf(model, externalId);
    const replacesHolder = holder?.id === input.replacesPaymentId && model.amount(`reversed ${holder?.id}`) > 0n;
    if (model.refuseIf(holder && !replacesHolder, 'DUPLICATE_EXTERNAL_ID')) return;

    const [amount, currency] = [toMinor(input.amount), input.amount.currency];
    const payment = model.keep(model.payments, { id: made.payment?.id, customerId, currency, accountCode, externalId });
    const inFull = [...new Set<string>(invoiceIds)].map((id) => ({
      payment,
      invoice: payable(model, payment, id),
      amount: model.amount(`due ${id}`),
    }));
    const shares = input.allocations ? exactShares(model, payment, input.allocations) : upTo(amount, inFull);
    model.refuseIf(total(shares.map((share) => share.amount)) > amount, 'AMOUNT_TOO_LARGE');
    receive(model, payment, amount, shares, model.postingDay(input.receivedOn));
  },

  allocatePayment(model, { paymentId, allocations, effectiveOn }) {
    const day = model.postingDay(effectiveOn);
    for (const share of exactShares(model, model.payment(paymentId), allocations)) {
      model.take(`unapplied ${paymentId}`, share.amount, day);
      apply(model, share, day);
    }
  },

  unallocatePayment(model, { paymentId, invoiceId, effectiveOn }) {
    const [share] = model.shares([model.payment(paymentId)], [model.invoice(invoiceId)]);
    const day = model.postingDay(effectiveOn);
    if (model.refuseIf(!share, 'INVALID_INPUT')) return;
    unapply(model, share!, day);
    model.add(`unapplied ${paymentId}`, share!.amount, day);
  },

  refundPayment(model, { paymentId, amount: money, externalId, refundedOn }, made) {
    const isTaken = model.refunds.some((refund) => refund.externalId === externalId);
    if (model.refuseIf(isTaken, 'DUPLICATE_EXTERNAL_ID')) return;
    const payment = model.payment(paymentId);
    const [id, amount, day] = [made.refund?.id, amountIn(model, payment.currency, money), model.postingDay(refundedOn)];
    model.keep(model.refunds, { id, payment, externalId, amount, reopened: payOut(model, payment, amount, day) });
    model.add(`refunded ${id}`, amount, day);
  },

  failRefund(model, { refundId, effectiveOn }) {
    const { payment, amount, reopened } = model.refunds.find(({ id }) => id === refundId)!;
    if (model.refuseIf(model.amount(`refunded ${refundId}`) === 0n, 'ALREADY_REVERSED')) return;
    const day = model.postingDay(effectiveOn);
    model.take(`refunded ${refundId}`, amount, day);
    const stillDue = reopened.map((share) => ({
      ...share,
      amount: least(share.amount, model.amount(`due ${share.invoice.id}`)),
    }));
    receive(model, payment, amount, stillDue, day);
  },

  reversePayment(model, { paymentId, effectiveOn }) {
    const payment = model.payment(paymentId);
    const [amount, day] = [amountLeft(model, payment), model.postingDay(effectiveOn)];
    model.refuseIf(amount === 0n, 'ALREADY_REVERSED');
    payOut(model, payment, amount, day);
    model.add(`reversed ${paymentId}`, amount, day);
  },
};
