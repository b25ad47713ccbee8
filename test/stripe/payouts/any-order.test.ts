import type Stripe from 'stripe';
import { addDays, dayIn } from '../../../src/platform/values/dates';
import { Dice } from '../../model/dice';
import { usd } from '../../support/firm';
import { balancesOf } from '../stand-in/balance';
import { succeed } from '../stand-in/payment-intents';
import { useOffices } from './office';

const { open, pass, world, options } = useOffices();

const SEEDS = process.env.PAYOUT_SEEDS?.split(',') ?? ['1', '2'];
const STEPS = 70;

test.each(SEEDS)(
  "stripe-clearing ends at Stripe's balance in each currency, seed %s",
  async (seed) => {
    const dice = new Dice(seed);
    const office = await open();
    const { firm, funds, account } = office;
    const other = await world.startServer(options);
    const customerIds: Record<string, string> = {};
    Object.assign(funds, { settlesIn: ['usd', 'gbp'], rates: { eur: 1.1, jpy: 0.67 } });
    funds.pricing.taxShare = dice.pick([0, 0.19]);
    account.holdsEvents = true;

    const paid: Stripe.PaymentIntent[] = [];
    const refunds: Stripe.Refund[] = [];
    const disputes: Stripe.Dispute[] = [];
    const payouts: Stripe.Payout[] = [];
    const debits: Stripe.PaymentIntent[] = [];
    const delivered: object[] = [];
    const take = <Item>(items: Item[]) => items.splice(dice.below(items.length || 1), 1);
    const units = () => 1_000 + dice.below(50_000);

    async function sale() {
      const [amount, currency] = [units(), dice.pick(['USD', 'USD', 'GBP', 'EUR', 'JPY'])];
      const unitPrice = currency === 'JPY' ? String(amount) : (amount / 100).toFixed(2);
      const customerId = (customerIds[currency] ??= (await firm.customer()).id);
      return [amount, currency.toLowerCase(), (await firm.invoice({ customerId, currency, unitPrice })).id] as const;
    }

    async function deliverShuffled() {
      const events = account.undelivered.splice(0);
      delivered.push(...events);
      if (delivered.length > 0) events.push(...dice.some(3, () => dice.pick(delivered)));
      while (events.length > 0) account.undelivered.push(...take(events));
      await account.deliverEvents();
    }

    const charge = async () => paid.push(await funds.charge(...(await sale())));
    const refund = async () => {
      for (const intent of take(paid)) {
        for (const part of dice.some(2, () => 1 + dice.below(intent.amount >> 1)))
          refunds.push(await funds.refund(intent, part));
      }
    };
    const acts = [
      charge,
      charge,
      charge,
      refund,
      async () => debits.push(funds.startDebit(...(await sale()))),
      () =>
        Promise.all(take(debits).map((debit) => (dice.chance(50) ? funds.failDebit(debit) : succeed(account, debit)))),
      () =>
        Promise.all(
          take(refunds).map((each) => funds.failRefund(each, dice.pick(['refund_failure', 'payment_refund'] as const))),
        ),
      () => Promise.all(take(paid).map(async (intent) => disputes.push(await funds.dispute(intent)))),
      () => Promise.all(take(disputes).map((each) => funds.winDispute(each, dice.chance(50)))),
      () =>
        payouts.push(
          funds.payOut(units(), dice.pick(funds.settlesIn), { days: dice.below(4), fee: dice.pick([0, 50]) }),
        ),
      () => take(payouts).map((each) => funds.endPayout(each, dice.pick(['failed', 'canceled'] as const))),
      () => (dice.chance(70) ? funds.bill(units(), 'usd') : funds.topUp(units(), 'usd')),
      deliverShuffled,
      () => {
        const through = addDays(dayIn('UTC', account.clock()), -1);
        return firm.attempt('closePeriod', { through, reason: 'Done' });
      },
      async () => {
        const payment = dice.pick(
          (await firm.list('payments', 'id reversedOn amount { currency }')).filter((each) => !each.reversedOn),
        );
        const fee = dice.chance(70) ? usd(`${1 + dice.below(5)}.00`) : null;
        if (payment?.amount.currency === 'USD') await firm.mutate('correctPayment', { paymentId: payment.id, fee });
      },
      async () => {
        if (dice.chance(40)) account.faults.fail('*', dice.pick([401, 403, 429]), 1);
        await firm.mutate('fetchStripeBalance', {});
        await Promise.all([office.work(), office.work(other.services)]);
      },
    ];

    for (let step = 0; step < STEPS; step++) {
      pass({ minutes: 1 + dice.below(400) });
      funds.rates.eur = 1 + dice.below(2_000) / 10_000;
      funds.rates.jpy = 0.6 + dice.below(1_000) / 10_000;
      funds.catchUp();
      funds.lags = dice.chance(30);
      await dice.pick(acts)();
    }

    funds.catchUp();
    for (const debit of debits) await succeed(account, debit);
    await deliverShuffled();
    account.faults.clear();
    pass({ days: 4 });
    await office.sync();

    await office.expectSettled();
    const items = account.all<Stripe.BalanceTransaction>('balance_transaction');
    const cents = (amount = '0') => Math.round(Number(amount) * 100);
    for (const currency of ['usd', 'gbp', 'eur', 'jpy']) {
      const books = await firm.balances({ currency: currency.toUpperCase() });
      const costs = items
        .filter((item) => item.currency === currency)
        .reduce((total, item) => total + item.fee - (item.type.endsWith('_fee') ? item.amount : 0), 0);
      expect({
        currency,
        balance: cents(books['stripe-clearing']),
        costs: cents(books['bank-fees']) + cents(books['stripe-tax']),
        inTransit: cents(books['stripe-in-transit']),
      }).toEqual({ currency, balance: balancesOf(account)[currency] ?? 0, costs, inTransit: 0 });
    }
    await other.close();
  },
  300_000,
);
