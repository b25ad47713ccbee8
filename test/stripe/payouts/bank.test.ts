import { examineSomeLines } from '../../../src/features/banking/matching/examine-lines';
import { bookStripeBalance } from '../../../src/features/stripe/payouts/book-job';
import { type Bank, newBank } from '../../banking/bank';
import { csv, OTHER_IBAN } from '../../banking/files';
import { type Firm, usd } from '../../support/firm';
import { FIRST_DAY, useOffices } from './office';

const { open, pass, world } = useOffices();

const IN_TRANSIT = { 'stripe-clearing': '-500.00', 'stripe-in-transit': '500.00' };
const ARRIVED = { 'stripe-clearing': '-500.00', cash: '500.00' };
const RULE = { name: 'Stripe', direction: 'IN', counterparty: 'Stripe', accountCode: 'stripe-clearing' };

async function show(bank: Bank, on: string, cents = 50_000, name = 'STRIPE PAYMENTS') {
  await bank.import(csv([{ on, cents, name, text: 'Transfer' }]));
  while (await examineSomeLines(world.server.services.writer, bank.firm.tenantId));
}

async function statuses(bank: Bank) {
  return (await bank.lines()).map(({ status }) => status);
}

/** Debits are positive. Gives the entry's id. */
async function postByHand(firm: Firm, ...lines: [accountCode: string, dollars: number][]) {
  const entries = lines.map(([accountCode, dollars]) => ({
    accountCode,
    direction: dollars > 0 ? 'DEBIT' : 'CREDIT',
    amount: usd(String(Math.abs(dollars))),
  }));
  const input = { description: 'Payout', entries };
  return (await firm.mutate('postTransaction', input)).transaction.id;
}

test('a payout is in transit until its day, and a line that comes days later is matched to it', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  await firm.mutate('createBankRule', RULE);
  funds.payOut(50_000, 'usd');
  await office.sync();
  expect(await firm.balances()).toEqual(IN_TRANSIT);
  expect((await office.item('PAYOUT')).status).toBe('IN_TRANSIT');
  await office.expectSettled();

  pass({ days: 6 });
  await office.book();
  expect(await firm.balances({ asOf: '2031-03-04' })).toEqual(IN_TRANSIT);
  expect(await firm.balances({ asOf: '2031-03-05' })).toEqual(ARRIVED);
  await show(bank, '2031-03-08');
  await office.book();
  expect(await statuses(bank)).toEqual(['MATCHED']);
  expect(await firm.balances()).toEqual(ARRIVED);
  await office.expectSettled();
});

test('lines that come before their equal payouts are each matched once, and one that does not name Stripe is suggested', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  funds.payOut(50_000, 'usd');
  funds.payOut(50_000, 'usd');
  funds.payOut(7_000, 'usd', { days: 0, fee: 105 });
  pass({ days: 1 });
  const line = { on: '2031-03-04', cents: 50_000, text: 'Stripe payout' };
  await bank.import(csv([line, line, line, { ...line, cents: 7_000, text: 'Card takings' }]));
  await office.sync();
  expect((await statuses(bank)).sort()).toEqual(['MATCHED', 'MATCHED', 'UNMATCHED', 'UNMATCHED']);
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '-1071.05', cash: '1070.00', 'bank-fees': '1.05' });
  const takings = (await bank.lines('text suggestions { kind }')).find(({ text }) => text === 'Card takings');
  expect(takings.suggestions[0].kind).toBe('IN_BOOKS');
  await office.expectSettled();
});

test('a payout that a rule or a person posts, before or after, counts once until that is undone', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  await firm.mutate('createBankRule', RULE);
  funds.payOut(50_000, 'usd');
  pass({ days: 2 });
  await show(bank, '2031-03-05');
  await office.sync();
  expect(await firm.balances()).toEqual(ARRIVED);
  expect((await office.item('PAYOUT')).message).toContain('posted by hand');

  await firm.mutate('unmatchBankLine', { lineId: (await bank.lines())[0].id });
  await office.book();
  expect(await firm.balances()).toEqual(ARRIVED);
  expect(await office.item('PAYOUT')).toMatchObject({ message: null, accountCode: 'cash' });

  await postByHand(firm, ['cash', 500], ['stripe-clearing', -500]);
  await office.book();
  expect(await firm.balances()).toEqual(ARRIVED);

  funds.payOut(50_000, 'usd', { days: 0 });
  await office.sync();
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '-1000.00', cash: '1000.00' });
  await office.expectSettled();
});

test.each([
  ['in one line', [-515]],
  ['in a line of their own', [-500, -15]],
  ['charge by charge', [-200, -315]],
])('a payout that is posted by hand with its fees, %s, reaches the bank once and waits', async (_how, credits) => {
  const office = await open();
  const { firm, funds } = office;
  funds.payOut(50_000, 'usd', { days: 0, fee: 1_500 });
  await office.sync();
  const atStripe = credits.map((dollars): [string, number] => ['stripe-clearing', dollars]);
  const transactionId = await postByHand(firm, ['cash', 500], ['bank-fees', 15], ...atStripe);
  await office.book();
  expect(await office.waiting()).toEqual(['PAYOUT: POSTED_BY_HAND']);
  expect((await office.item('PAYOUT')).message).toMatch(new RegExp(`${transactionId}.*515.00`));
  expect((await firm.balances()).cash).toBe('500.00');
  expect(await office.problems()).toEqual([]);

  await firm.mutate('reverseTransaction', { transactionId, reason: 'Booked for us now' });
  await office.book();
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '-515.00', cash: '500.00', 'bank-fees': '15.00' });
  await office.expectSettled();
});

test('dismissing a payout keeps an entry with fees from before the first day, which no equal payout then takes', async () => {
  const office = await open();
  const { firm, funds } = office;
  await firm.mutate('createAccount', { code: 'card-fees', name: 'Card fees', type: 'EXPENSE' });
  await postByHand(firm, ['cash', 500], ['card-fees', 15], ['stripe-clearing', -515]);
  funds.payOut(50_000, 'usd', { days: 0 });
  await office.sync();
  expect(await office.waiting()).toEqual(['PAYOUT: POSTED_BY_HAND']);
  await firm.mutate('dismissStripeBalanceTransaction', { balanceTransactionId: (await office.item('PAYOUT')).id });

  pass({ days: 1 });
  funds.payOut(50_000, 'usd', { days: 0 });
  await office.sync();
  expect(await office.waiting()).toEqual([]);
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '-1015.00', cash: '1000.00', 'card-fees': '15.00' });
  expect(await office.problems()).toEqual([]);
});

test('a payout that is posted by hand after its line was matched waits, unless the entry has a line of its own', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  funds.payOut(50_000, 'usd', { days: 0 });
  await show(bank, FIRST_DAY);
  await office.sync();
  const transactionId = await postByHand(firm, ['cash', 500], ['stripe-clearing', -500]);
  await office.book();
  expect(await office.waiting()).toEqual(['PAYOUT: POSTED_BY_HAND']);
  expect(await statuses(bank)).toEqual(['MATCHED']);
  expect(await office.problems()).toEqual([]);
  await firm.mutate('reverseTransaction', { transactionId, reason: 'Booked for us now' });
  await office.book();
  expect(await firm.balances()).toEqual(ARRIVED);
  await office.expectSettled();

  pass({ days: 1 });
  funds.payOut(50_000, 'usd', { days: 0 });
  await show(bank, '2031-03-04', 50_000, 'CARD TAKINGS');
  const lineId = (await bank.lines()).find(({ status }) => status === 'UNMATCHED').id;
  await firm.mutate('matchBankLine', { lineId, splits: [{ accountCode: 'stripe-clearing' }] });
  await office.book();
  await office.sync();
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '-1000.00', cash: '1000.00' });
  await office.expectSettled();
});

test('a matched payout leaves an entry to an equal payout that it may stand for, and stops waiting', async () => {
  const office = await open();
  const { firm, funds } = office;
  funds.payOut(50_000, 'usd', { days: 0 });
  await show(await newBank(firm), FIRST_DAY);
  await office.sync();
  pass({ days: 1 });
  funds.payOut(50_000, 'usd', { days: 0 });
  await postByHand(firm, ['cash', 500], ['stripe-clearing', -500]);
  await office.sync();
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '-1000.00', cash: '1000.00' });
  pass({ days: 1 });
  await office.book();
  await office.expectSettled();
});

test('a line that is booked against the transit account is the arrival, unless an admin says that it is other money', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  funds.payOut(50_000, 'usd');
  await office.sync();
  await show(bank, FIRST_DAY, 50_000, 'CARD TAKINGS');
  await firm.mutate('matchBankLine', {
    lineId: (await bank.lines())[0].id,
    splits: [{ accountCode: 'stripe-in-transit' }],
  });
  pass({ days: 2 });
  await office.book();
  expect(await firm.balances()).toEqual(ARRIVED);
  await office.expectSettled();

  await office.assign('PAYOUT', 'cash');
  expect(await firm.balances()).toEqual({ ...ARRIVED, cash: '1000.00', 'stripe-in-transit': '-500.00' });
});

test('a payout of a closed period is posted on the first open day and matches its line, also while fetching is paused', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  funds.payOut(50_000, 'usd');
  await office.sync();
  await firm.mutate('configureStripePayouts', { startsOn: FIRST_DAY, isPaused: true });
  await office.book();
  const nextRun = async () =>
    (await bookStripeBalance.findDue(world.server.services)).find(({ tenantId }) => tenantId === firm.tenantId)?.when;
  expect(await nextRun()).toBe('next event');
  pass({ days: 30 });
  expect(await nextRun()).toBe('now');

  await firm.mutate('closePeriod', { through: '2031-03-31', reason: 'Done' });
  await show(bank, '2031-03-05');
  await office.book();
  expect(await statuses(bank)).toEqual(['MATCHED']);
  expect(await firm.balances({ asOf: '2031-03-31' })).toEqual(IN_TRANSIT);
  expect(await firm.balances({ asOf: '2031-04-01' })).toEqual(ARRIVED);
  await office.expectSettled();
});

test('a payout that is cancelled or fails never reached the bank, unless the bank has shown it', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  const [cancelled, failed, returned] = [10_000, 20_000, 50_000].map((amount) => funds.payOut(amount, 'usd'));
  await office.sync();
  funds.endPayout(cancelled!, 'canceled');
  pass({ days: 2 });
  await show(bank, '2031-03-05');
  await office.sync();
  expect((await firm.balances()).cash).toBe('700.00');

  pass({ days: 2 });
  for (const payout of [failed!, returned!]) funds.endPayout(payout, 'failed');
  await office.sync();
  expect(await firm.balances()).toEqual({});
  expect(await firm.balances({ asOf: '2031-03-06' })).toEqual({
    'stripe-clearing': '-700.00',
    'stripe-in-transit': '200.00',
    cash: '500.00',
  });
  await show(bank, '2031-03-07', -50_000);
  const [arrival, back] = await bank.lines('status suggestions { kind }');
  expect([arrival.status, back.suggestions[0].kind]).toEqual(['MATCHED', 'IN_BOOKS']);
  await office.expectSettled();
});

test('among several bank accounts a payout waits for its line or an admin, and later ones follow it', async () => {
  const office = await open();
  const { firm, funds } = office;
  await newBank(firm);
  await firm.mutate('createAccount', { code: 'savings', name: 'Savings', type: 'ASSET' });
  const savings = await newBank(firm, { name: 'Savings', accountCode: 'savings', number: OTHER_IBAN });
  funds.payOut(50_000, 'usd', { days: 0 });
  await office.sync();
  expect(await office.waiting()).toEqual(['PAYOUT: BANK_ACCOUNT_UNKNOWN']);
  expect((await office.comparison()).USD).toMatchObject({ notBooked: '0.00', difference: '0.00' });
  await show(savings, FIRST_DAY);
  pass({ minutes: 1 });
  funds.payOut(3_000, 'usd', { days: 0 });
  pass({ minutes: 1 });
  funds.payOut(1_000, 'usd', { days: 0, destination: 'ba_other' });
  await office.sync();
  expect((await firm.balances()).savings).toBe('530.00');

  const input = { balanceTransactionId: (await office.item('PAYOUT')).id, accountCode: 'revenue' };
  expect(await firm.refusal('assignStripeBalanceTransaction', input)).toBe('INVALID_INPUT');
  await office.assign('PAYOUT', 'savings');
  await office.assign('PAYOUT', 'cash');
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '-540.00', savings: '530.00', cash: '10.00' });
  await office.expectSettled();
});

test('a top-up and a debit for a negative balance leave the bank, and a later first day frees their lines', async () => {
  const office = await open();
  const { firm, funds } = office;
  const bank = await newBank(firm);
  pass({ days: 3 });
  funds.topUp(20_000, 'usd', 3);
  funds.payOut(-5_000, 'usd', { days: 0 });
  const lines = [
    { on: FIRST_DAY, cents: -20_000, text: 'Stripe top-up' },
    { on: '2031-03-06', cents: -5_000, text: 'Stripe debit' },
  ];
  await bank.import(csv(lines));
  await office.sync();
  expect(await statuses(bank)).toEqual(['MATCHED', 'MATCHED']);
  expect(await firm.balances()).toEqual({ 'stripe-clearing': '250.00', cash: '-250.00' });
  await office.expectSettled();

  await firm.mutate('configureStripePayouts', { startsOn: '2031-03-07' });
  await office.work();
  expect(await statuses(bank)).toEqual(['UNMATCHED', 'UNMATCHED']);
  expect(await firm.balances()).toEqual({});
  expect(await office.problems()).toEqual([]);
});

test('a top-up that would overdraw the bank waits, and holds up nothing else', async () => {
  const office = await open();
  const { firm, funds } = office;
  await firm.mutate('createAccount', { code: 'bank', name: 'Bank', type: 'ASSET', noOverdraft: true });
  await newBank(firm, { accountCode: 'bank' });
  funds.topUp(20_000, 'usd', 0);
  funds.payOut(5_000, 'usd', { days: 0 });
  await office.sync();
  expect(await office.item('TOP_UP')).toMatchObject({
    status: 'WAITING',
    reason: 'REFUSED',
    message: expect.stringContaining('bank allows no overdraft'),
  });
  expect(await firm.balances()).toEqual({ bank: '50.00', 'stripe-clearing': '-50.00' });
  expect(await office.problems()).toEqual([]);

  await postByHand(firm, ['bank', 300], ['revenue', -300]);
  pass({ days: 1 });
  await office.work();
  expect(await firm.balances()).toEqual({ bank: '150.00', 'stripe-clearing': '150.00', revenue: '300.00' });
  await office.expectSettled();
});
