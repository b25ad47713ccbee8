import type { Reply } from '../support/firm';
import { applied, type Invoice, least, type Line, type Model, total, upTo } from './model';
import { percentOf, toMinor } from './units';

/** `made` is the server's payload. The model takes the ids of new records from it, and nothing else. */
export type Rules = Record<string, (model: Model, input: Reply, made: Reply) => void>;

export const RECEIVABLE = 'accounts-receivable';
export const CREDIT = 'customer-credit';

function price(lines: Line[], feePercent: string) {
  const rates = [...new Set(lines.map((line) => line.taxPercent))].map((percent) => {
    const net = total(lines.filter((line) => line.taxPercent === percent).map((line) => line.net));
    const fee = percentOf(net, feePercent);
    return { percent, net, fee, tax: percentOf(net + fee, percent) };
  });
  return { rates, total: total(rates.map(({ net, fee, tax }) => net + fee + tax)) };
}

/** Bills these lines, or with a sign of -1 takes them back. */
function bill(model: Model, { currency, feePercent }: Invoice, lines: Line[], sign: bigint, day: string) {
  for (const { percent, net, fee, tax } of price(lines, feePercent).rates) {
    model.post(RECEIVABLE, 'revenue', sign * net, currency, day);
    model.post(RECEIVABLE, 'fee-revenue', sign * fee, currency, day);
    model.post(RECEIVABLE, 'tax-payable', sign * tax, currency, day);
    model.add(`${currency} tax at ${percent}`, sign * tax, day);
    model.add(`${currency} invoiced`, sign * (net + fee + tax), day);
  }
}

function undoWriteOff(model: Model, { id, currency }: Invoice, amount: bigint, day: string) {
  model.take(`written off ${id}`, amount, day);
  model.add(`due ${id}`, amount, day);
  model.post(RECEIVABLE, 'bad-debt', amount, currency, day);
}

export function amountIn(model: Model, currency: string, money: Reply) {
  model.refuseIf(money.currency !== currency, 'CURRENCY_MISMATCH');
  return toMinor(money);
}

export const billingRules: Rules = {
  createInvoice(model, { customerId, currency, dueOn, platformFeePercent: feePercent, ...input }, made) {
    const lines = input.lines.map(({ quantity, unitPrice, discountPercent, taxPercent }: Reply, index: number) => ({
      id: made.invoice?.lines[index].id,
      net: percentOf(BigInt(quantity) * toMinor({ amount: unitPrice, currency }), String(100 - discountPercent)),
      taxPercent,
    }));
    const { total } = price(lines, feePercent);
    model.refuseIf(total < 0n, 'INVALID_INPUT');
    const id = made.invoice?.id;
    model.keep(model.invoices, { id, customerId, currency, dueOn, feePercent, lines, total, stage: 'DRAFT' });
  },

  sendInvoice(model, { invoiceId, issuedOn }) {
    const invoice = model.invoice(invoiceId);
    model.refuseIf(invoice.stage !== 'DRAFT', 'INVALID_INVOICE_STATUS');
    const day = model.postingDay(issuedOn);
    model.set(invoice, { stage: 'ISSUED' });
    model.add(`due ${invoiceId}`, invoice.total, day);
    bill(model, invoice, invoice.lines, 1n, day);
  },

  importInvoices(model, { customerId, number, issuedOn, dueOn, effectiveOn, amountDue }, made) {
    model.refuseIf(
      model.invoices.some(({ importedAs }) => importedAs === number),
      'DUPLICATE',
    );
    model.refuseIf(model.postingDay(effectiveOn) < issuedOn, 'DATE_TOO_EARLY');
    const [id, total, currency] = [made.invoice?.id, toMinor(amountDue), amountDue.currency];
    const lines = [{ id: made.invoice?.lines[0].id, net: total, taxPercent: '0' }];
    const terms = { customerId, currency, dueOn, feePercent: '0' };
    model.keep(model.invoices, { id, ...terms, lines, total, stage: 'ISSUED', importedAs: number });
    model.add(`due ${id}`, total, effectiveOn);
    model.post(RECEIVABLE, 'opening-balances', total, currency, effectiveOn);
  },

  cancelInvoice(model, { invoiceId }) {
    const invoice = model.invoice(invoiceId);
    if (invoice.stage !== 'DRAFT') {
      const isUntouched = invoice.stage === 'ISSUED' && model.amount(`due ${invoiceId}`) === invoice.total;
      if (model.refuseIf(!isUntouched, 'INVALID_INVOICE_STATUS')) return;
      model.take(`due ${invoiceId}`, invoice.total, model.today);
      if (invoice.importedAs) model.post('opening-balances', RECEIVABLE, invoice.total, invoice.currency, model.today);
      else bill(model, invoice, invoice.lines, -1n, model.today);
    }
    model.set(invoice, { stage: 'CANCELLED' });
  },

  issueCreditNote(model, { invoiceId, lines: requests, issuedOn }) {
    const invoice = model.invoice(invoiceId);
    const { currency, feePercent } = invoice;
    const status = model.status(invoice);
    if (model.refuseIf(['DRAFT', 'CANCELLED', 'CREDITED'].includes(status), 'INVALID_INVOICE_STATUS')) return;
    const day = model.postingDay(issuedOn);

    const creditedSoFar = () => invoice.lines.map((line) => ({ ...line, net: model.amount(`credited ${line.id}`) }));
    const before = creditedSoFar();
    for (const { id, net } of invoice.lines) {
      const request = requests?.find((each: Reply) => each.invoiceLineId === id);
      const left = net - model.amount(`credited ${id}`);
      const credit = requests ? toMinor({ amount: request?.net ?? '0', currency }) : left;
      model.refuseIf(credit * net < 0n, 'INVALID_INPUT');
      model.refuseIf(credit * credit > left * left, 'AMOUNT_TOO_LARGE');
      model.add(`credited ${id}`, credit, day);
    }
    const after = creditedSoFar();
    const amount = price(after, feePercent).total - price(before, feePercent).total;
    model.refuseIf(price(after, feePercent).total > invoice.total || (!requests && amount === 0n), 'AMOUNT_TOO_LARGE');
    if (model.refuseIf(amount <= 0n, 'INVALID_INPUT')) return;

    // What the amount due cannot cover is made due again first: the write-off, then the payments.
    const missing = () => amount - least(amount, model.amount(`due ${invoiceId}`));
    undoWriteOff(model, invoice, least(missing(), model.amount(`written off ${invoiceId}`)), day);
    for (const share of upTo(missing(), model.shares(model.payments, [invoice]))) {
      model.take(applied(share), share.amount, day);
      model.add(`due ${invoiceId}`, share.amount, day);
      model.add(`unapplied ${share.payment.id}`, share.amount, day);
      model.post(RECEIVABLE, CREDIT, share.amount, currency, day);
    }
    model.take(`due ${invoiceId}`, amount, day);
    model.add(`credited ${invoiceId}`, amount, day);
    bill(model, invoice, before, 1n, day);
    bill(model, invoice, after, -1n, day);
  },

  writeOffInvoice(model, { invoiceId, amount: money, effectiveOn }) {
    const { currency } = model.invoice(invoiceId);
    const due = model.amount(`due ${invoiceId}`);
    if (model.refuseIf(due === 0n, 'INVALID_INVOICE_STATUS')) return;
    const [amount, day] = [money ? amountIn(model, currency, money) : due, model.postingDay(effectiveOn)];
    model.take(`due ${invoiceId}`, amount, day);
    model.add(`written off ${invoiceId}`, amount, day);
    model.post('bad-debt', RECEIVABLE, amount, currency, day);
  },

  undoWriteOff(model, { invoiceId, amount: money, effectiveOn }) {
    const invoice = model.invoice(invoiceId);
    const writtenOff = model.amount(`written off ${invoiceId}`);
    if (model.refuseIf(writtenOff === 0n, 'INVALID_INVOICE_STATUS')) return;
    const amount = money ? amountIn(model, invoice.currency, money) : writtenOff;
    undoWriteOff(model, invoice, amount, model.postingDay(effectiveOn));
  },

  markOverdueInvoices(model) {
    for (const invoice of model.invoices)
      if (model.status(invoice) === 'SENT' && invoice.dueOn < model.today) model.set(invoice, { isOverdue: true });
  },
};
