import { hash } from 'node:crypto';
import type { Invoice, Model, Payment } from './model';
import { amountLeft } from './payment-rules';
import { DECIMALS, shift, toMoney } from './units';

export const MAX_BACKDATING_DAYS = 12;
export const TAX_RATES = ['0', '5', '9.975', '20'];

const WEIGHTS = {
  createInvoice: 9,
  sendInvoice: 9,
  importInvoices: 1,
  cancelInvoice: 2,
  issueCreditNote: 7,
  writeOffInvoice: 4,
  undoWriteOff: 3,
  markOverdueInvoices: 1,
  settleInvoice: 4,
  recordPayment: 9,
  allocatePayment: 6,
  unallocatePayment: 4,
  refundPayment: 6,
  failRefund: 3,
  reversePayment: 3,
  postTransaction: 3,
  reverseTransaction: 2,
  closePeriod: 2,
  reopenPeriod: 2,
};

export type Mutation = keyof typeof WEIGHTS;
export const MUTATIONS = Object.keys(WEIGHTS) as Mutation[];
const WEIGHTED = MUTATIONS.flatMap((mutation) => Array<Mutation>(WEIGHTS[mutation]).fill(mutation));

/** Makes up inputs from a seed: mostly plausible, often at a limit, sometimes wrong. */
export class Workload {
  private drawCount = 0;

  constructor(
    private readonly seed: string,
    private readonly model: Model,
    private readonly customerIds: string[],
  ) {}

  below(limit: number) {
    return parseInt(hash('sha1', `${this.seed} ${this.drawCount++}`).slice(0, 12), 16) % limit;
  }

  chance(percent: number) {
    return this.below(100) < percent;
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)]!;
  }

  /** One of the mutations that the books have the records for. */
  mutation(): Mutation {
    const { invoices, payments, refunds, journals } = this.model;
    const mutation = invoices.length > 0 ? this.pick(WEIGHTED) : 'createInvoice';
    if (/^(allocate|unallocate|refund|reverse)Payment/.test(mutation) && payments.length === 0) return 'recordPayment';
    if (mutation === 'failRefund' && refunds.length === 0) return this.mutation();
    return mutation === 'reverseTransaction' && journals.length === 0 ? 'postTransaction' : mutation;
  }

  input(mutation: Mutation): object | undefined {
    return this.inputs[mutation]();
  }

  private readonly inputs: Record<Mutation, () => object | undefined> = {
    createInvoice: () => {
      const currency = this.currency();
      const lines = this.times(3, () => ({
        description: 'Work',
        quantity: this.chance(12) ? -1 : 1 + this.below(4),
        unitPrice: toMoney(this.chance(5) ? 0n : this.anyAmount(), currency).amount,
        discountPercent: this.pick([0, 0, 12.5]),
        taxPercent: this.pick(TAX_RATES),
      }));
      const platformFeePercent = this.pick(['0', '1.5']);
      return { customerId: this.pick(this.customerIds), currency, dueOn: this.dueDay(), platformFeePercent, lines };
    },
    sendInvoice: () => ({ invoiceId: this.invoice(({ stage }) => stage === 'DRAFT').id, issuedOn: this.day() }),
    importInvoices: () => ({
      customerId: this.pick(this.customerIds),
      number: `OLD-${this.below(20)}`,
      issuedOn: shift(this.model.today, -8 - this.below(30)),
      dueOn: this.dueDay(),
      effectiveOn: this.day() ?? this.model.today,
      amountDue: toMoney(this.anyAmount(), this.currency()),
    }),
    cancelInvoice: () => ({ invoiceId: this.invoice(({ id, total }) => this.due(id) === total).id }),
    issueCreditNote: () => {
      const { id, lines, currency } = this.invoice(({ stage }) => stage === 'ISSUED');
      const requests = lines.slice(this.below(lines.length)).map((line) => {
        const [left, sign] = [line.net - this.model.amount(`credited ${line.id}`), line.net < 0n ? -1n : 1n];
        return { invoiceLineId: line.id, net: toMoney(sign * this.near(sign * left), currency).amount };
      });
      return { invoiceId: id, issuedOn: this.day(), lines: this.maybe(75, requests) };
    },
    writeOffInvoice: () => ({ ...this.partOf('due'), effectiveOn: this.day() }),
    undoWriteOff: () => ({ ...this.partOf('written off'), effectiveOn: this.day() }),
    markOverdueInvoices: () => undefined,
    settleInvoice: () => ({
      ...this.partOf('due'),
      ...this.receipt(),
      externalId: this.maybe(50, this.externalId(this.model.payments)),
    }),
    recordPayment: () => {
      const { customerId, currency } = this.invoice(({ id }) => this.due(id) > 0n);
      const invoices = this.times(3, () => this.invoiceFor({ customerId, currency }));
      const amount = toMoney(this.anyAmount() * 3n, currency);
      const base = { customerId, amount, ...this.receipt(), externalId: this.externalId(this.model.payments) };
      const reversed = this.recent(this.model.payments, ({ id }) => this.model.amount(`reversed ${id}`) > 0n);
      if (reversed?.externalId && this.chance(15))
        return { ...base, externalId: reversed.externalId, replacesPaymentId: reversed.id };
      if (this.chance(25)) return { ...base, allocations: this.allocations(invoices, currency) };
      return { ...base, invoiceIds: this.maybe(85, invoices)?.map(({ id }) => id) };
    },
    allocatePayment: () => {
      const payment = this.payment(({ id }) => this.model.amount(`unapplied ${id}`) > 0n);
      const invoices = this.times(2, () => this.invoiceFor(payment));
      const allocations = this.allocations(invoices, payment.currency, this.model.amount(`unapplied ${payment.id}`));
      return { paymentId: payment.id, allocations, effectiveOn: this.day() };
    },
    unallocatePayment: () => {
      const payment = this.payment((each) => this.model.shares([each], this.model.invoices).length > 0);
      const invoice = this.invoice((each) => this.model.shares([payment], [each]).length > 0);
      return { paymentId: payment.id, invoiceId: invoice.id, effectiveOn: this.day() };
    },
    refundPayment: () => {
      const payment = this.payment((each) => amountLeft(this.model, each) > 0n);
      const amount = this.money(this.near(amountLeft(this.model, payment)), payment.currency);
      return { paymentId: payment.id, amount, externalId: this.externalId(this.model.refunds), refundedOn: this.day() };
    },
    failRefund: () => ({
      refundId: this.recent(this.model.refunds, ({ id }) => this.model.amount(`refunded ${id}`) > 0n)!.id,
      effectiveOn: this.day(),
    }),
    reversePayment: () => ({ paymentId: this.payment(() => true).id, effectiveOn: this.day(), reason: 'Bounced' }),
    postTransaction: () => {
      const [amount, currency] = [this.anyAmount(), this.currency()];
      const entries = ['DEBIT', 'CREDIT'].map((direction) => ({
        direction,
        accountCode: this.pick(
          this.chance(10) ? ['accounts-receivable', 'customer-credit'] : ['cash', 'tax-payable', 'opening-balances'],
        ),
        amount: this.money(amount + BigInt(this.chance(8)), currency),
      }));
      return { description: 'Adjustment', effectiveOn: this.day(), entries };
    },
    reverseTransaction: () => ({ transactionId: this.pick(this.model.journals.slice(-3)).id, effectiveOn: this.day() }),
    closePeriod: () => ({ through: shift(this.model.today, -this.below(MAX_BACKDATING_DAYS + 4)) }),
    reopenPeriod: () => ({ from: this.maybe(60, shift(this.model.today, -this.below(20))), reason: 'Audit' }),
  };

  private maybe<Value>(percent: number, value: Value) {
    return this.chance(percent) ? value : undefined;
  }

  private times<Item>(most: number, make: () => Item) {
    return Array.from({ length: 1 + this.below(most) }, make);
  }

  /** Keeps to the latest records that suit, so that each gets a long history. */
  private recent<Item>(items: Item[], suits: (item: Item) => boolean): Item | undefined {
    const suitable = this.chance(90) ? items.filter(suits) : [];
    return this.pick(suitable.length > 0 ? suitable.slice(-4) : items);
  }

  private invoice(suits: (invoice: Invoice) => boolean) {
    return this.recent(this.model.invoices, suits)!;
  }

  private payment(suits: (payment: Payment) => boolean) {
    return this.recent(this.model.payments, suits)!;
  }

  private invoiceFor(payer: Pick<Payment, 'customerId' | 'currency'>) {
    return this.invoice(
      ({ id, customerId, currency }) =>
        customerId === payer.customerId && currency === payer.currency && this.due(id) > 0n,
    );
  }

  private due(invoiceId: string) {
    return this.model.amount(`due ${invoiceId}`);
  }

  private partOf(pocket: string) {
    const { id, currency } = this.invoice((each) => this.model.amount(`${pocket} ${each.id}`) > 0n);
    const amount = this.money(this.near(this.model.amount(`${pocket} ${id}`)), currency);
    return { invoiceId: id, amount: this.maybe(55, amount) };
  }

  private allocations(invoices: Invoice[], currency: string, available?: bigint) {
    return [...new Set(invoices)].map(({ id }) => ({
      invoiceId: id,
      amount: toMoney(this.near(available && available < this.due(id) ? available : this.due(id)), currency).amount,
    }));
  }

  private receipt() {
    return { receivedOn: this.day(), accountCode: this.maybe(25, 'stripe-clearing') };
  }

  private externalId(holders: { externalId?: string }[]) {
    return (this.chance(8) ? this.pick(holders)?.externalId : undefined) ?? `bank-${this.drawCount}`;
  }

  private currency() {
    return this.pick(['USD', ...Object.keys(DECIMALS)]);
  }

  private money(amount: bigint, currency: string) {
    return toMoney(amount, this.chance(5) ? this.currency() : currency);
  }

  private anyAmount() {
    return BigInt(1 + this.below(this.chance(15) ? 10 : 20_000));
  }

  /** Above zero: the limit, one more, or a part of it. */
  private near(limit: bigint) {
    const part = (limit * BigInt(this.below(100))) / 100n;
    return this.pick([limit, limit, limit, limit + 1n, part, part, part, part, part]) || 1n;
  }

  /** Left out for today; else backdated, or rarely tomorrow. */
  private day() {
    return this.maybe(65, shift(this.model.today, this.chance(4) ? 1 : -this.below(MAX_BACKDATING_DAYS + 1)));
  }

  private dueDay() {
    return shift(this.model.today, this.below(100) - 70);
  }
}
