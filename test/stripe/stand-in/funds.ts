import type Stripe from 'stripe';
import { balanceTransaction, type Change } from './balance';
import { fail, startPayment, succeed } from './payment-intents';
import { newId, type StripeAccount } from './stripe-account';

type Intent = Stripe.PaymentIntent;

const DAY_SECONDS = 86_400;

/** What moves an account's balance, and what Stripe charges for it. Amounts are in Stripe's units. */
export class Funds {
  /** The currencies that are not converted. Any other becomes the first. */
  settlesIn = ['usd'];
  /** Units of that first currency for one unit of another. */
  rates: Record<string, number> = {};
  pricing = { share: 0.029, fixed: 30, dispute: 1_500, taxShare: 0 };
  /** While this is set, a charge's balance transaction does not exist until `catchUp`, as with asynchronous capture. */
  lags = false;
  private readonly late: Stripe.BalanceTransaction[] = [];
  private readonly charges = new Map<string, Stripe.Charge>();

  constructor(readonly account: StripeAccount) {
    account.on('charged', (intent) => {
      if (!this.charges.has(intent.latest_charge as string)) this.credit(intent, 'charge');
    });
  }

  record(change: Change) {
    return this.account.store(balanceTransaction(this.account, change));
  }

  catchUp() {
    for (const item of this.late.splice(0)) this.account.store(item);
  }

  async charge(amount: number, currency: string, invoiceId?: string) {
    const intent = startPayment(this.account, amount, currency, invoiceId ? { invoice_id: invoiceId } : {});
    await succeed(this.account, intent);
    return intent;
  }

  /** Before 2025-03-31, the balance got all of a hold, and lost the rest again by a refund. */
  async capturePart(held: number, captured: number, currency: string, invoiceId: string) {
    const intent = startPayment(this.account, held, currency, { invoice_id: invoiceId });
    this.credit(intent, 'charge', captured);
    const source = this.refundOf(intent, held - captured, 'succeeded');
    this.record({
      type: 'refund',
      reporting_category: 'partial_capture_reversal',
      source,
      ...this.settled(captured - held, currency),
    });
    Object.assign(intent, { status: 'succeeded', amount_received: captured });
    await this.account.publish('payment_intent.succeeded', intent);
  }

  /** A bank debit is in the pending balance from the start. `succeed` or `failDebit` ends it. */
  startDebit(amount: number, currency: string, invoiceId?: string) {
    const intent = startPayment(this.account, amount, currency, invoiceId ? { invoice_id: invoiceId } : {});
    this.credit(intent, 'payment');
    return intent;
  }

  async failDebit(intent: Intent) {
    const source = this.refundOf(intent, intent.amount, 'succeeded');
    const type = 'payment_failure_refund';
    this.record({
      type,
      reporting_category: 'charge_failure',
      source,
      ...this.settled(-intent.amount, intent.currency),
    });
    await fail(this.account, intent);
  }

  /** At today's rate. The charge's fee is not given back. */
  async refund(intent: Intent, amount: number, status = 'succeeded') {
    const source = this.refundOf(intent, amount, status);
    source.balance_transaction = this.record({ type: 'refund', source, ...this.settled(-amount, intent.currency) }).id;
    await this.account.publish('refund.created', source);
    return source;
  }

  /** That of a local payment method comes back as a second `payment_refund`. */
  async failRefund(source: Stripe.Refund, type: 'refund_failure' | 'payment_refund' = 'refund_failure') {
    source.status = 'failed';
    const category = type === 'payment_refund' ? 'refund' : type;
    const settled = this.settled(source.amount, source.currency);
    const returned = this.record({ type, reporting_category: category, source, ...settled });
    source.failure_balance_transaction = returned.id;
    await this.account.publish('refund.failed', source);
  }

  async dispute({ id, amount, currency, latest_charge: charge }: Intent) {
    const source = this.account.store({
      id: newId('dp'),
      object: 'dispute',
      amount,
      balance_transactions: [],
      charge,
      created: this.account.now,
      currency,
      evidence: {},
      evidence_details: { has_evidence: false, past_due: false, submission_count: 0 },
      is_charge_refundable: false,
      livemode: false,
      metadata: {},
      payment_intent: id,
      reason: 'general',
      status: 'needs_response',
    } as unknown as Stripe.Dispute);
    this.moveDisputed(source, 'dispute', -amount, this.pricing.dispute);
    await this.account.publish('charge.dispute.funds_withdrawn', source);
    return source;
  }

  /** In some countries the fee comes back too. */
  async winDispute(source: Stripe.Dispute, returnsFee = false) {
    source.status = 'won';
    this.moveDisputed(source, 'dispute_reversal', source.amount, returnsFee ? -this.pricing.dispute : 0);
    await this.account.publish('charge.dispute.funds_reinstated', source);
  }

  payOut(amount: number, currency: string, { days = 2, destination = 'ba_main', fee = 0 } = {}) {
    const { now } = this.account;
    const source = this.account.store({
      id: newId('po'),
      object: 'payout',
      amount,
      arrival_date: now - (now % DAY_SECONDS) + days * DAY_SECONDS,
      automatic: true,
      created: now,
      currency,
      destination,
      livemode: false,
      method: 'standard',
      reconciliation_status: 'in_progress',
      source_type: 'card',
      status: 'pending',
      type: 'bank_account',
    } as Stripe.Payout);
    source.balance_transaction = this.record({
      type: 'payout',
      source,
      amount: -amount,
      currency,
      fees: { stripe_fee: fee },
    }).id;
    return source;
  }

  endPayout(source: Stripe.Payout, status: 'failed' | 'canceled') {
    const { amount, currency } = source;
    const type = status === 'failed' ? 'payout_failure' : 'payout_cancel';
    source.status = status;
    source.failure_balance_transaction = this.record({
      type,
      reporting_category: 'payout_reversal',
      source,
      amount,
      currency,
    }).id;
  }

  /** The bank was debited on the day that it was asked for. */
  topUp(amount: number, currency: string, daysAgo = 0) {
    const created = this.account.now - daysAgo * DAY_SECONDS;
    const source = this.account.store({
      id: newId('tu'),
      object: 'topup',
      amount,
      currency,
      created,
      livemode: false,
      metadata: {},
      status: 'succeeded',
    });
    this.record({ type: 'topup', source, amount, currency });
  }

  /** For a product such as Billing. Any tax follows by itself. */
  bill(amount: number, currency: string) {
    this.record({
      type: 'stripe_fee',
      reporting_category: 'fee',
      amount: -amount,
      currency,
      description: 'Billing - Usage Fee',
    });
    const { tax } = this.taxed(amount);
    if (tax > 0) this.record({ type: 'tax_fee', reporting_category: 'tax', amount: -tax, currency });
  }

  private credit(intent: Intent, type: 'charge' | 'payment', captured = intent.amount) {
    const { amount, currency } = intent;
    const source = {
      id: intent.latest_charge,
      object: 'charge',
      amount,
      amount_captured: captured,
      amount_refunded: 0,
      billing_details: {},
      captured: true,
      created: this.account.now,
      currency,
      disputed: false,
      livemode: false,
      metadata: intent.metadata,
      paid: type === 'charge',
      payment_intent: intent.id,
      refunded: false,
      status: type === 'charge' ? 'succeeded' : 'pending',
    } as Stripe.Charge;
    this.charges.set(source.id, source);
    const fees = this.taxed(
      Math.round(this.settled(captured, currency).amount * this.pricing.share) + this.pricing.fixed,
    );
    const change = { type, reporting_category: 'charge', source, fees, description: 'For the payer to read' };
    this.late.push(balanceTransaction(this.account, { ...change, ...this.settled(amount, currency) }));
    if (!this.lags) this.catchUp();
  }

  private refundOf({ id, currency, latest_charge: charge }: Intent, amount: number, status: string) {
    const refund = { id: newId('re'), object: 'refund', amount, charge, created: this.account.now, currency };
    return this.account.store({ ...refund, payment_intent: id, reason: null, status } as Stripe.Refund);
  }

  private moveDisputed(source: Stripe.Dispute, category: string, amount: number, fee: number) {
    const change = { reporting_category: category, source, fees: { stripe_fee: fee } };
    source.balance_transactions.push(
      this.record({ type: 'adjustment', ...change, ...this.settled(amount, source.currency) }),
    );
  }

  private settled(amount: number, currency: string) {
    if (this.settlesIn.includes(currency)) return { amount, currency };
    const rate = this.rates[currency]!;
    return {
      amount: Math.sign(amount) * Math.round(Math.abs(amount) * rate),
      currency: this.settlesIn[0]!,
      exchange_rate: rate,
    };
  }

  private taxed(fee: number) {
    return { stripe_fee: fee, tax: Math.round(fee * this.pricing.taxShare) };
  }
}
