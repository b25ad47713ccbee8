import type { Invoice } from '../../features/invoices/invoice.entity';
import { settleInvoice } from '../../features/payments/settle-invoice';
import { STRIPE_CLEARING } from '../../features/stripe/accounts';
import { bookSomeGroups } from '../../features/stripe/payouts/book-job';
import { type Facts, NO_SOURCE } from '../../features/stripe/payouts/read-balance-transaction';
import { configureStripePayouts } from '../../features/stripe/payouts/settings';
import { submitPage } from '../../features/stripe/payouts/store-page';
import type { Database } from '../../platform/database/database';
import { parseCurrency } from '../../platform/values/currency';
import { addDays } from '../../platform/values/dates';
import { inDollarCents } from './demo-conversions';
import type { DemoWriter } from './demo-writer';

const IN_DOLLARS = { stripeCurrency: 'usd', currency: parseCurrency('USD'), fee: 0n, tax: 0n };

/** Makes up what a worker would fetch. The demo has no API key and is paused, so Stripe is never called. */
export class DemoStripe {
  private readonly unfetched: Facts[] = [];
  private balance = 0n;
  private count = 0;

  constructor(
    private readonly database: Database,
    private readonly tenantId: string,
    private readonly writer: DemoWriter,
  ) {}

  async connect(): Promise<void> {
    await this.writer.do(configureStripePayouts, { startsOn: this.writer.today, isPaused: true });
  }

  async payByCard({ id: invoiceId, total, currency }: Invoice): Promise<void> {
    const name = `demo${this.writer.roll(1_000_000)}`;
    const [groupId, chargeId] = [`pi_${name}`, `ch_${name}`];
    await this.writer.do(settleInvoice, { invoiceId, externalId: groupId, accountCode: STRIPE_CLEARING });
    const amount = inDollarCents(total, currency);
    const fee = (amount * 29n) / 1_000n + 30n;
    this.add({ type: 'charge', kind: 'CHARGE', amount, fee, groupId, chargeId, sourceId: chargeId });
  }

  /** Pays most of the balance out. */
  async endWeek(): Promise<void> {
    if (this.balance <= 0n) return;
    const [id, amount] = [`po_demo${this.count}`, (-this.balance * 3n) / 4n];
    const arrivesOn = addDays(this.writer.today, 2);
    this.add({ type: 'payout', kind: 'PAYOUT', amount, groupId: id, sourceId: id, arrivesOn });
    await this.fetch();
  }

  /** Leaves something for an admin to decide. */
  async contribute(): Promise<void> {
    this.add({ type: 'contribution', kind: 'OTHER', amount: -2_500n });
    await this.fetch();
  }

  private add(facts: Partial<Facts> & Pick<Facts, 'type' | 'kind' | 'amount'>): void {
    const stripeId = `txn_demo${++this.count}`;
    const usual = { stripeId, groupId: stripeId, sourceId: null, description: null, occurredAt: this.writer.clock() };
    const item = { ...NO_SOURCE, ...IN_DOLLARS, ...usual, ...facts };
    this.unfetched.push(item);
    this.balance += item.amount - item.fee;
  }

  private async fetch(): Promise<void> {
    const { database, tenantId } = this;
    const { writer, clock } = this.writer;
    const balance = { at: clock().toISOString(), amounts: { usd: String(this.balance) } };
    await submitPage(writer, tenantId, null, { balance, items: this.unfetched.splice(0), hasMore: false });
    while (await bookSomeGroups({ database, writer, clock }, tenantId));
  }
}
