import { income, setRates, transfer, trial } from '../../reports/books';
import { usd } from '../../support/firm';
import { succeed } from '../stand-in/payment-intents';
import { FIRST_DAY, useOffices } from './office';

const { open, pass, world } = useOffices();

// Stripe keeps 2.9% and 0.30.
const SOLD = { revenue: '100.00', 'stripe-clearing': '96.80', 'bank-fees': '3.20' };

test('a fee is booked once, whether its event comes first or its balance transaction does', async () => {
  const office = await open();
  const { firm, funds, account } = office;
  funds.lags = true;
  await office.sell();
  await office.sync();
  expect(await firm.balances()).toEqual({ revenue: '100.00', 'stripe-clearing': '100.00' });
  pass({ minutes: 61 });
  funds.catchUp();
  await office.work();
  expect(await firm.balances()).toEqual(SOLD);

  funds.lags = false;
  account.holdsEvents = true;
  await office.sell();
  await office.sync();
  expect(await office.waiting()).toEqual(['CHARGE: NOT_IN_BOOKS']);
  expect(await office.comparison()).toEqual({
    USD: { atStripe: '193.60', inLedger: '96.80', notBooked: '96.80', bookedSince: '0.00', difference: '0.00' },
  });
  await account.deliverEvents();
  await office.book();
  await office.sync();
  expect(await firm.balances()).toEqual({ revenue: '200.00', 'stripe-clearing': '193.60', 'bank-fees': '6.40' });
  await office.expectSettled();

  pass({ minutes: 1 });
  account.holdsEvents = false;
  await office.sell(5_000);
  await office.book();
  expect((await office.comparison()).USD).toMatchObject({
    inLedger: '243.60',
    bookedSince: '50.00',
    difference: '0.00',
  });
  const { events } = await firm.query('{ events(types: ["stripe_balance_transaction.booked"]) { totalCount } }');
  expect(events.totalCount).toBe(2);
});

test('a debit that succeeds after the fetch was in the balance already, and leaves no difference', async () => {
  const office = await open();
  const debit = office.funds.startDebit(10_000, 'usd', (await office.firm.invoice()).id);
  await office.sync();
  pass({ minutes: 5 });
  await succeed(office.account, debit);
  await office.book();
  expect((await office.comparison()).USD).toMatchObject({ inLedger: '96.80', bookedSince: '0.00', difference: '0.00' });
});

test('a converted payment, its refunds and its dispute each settle at the rate of their day', async () => {
  const office = await open();
  const { firm, funds } = office;
  funds.rates.eur = 1.1;
  const intent = await office.sell(10_000, 'EUR');
  funds.rates.eur = 1.2;
  await funds.refund(intent, 2_000);
  const failing = await funds.refund(intent, 1_000);
  await office.sync();
  // 110.00 less 3.49 came, and 24.00 and 12.00 left.
  expect(await firm.balances()).toEqual({
    'stripe-clearing': '70.51',
    'bank-fees': '3.49',
    'currency-exchange': '74.00',
  });

  funds.rates.eur = 1.25;
  await funds.failRefund(failing, 'payment_refund');
  const dispute = await funds.dispute(await office.sell(4_000, 'EUR'));
  await office.sync();
  funds.rates.eur = 1.3;
  await funds.winDispute(dispute, true);
  await office.sync();
  // 12.50 came back. Then 50.00 less 1.75 came, 50.00 and 15.00 left, and 52.00 and 15.00 came back.
  expect(await firm.balances()).toEqual({
    'stripe-clearing': '133.26',
    'bank-fees': '5.24',
    'currency-exchange': '138.50',
  });
  expect(await firm.balances({ currency: 'EUR' })).toEqual({
    revenue: '140.00',
    'accounts-receivable': '20.00',
    'currency-exchange': '-120.00',
  });
  await office.expectSettled();
});

test("consolidated reports show Stripe's fee as an expense, and its rate in the exchange gain", async () => {
  const office = await open();
  const { firm, funds } = office;
  await setRates(firm, `${FIRST_DAY} EUR 0.80`);
  funds.rates.eur = 1.2;
  await office.sell(10_000, 'EUR');
  funds.settlesIn.push('eur');
  await office.sell(5_000, 'EUR');
  const type = 'currency_conversion';
  funds.record({ type, amount: -4_000, currency: 'eur' });
  funds.record({ type, amount: 4_900, currency: 'usd' });
  funds.record({ type: 'advance', amount: 10_000, currency: 'usd' });
  funds.record({ type: 'advance_funding', amount: -10_000, currency: 'usd' });
  funds.payOut(10_000, 'usd', { days: 0 });
  await office.sync();
  await office.expectSettled();

  // A euro is worth 1.25. Stripe gave 120.00 for 100, and 49.00 for 40. It kept 3.78, and EUR 1.75 worth 2.19.
  expect(await income(firm, FIRST_DAY, FIRST_DAY)).toMatchObject({ exchangeGain: '-6.00', netIncome: '175.53' });
  // It holds 65.22, and EUR 8.25 worth 10.31.
  expect(await trial(firm, FIRST_DAY)).toEqual({
    'bank-fees': '5.97',
    cash: '100.00',
    'currency-exchange': '6.00',
    revenue: '-187.50',
    'stripe-clearing': '75.53',
  });
});

test("a lost dispute costs its amount once and its fee, and Stripe's own fees and taxes are kept apart", async () => {
  const office = await open();
  const { firm, funds } = office;
  funds.pricing.taxShare = 0.2;
  await funds.dispute(await office.sell());
  funds.bill(500, 'usd');
  funds.record({
    type: 'reserve_transaction',
    reporting_category: 'risk_reserved_funds',
    amount: -700,
    currency: 'usd',
  });
  funds.record({ type: 'issuing_transaction', balance_type: 'issuing', amount: -999, currency: 'usd' });
  await office.sync();
  expect(await firm.balances()).toEqual({
    revenue: '100.00',
    disputes: '100.00',
    'bank-fees': '23.20',
    'stripe-tax': '1.64',
    'stripe-reserve': '7.00',
    'stripe-clearing': '-31.84',
  });
  expect((await office.item('OTHER_BALANCE')).status).toBe('LEFT_OUT');
  await office.expectSettled();
});

test('money that Stripe moves to its risk reserve, and back, is counted once', async () => {
  const office = await open();
  const move = (type: string, amount: number) => {
    office.funds.record({ type, amount, currency: 'usd' });
    office.funds.record({ type, amount: -amount, currency: 'usd', balance_type: 'risk_reserved' });
  };
  move('reserve_hold', -700);
  move('reserve_release', 200);
  await office.sync();
  expect(await office.firm.balances()).toEqual({ 'stripe-reserve': '5.00', 'stripe-clearing': '-5.00' });
  await office.expectSettled();
});

test('what fails before it is booked leaves only its fee, and so does the rest of a hold', async () => {
  const office = await open();
  const { firm, funds } = office;
  const invoice = await firm.invoice();
  const debit = funds.startDebit(10_000, 'usd', invoice.id);
  await office.sync();
  expect(await office.waiting()).toEqual(['CHARGE: NOT_IN_BOOKS']);
  await funds.failDebit(debit);
  await office.sync();
  expect(await firm.balances()).toMatchObject({ 'stripe-clearing': '-3.20', 'bank-fees': '3.20' });

  await funds.capturePart(15_000, 10_000, 'usd', invoice.id);
  const pending = await funds.refund(await office.sell(), 4_000, 'pending');
  await office.sync();
  expect(await office.waiting()).toEqual(['REFUND: NOT_IN_BOOKS']);
  await funds.failRefund(pending);
  await office.sync();
  expect(await firm.balances()).toEqual({ revenue: '200.00', 'stripe-clearing': '190.40', 'bank-fees': '9.60' });
  await office.expectSettled();
});

test('a debit that fails after it was booked waits until its payment is reversed', async () => {
  const office = await open();
  const { firm, funds, account } = office;
  const debit = funds.startDebit(10_000, 'usd', (await firm.invoice()).id);
  await succeed(account, debit);
  await funds.failDebit(debit);
  await office.sync();
  expect(await office.waiting()).toEqual(['CHARGE_FAILURE: CHARGE_FAILED']);
  await firm.mutate('reversePayment', { paymentId: (await office.payment(debit.id)).id, reason: 'Returned' });
  await office.book();
  expect(await firm.balances()).toEqual({ ...SOLD, 'stripe-clearing': '-3.20', 'accounts-receivable': '100.00' });
  await office.expectSettled();
});

test('a fee that someone enters with correctPayment, before or after, is not booked twice', async () => {
  const office = await open();
  const { firm, funds } = office;
  const { id } = await office.sell();
  const correct = async (externalId: string, changes: object) =>
    firm.mutate('correctPayment', { paymentId: (await office.payment(externalId)).id, ...changes });
  await correct(id, { fee: usd('3.20') });
  await office.sync();
  expect(await firm.balances()).toEqual(SOLD);
  expect(await office.item('CHARGE')).toMatchObject({ status: 'BOOKED', transactions: [] });

  for (const fee of [usd('3.00'), null, usd('3.20')]) {
    await correct(id, { fee });
    await office.book();
    expect(await firm.balances()).toEqual(SOLD);
  }

  funds.rates.eur = 1.1;
  const converted = await office.sell(10_000, 'EUR');
  await office.sync();
  const booked = [await firm.balances(), await firm.balances({ currency: 'EUR' })];
  await correct(converted.id, { received: usd('106.00'), fee: usd('3.00') });
  await office.book();
  expect([await firm.balances(), await firm.balances({ currency: 'EUR' })]).toEqual(booked);
  await office.expectSettled();
});

test('a payment in another account, of another amount, or reversed makes its charge wait', async () => {
  const office = await open();
  const { firm } = office;
  const { id } = await office.sell();
  await office.sync();
  for (const [changes, waiting] of [
    [{ accountCode: 'cash' }, ['CHARGE: OTHER_ACCOUNT']],
    [{ accountCode: 'stripe-clearing', amount: usd('90') }, ['CHARGE: AMOUNT_MISMATCH']],
    [{ amount: usd('100') }, []],
  ] as const) {
    await firm.mutate('correctPayment', { paymentId: (await office.payment(id)).id, ...changes });
    await office.book();
    expect(await office.waiting()).toEqual(waiting);
    expect(await office.problems()).toEqual([]);
  }
  expect(await firm.balances()).toEqual(SOLD);
  const assigned = { balanceTransactionId: (await office.item('CHARGE')).id, accountCode: 'revenue' };
  expect(await firm.refusal('assignStripeBalanceTransaction', assigned)).toBe('INVALID_INPUT');

  await firm.mutate('reversePayment', { paymentId: (await office.payment(id)).id, reason: 'Not theirs' });
  await office.book();
  expect(await office.waiting()).toEqual(['CHARGE: PAYMENT_REVERSED']);
  expect((await office.comparison()).USD).toMatchObject({ inLedger: '0.00', notBooked: '96.80', difference: '0.00' });
});

test('a charge that is not ours waits for an account, takes its refund along, and gives way to a payment', async () => {
  const office = await open();
  const { firm, funds } = office;
  await firm.mutate('createAccount', { code: 'shop', name: 'Shop', type: 'REVENUE' });
  await funds.refund(await funds.charge(10_000, 'usd'), 2_500);
  funds.record({ type: 'climate_order_purchase', amount: -100, currency: 'usd' });
  await office.sync();
  expect(await office.waiting()).toEqual(['CHARGE: NOT_IN_BOOKS', 'OTHER: UNKNOWN_TYPE', 'REFUND: NOT_IN_BOOKS']);
  expect(await firm.balances()).toEqual({});

  const balanceTransactionId = (await office.item('CHARGE')).id;
  const refusals = ['accounts-receivable', 'stripe-clearing', 'none'].map((accountCode) =>
    firm.refusal('assignStripeBalanceTransaction', { balanceTransactionId, accountCode }),
  );
  expect(await Promise.all(refusals)).toEqual(['CONTROL_ACCOUNT', 'INVALID_INPUT', 'NOT_FOUND']);
  await office.assign('CHARGE', 'shop');
  await office.assign('OTHER', 'bad-debt');
  const rest = { 'stripe-clearing': '70.80', 'bank-fees': '3.20', 'bad-debt': '1.00' };
  expect(await firm.balances()).toEqual({ ...rest, shop: '75.00' });

  const event = (await firm.list('stripeEvents', 'id kind')).find(({ kind }) => kind === 'PAYMENT');
  await firm.mutate('assignStripeEvent', { eventId: event.id, customerId: (await firm.customer()).id });
  await office.book();
  expect(await firm.balances()).toEqual({ ...rest, 'customer-credit': '75.00' });
  await office.expectSettled();
});

test('a journal entry for fees is named while they count twice', async () => {
  const office = await open();
  const { firm } = office;
  const post = async (account: string) =>
    (await firm.mutate('postTransaction', transfer(FIRST_DAY, account, 'stripe-clearing', '3.20 USD'))).transaction.id;
  const named = async () =>
    (await firm.query('{ stripeBalances { feesPostedByHand { id } } }')).stripeBalances[0].feesPostedByHand;
  await office.sell();
  await office.sync();
  await post('revenue');
  const transactionId = await post('bank-fees');
  expect(await named()).toEqual([{ id: transactionId }]);
  await firm.mutate('reverseTransaction', { transactionId });
  expect(await named()).toEqual([]);
});

test('dismissing takes back a fee that was posted by hand too, and restoring books it again', async () => {
  const office = await open();
  const { firm } = office;
  await office.sell();
  await office.sync();
  const input = { balanceTransactionId: (await office.item('CHARGE')).id };
  expect(await firm.refusal('restoreStripeBalanceTransaction', input)).toBe('INVALID_INPUT');
  await firm.mutate('dismissStripeBalanceTransaction', { ...input, reason: 'Posted by hand' });
  await office.sync();
  expect(await office.item('CHARGE')).toMatchObject({ status: 'DISMISSED', message: 'Posted by hand' });
  expect((await office.comparison()).USD).toMatchObject({ inLedger: '100.00', difference: '-3.20' });
  await firm.mutate('restoreStripeBalanceTransaction', input);
  expect(await firm.balances()).toEqual(SOLD);
  await office.expectSettled();
});

test("Stripe's units are read as each currency's own, and an uncertain one waits", async () => {
  const office = await open();
  const { firm, funds } = office;
  funds.settlesIn = ['usd', 'jpy', 'kwd', 'isk', 'ugx'];
  await office.sell(10_000, 'JPY', '10000');
  await office.sell(10_000, 'KWD', '10.000');
  funds.bill(50_000, 'isk');
  funds.bill(50_000, 'ugx');
  await office.sync();
  const fees = ['JPY', 'KWD', 'ISK', 'UGX'].map(async (currency) => (await firm.balances({ currency }))['bank-fees']);
  expect(await Promise.all(fees)).toEqual(['320', '0.320', '500', undefined]);
  expect(await office.waiting()).toEqual(['FEE: AMOUNT_UNCLEAR']);
  expect((await office.comparison()).ISK).toMatchObject({ atStripe: '-500', difference: '0' });
});

test("booking starts at the tenant's midnight, follows the first day when that moves, and spares a closed period", async () => {
  const office = await open({ startsOn: '2031-03-04', timeZone: 'Asia/Tokyo' });
  const { firm, funds } = office;
  const fees = async (asOf?: string) => (await firm.balances({ asOf }))['bank-fees'];
  const startOn = async (startsOn: string) => {
    await firm.mutate('configureStripePayouts', { startsOn });
    await office.work();
  };
  pass({ minutes: 179 });
  funds.bill(100, 'usd');
  pass({ minutes: 1 });
  funds.bill(200, 'usd');
  pass({ days: 9 });
  funds.bill(400, 'usd');
  await office.work();
  expect(await fees()).toBe('6.00');

  await startOn('2031-03-05');
  expect([await fees(), await fees('2031-03-04')]).toEqual(['4.00', undefined]);
  await firm.mutate('closePeriod', { through: '2031-03-05', reason: 'Done' });
  await startOn(FIRST_DAY);
  expect([await fees(), await fees('2031-03-05'), await fees('2031-03-06')]).toEqual(['7.00', undefined, '3.00']);
  await office.expectSettled();
});

test('verify notices a balance transaction that is not booked as it says, and a posting that stands for none', async () => {
  const office = await open();
  await office.sell();
  await office.sync();
  const { id } = await office.item('CHARGE');
  await world.tamper('UPDATE stripe_balance_transactions SET transaction_id = NULL WHERE id = $1', [id]);
  expect((await office.problems()).map(({ check }) => check)).toEqual([
    "Stripe's balance transactions",
    "postings of Stripe's balance",
  ]);
});
