import { configureStripePayouts } from '../src/features/stripe/payouts/settings';
import { settleInvoice } from '../src/features/payments/settle-invoice';
import { STRIPE_CLEARING } from '../src/features/stripe/accounts';
import { Funds } from '../test/stripe/stand-in/funds';
import { type BenchBooks, type Firm, TODAY } from './books';
import type { Server } from './lab';
import { Caller } from './load';
import { mutate } from './requests';

export const STRIPE_SETTINGS = { signingSecret: 'whsec_benchmark', livemode: false };
const CHARGES_PER_PAYOUT = 100;

/** Gives the firm an account at the lab's stand-in. Fetching is paused. */
export async function openAtStripe(books: BenchBooks, server: Server, firm: Firm): Promise<Funds> {
  const account = books.lab.stripe.openAccount();
  const caller = new Caller(server.url);
  const settings = { ...STRIPE_SETTINGS, apiKey: account.apiKey };
  await mutate(caller, firm, 'configureStripe', settings).finally(() => caller.close());
  await books.do(firm, configureStripePayouts, { startsOn: TODAY, isPaused: true });
  return new Funds(account);
}

/** Has new invoices paid at Stripe and in the books, with the fees and payouts left to book. */
export async function sellThroughStripe(books: BenchBooks, firm: Firm, funds: Funds, count: number): Promise<void> {
  const payments = (await books.invoices(firm, count)).map((invoiceId, index) => {
    if (index % CHARGES_PER_PAYOUT === 0) funds.payOut(1_000_000 + index, 'usd', { days: 0 });
    return { invoiceId, externalId: funds.startDebit(12_000, 'usd').id, accountCode: STRIPE_CLEARING };
  });
  await books.write(firm, settleInvoice, payments);
}
