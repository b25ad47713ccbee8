import { verifyBooks } from '../../src/platform/verify/verify';
import { type Firm, usd } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;
let customerId: string;
let invoiceId: string;

beforeEach(async () => {
  firm = await world.newFirm();
  customerId = (await firm.customer()).id;
  invoiceId = (await firm.invoice({ customerId, issuedOn: '2025-01-01', unitPrice: '400' })).id;
});

afterEach(async () => {
  expect(await verifyBooks(world.server.services.database, firm.tenantId)).toMatchObject({ problems: [] });
});

const eur = (amount: string) => ({ amount, currency: 'EUR' });
const paying = (input = {}) => ({
  customerId,
  amount: usd('400'),
  externalId: crypto.randomUUID(),
  receivedOn: '2025-02-01',
  invoiceIds: [invoiceId],
  ...input,
});
const pay = async (input = {}) => (await firm.mutate('recordPayment', paying(input))).payment.id;
const refunding = (paymentId: string, input = {}) => ({
  paymentId,
  amount: usd('100'),
  externalId: crypto.randomUUID(),
  refundedOn: '2025-03-01',
  ...input,
});
const refund = async (paymentId: string, input = {}) =>
  (await firm.mutate('refundPayment', refunding(paymentId, input))).refund.id;
const reverse = (paymentId: string, input = {}) =>
  firm.mutate('reversePayment', { paymentId, reason: 'Bounced', effectiveOn: '2025-04-01', ...input });
const correct = async (paymentId: string, input = {}) =>
  (await firm.mutate('correctPayment', { paymentId, ...input })).payment.id;

/** Cash, fees and the exchange account, each on its normal side. */
async function atBank(currency: string, asOf?: string) {
  const balances = await firm.balances({ currency, asOf });
  return ['cash', 'bank-fees', 'currency-exchange'].map((code) => balances[code] ?? '0').join(' ');
}

async function refusal(mutation: string, input: object) {
  const [{ code, field }] = (await firm.attempt(mutation, input)).userErrors;
  return `${code} ${field.slice(1).join('.')}`;
}

const CONVERTED = { received: eur('365.37'), fee: eur('5') };

describe('a payment', () => {
  test('that is short by a fee pays its invoice in full', async () => {
    const paymentId = await pay({ fee: usd('12') });
    expect(await firm.balances()).toEqual({ cash: '388.00', 'bank-fees': '12.00', revenue: '400.00' });
    expect(await firm.read('Payment', paymentId)).toMatchObject({
      amount: { amount: '400.00' },
      received: { amount: '388.00' },
      fee: { amount: '12.00' },
    });
  });

  test('that arrives in another currency passes through currency-exchange', async () => {
    await pay(CONVERTED);
    expect(await firm.balances()).toEqual({ 'currency-exchange': '-400.00', revenue: '400.00' });
    expect(await atBank('EUR')).toBe('365.37 5.00 370.37');
    const [event] = (await firm.list('events', 'type data')).filter(({ type }) => type === 'payment.recorded');
    expect(event.data).toMatchObject({ amount: usd('400.00'), received: eur('365.37'), fee: eur('5.00') });
  });

  test("leaves the tenant's own bank-fees account alone, and one batch makes each account once", async () => {
    await firm.mutate('createAccount', { code: 'bank-fees', name: 'Ours', type: 'LIABILITY' });
    const inputs = [paying({ fee: usd('400') }), paying(CONVERTED), paying(), paying(CONVERTED)];
    const { codes, batches } = await sendTogether(world, firm, 'recordPayment', inputs);
    expect([codes, batches.length < 4]).toEqual([['INVALID_INPUT', 'OK', 'OK', 'OK'], true]);
    expect((await firm.list('accounts', 'code type role')).filter(({ role }) => role)).toEqual([
      { code: 'bank-fees-2', type: 'EXPENSE', role: 'BANK_FEES' },
      { code: 'currency-exchange', type: 'EQUITY', role: 'CURRENCY_EXCHANGE' },
    ]);
    expect(await firm.balances({ currency: 'EUR' })).toMatchObject({ 'bank-fees-2': '10.00' });
  });

  test('is refused if its amounts contradict each other', async () => {
    const cases: [object, string][] = [
      [{ fee: usd('400') }, 'INVALID_INPUT fee.amount'],
      [{ fee: usd('0.001') }, 'INVALID_INPUT fee.amount'],
      [{ fee: eur('5') }, 'CURRENCY_MISMATCH fee.currency'],
      [{ fee: usd('5'), received: eur('365') }, 'CURRENCY_MISMATCH fee.currency'],
      [{ received: usd('390') }, 'AMOUNT_MISMATCH received.amount'],
      [{ fee: usd('5'), received: usd('400') }, 'AMOUNT_MISMATCH received.amount'],
      [{ received: { amount: '100.5', currency: 'JPY' } }, 'INVALID_INPUT received.amount'],
      [{ fee: eur('1'), received: eur('9999999999999999') }, 'INVALID_INPUT received.amount'],
    ];
    for (const [input, expected] of cases) expect(await refusal('recordPayment', paying(input))).toBe(expected);
    expect(await firm.list('accounts', 'role')).not.toContainEqual({ role: 'BANK_FEES' });
  });

  test('shows its customer neither the fee nor what arrived, and is whole on their statement', async () => {
    const paymentId = await pay(CONVERTED);
    const { secret } = await firm.mutate('createApiKey', { name: 'Portal', role: 'READER', customerId });
    const theirs = firm.withKey(secret);
    expect(await theirs.read('Payment', paymentId)).toMatchObject({
      amount: { amount: '400.00' },
      fee: null,
      received: null,
    });
    const statement = 'statement(from: "2025-01-01", through: "2025-12-31") { lines { amount { amount } } }';
    expect((await theirs.read('Customer', customerId, statement)).statement.lines).toEqual([
      { amount: { amount: '400.00' } },
      { amount: { amount: '-400.00' } },
    ]);
    const csv = async (reader: Firm) => (await reader.fetch('/exports/payments.csv')).text();
    expect(await csv(firm)).toMatch(/,account_currency,amount_received,fee\r?\n.*,cash,EUR,365\.37,5\.00\r?\n/);
    expect(await csv(theirs)).toContain(paymentId);
    expect(await csv(theirs)).not.toMatch(/fee|365\.37/);
  });
});

describe('a refund', () => {
  test('gets back only what earlier ones have left of the fee', async () => {
    const paymentId = await pay({ fee: usd('10') });
    const first = await refund(paymentId, { paidOut: usd('94') });
    expect(await firm.refusal('refundPayment', refunding(paymentId, { paidOut: usd('95') }))).toBe('AMOUNT_MISMATCH');
    const refundId = await refund(paymentId, { paidOut: usd('96'), refundedOn: '2025-03-02' });
    expect(await firm.balances()).not.toHaveProperty('bank-fees');

    const refunds = [{ refundId, paidOut: usd('95') }];
    expect(await firm.refusal('correctPayment', { paymentId, refunds })).toBe('AMOUNT_MISMATCH');
    // The failure undoes the 6.00 that came back.
    await firm.mutate('failRefund', { refundId: first, effectiveOn: '2025-03-03' });
    await refund(paymentId, { paidOut: usd('94'), refundedOn: '2025-03-04' });
    expect(await firm.balances()).not.toHaveProperty('bank-fees');
  });

  test("leaves the payment's fee spent, unless the bank gives it back", async () => {
    const paymentId = await pay({ fee: usd('12') });
    await refund(paymentId);
    expect(await atBank('USD')).toBe('288.00 12.00 0');
    await refund(paymentId, { fee: usd('1') });
    expect(await atBank('USD')).toBe('187.00 13.00 0');
    const refundId = await refund(paymentId, { paidOut: usd('97') });
    expect(await atBank('USD')).toBe('90.00 10.00 0');
    expect(await firm.read('Refund', refundId)).toMatchObject({
      paidOut: { amount: '97.00' },
      fee: { amount: '-3.00' },
    });
    for (const paidOut of [usd('87.99'), usd('100.01')])
      expect(await refusal('refundPayment', refunding(paymentId, { paidOut }))).toBe('AMOUNT_MISMATCH paidOut.amount');
  });

  test('of a converted payment must say what left the account, also with a credit note', async () => {
    const paymentId = await pay(CONVERTED);
    expect(await refusal('refundPayment', refunding(paymentId))).toBe('INVALID_INPUT paidOut');
    expect(await refusal('refundPayment', refunding(paymentId, { paidOut: eur('2'), fee: eur('2') }))).toBe(
      'INVALID_INPUT fee.amount',
    );
    const whole = { paymentId, externalId: 'refund' };
    expect(await refusal('issueCreditNote', { invoiceId, refund: whole })).toBe('INVALID_INPUT refund.paidOut');

    await firm.mutate('issueCreditNote', { invoiceId, refund: { ...whole, paidOut: eur('382.95'), fee: eur('2') } });
    expect(await firm.balances()).toEqual({});
    expect(await atBank('EUR')).toBe('-17.58 7.00 -10.58');
  });

  test('that fails is undone exactly, unless the bank gave back something else', async () => {
    const paymentId = await pay(CONVERTED);
    const stated = { paidOut: eur('97'), fee: eur('2') };
    await firm.mutate('failRefund', { refundId: await refund(paymentId, stated), effectiveOn: '2025-03-01' });
    expect(await atBank('EUR')).toBe('365.37 5.00 370.37');

    const refundId = await refund(paymentId, stated);
    const failed = await firm.mutate('failRefund', { refundId, received: eur('90'), fee: eur('3') });
    expect(failed.refund).toMatchObject({ paidOut: { amount: '97.00' }, received: { amount: '90.00' } });
    expect([await atBank('EUR'), await atBank('USD')]).toEqual(['358.37 10.00 368.37', '0 0 -400.00']);
  });
});

describe('a reversal', () => {
  test.each([
    [{ fee: usd('12') }, {}, 'USD', '0 0 0'],
    [{ fee: usd('12') }, { fee: usd('3') }, 'USD', '-3.00 3.00 0'],
    [{ fee: usd('12') }, { paidOut: usd('400') }, 'USD', '-12.00 12.00 0'],
    [{ fee: usd('12') }, { paidOut: usd('415'), fee: usd('15') }, 'USD', '-27.00 27.00 0'],
    [{}, { fee: usd('15') }, 'USD', '-15.00 15.00 0'],
    [CONVERTED, {}, 'EUR', '0 0 0'],
    [CONVERTED, { paidOut: eur('365.37') }, 'EUR', '0 0 0'],
    [CONVERTED, { paidOut: eur('390'), fee: eur('9') }, 'EUR', '-24.63 14.00 -10.63'],
  ])('of a payment with %j that states %j leaves in %s %s', async (arrival, stated, currency, expected) => {
    await reverse(await pay(arrival), stated);
    expect(await atBank(currency)).toBe(expected);
    expect((await firm.read('Invoice', invoiceId)).amountDue.amount).toBe('400.00');
  });

  test("leaves a refund owed in the customer's currency, until it fails", async () => {
    const paymentId = await pay(CONVERTED);
    const refundId = await refund(paymentId, { paidOut: eur('95') });
    await reverse(paymentId);
    expect([await atBank('EUR'), await firm.balances()]).toMatchObject([
      '-95.00 0 -95.00',
      { 'refunds-to-recover': '100.00', 'currency-exchange': '100.00' },
    ]);
    await firm.mutate('failRefund', { refundId, received: eur('94') });
    expect([await atBank('EUR'), await atBank('USD')]).toEqual(['-1.00 0 -1.00', '0 0 0']);
  });
});

describe('a correction', () => {
  test('keeps what it leaves out, removes what is null, and rewrites every open day', async () => {
    let paymentId = await correct(await pay(CONVERTED), { amount: usd('410') });
    expect([await atBank('EUR'), await atBank('USD')]).toEqual(['365.37 5.00 370.37', '0 0 -410.00']);
    paymentId = await correct(paymentId, { fee: null });
    expect(await atBank('EUR', '2025-02-01')).toBe('365.37 0 365.37');
    await correct(paymentId, { received: null, fee: usd('10') });
    expect([await atBank('EUR', '2025-02-01'), await atBank('USD', '2025-02-01')]).toEqual(['0 0 0', '400.00 10.00 0']);
  });

  test('to another currency asks what left the account for each refund', async () => {
    const paymentId = await pay();
    const [standing, failed] = [await refund(paymentId), await refund(paymentId)];
    await firm.mutate('failRefund', { refundId: failed, effectiveOn: '2025-03-05' });
    const refunds = [
      { refundId: standing, paidOut: eur('95') },
      { refundId: failed, paidOut: eur('96'), fee: eur('1') },
    ];
    const input = { paymentId, ...CONVERTED };
    expect(await refusal('correctPayment', { ...input, refunds: refunds.slice(1) })).toBe('INVALID_INPUT refunds');
    expect(await refusal('correctPayment', { ...input, refunds: [{ refundId: 'ref_1' }] })).toBe(
      'NOT_FOUND refunds.0.refundId',
    );

    await correct(paymentId, { ...CONVERTED, refunds });
    expect([await atBank('EUR', '2025-03-01'), await atBank('USD', '2025-03-01')]).toEqual([
      '174.37 6.00 180.37',
      '0 0 -200.00',
    ]);
    expect([await atBank('EUR'), await atBank('USD')]).toEqual(['270.37 5.00 275.37', '0 0 -300.00']);
    expect((await firm.read('Refund', standing)).paidOut.amount).toBe('95.00');
  });

  test('can state anew what came back of a failed refund', async () => {
    const paymentId = await pay();
    const [standing, refundId] = [await refund(paymentId), await refund(paymentId)];
    await firm.mutate('failRefund', { refundId, fee: usd('3'), effectiveOn: '2025-03-05' });
    expect(await refusal('correctPayment', { paymentId, failedRefunds: [{ refundId: standing }] })).toBe(
      'NOT_FOUND failedRefunds.0.refundId',
    );

    const second = await correct(paymentId, { failedRefunds: [{ refundId, fee: usd('4') }] });
    expect([await atBank('USD', '2025-03-04'), await atBank('USD')]).toEqual(['200.00 0 0', '296.00 4.00 0']);

    await correct(second, {
      received: eur('370'),
      refunds: [standing, refundId].map((id) => ({ refundId: id, paidOut: eur('95') })),
      failedRefunds: [{ refundId, received: eur('90'), fee: eur('4') }],
    });
    expect([await atBank('EUR'), await atBank('USD')]).toEqual(['270.00 4.00 274.00', '0 0 -300.00']);
    expect((await firm.read('Refund', refundId)).received.amount).toBe('90.00');
  });

  test("by a replacement moves a refund to the replacement's account as it was paid", async () => {
    await firm.mutate('createAccount', { code: 'savings', name: 'Savings', type: 'ASSET' });
    const replacesPaymentId = await pay({ ...CONVERTED, externalId: 'bank-1' });
    await refund(replacesPaymentId, { paidOut: eur('97'), fee: eur('2') });
    await reverse(replacesPaymentId);
    await pay({ externalId: 'bank-1', replacesPaymentId, accountCode: 'savings', received: eur('370') });
    for (const asOf of ['2025-03-01', '2025-04-01'])
      expect(await firm.balances({ currency: 'EUR', asOf })).toEqual({
        savings: '273.00',
        'bank-fees': '2.00',
        'currency-exchange': '275.00',
      });
  });

  test('of the account takes along what a failed refund cost', async () => {
    await firm.mutate('createAccount', { code: 'savings', name: 'Savings', type: 'ASSET' });
    const replacesPaymentId = await pay({ externalId: 'bank-1' });
    const refundId = await refund(replacesPaymentId, { fee: usd('2') });
    await firm.mutate('failRefund', { refundId, received: usd('100'), effectiveOn: '2025-03-05' });
    await reverse(replacesPaymentId);
    const replacement = await pay({ externalId: 'bank-1', replacesPaymentId, accountCode: 'savings' });
    expect(await firm.balances()).toEqual({ savings: '398.00', 'bank-fees': '2.00', revenue: '400.00' });
    await correct(replacement, { accountCode: 'cash' });
    expect(await firm.balances()).toEqual({ cash: '398.00', 'bank-fees': '2.00', revenue: '400.00' });
  });
});

test('verify finds a fee or a conversion that differs from its entries', async () => {
  await refund(await pay(CONVERTED), { paidOut: eur('95') });
  const cases = [
    ['fee', 'amount > 0', 'fees and conversions'],
    ['amount', 'amount > 0', 'payments'],
    ['amount', 'amount < 0', 'money moved'],
  ];
  for (const [column, rows, check] of cases) {
    const add = (change: number) =>
      world.tamper(`UPDATE bank_sides SET ${column} = ${column} + $2 WHERE tenant_id = $1 AND ${rows}`, [
        firm.tenantId,
        change,
      ]);
    await add(1);
    const { problems } = await verifyBooks(world.server.services.database, firm.tenantId);
    await add(-1);
    expect(problems).toContainEqual(expect.objectContaining({ check }));
  }
});

describe('a manual exchange', () => {
  const entry = (direction: string, amount: object, accountCode = 'cash') => ({ direction, accountCode, amount });
  const exchanging = (...entries: object[]) => ({ description: 'Dollars sold', exchange: true, entries });

  test('balances each currency through currency-exchange, and can be reversed', async () => {
    const input = exchanging(
      entry('CREDIT', usd('400')),
      entry('DEBIT', eur('368')),
      entry('DEBIT', eur('2'), 'disputes'),
    );
    expect(await refusal('postTransaction', { ...input, exchange: false })).toBe('UNBALANCED_TRANSACTION entries');
    const { transaction } = await firm.mutate('postTransaction', input);
    expect([await atBank('USD'), await atBank('EUR')]).toEqual(['-400.00 0 -400.00', '368.00 0 370.00']);
    await firm.mutate('reverseTransaction', { transactionId: transaction.id });
    expect([await atBank('USD'), await firm.balances({ currency: 'EUR' })]).toEqual(['0 0 0', {}]);
  });

  test('must give one currency for one other', async () => {
    const [dollars, euros] = [entry('CREDIT', usd('400')), entry('DEBIT', eur('370'))];
    const cases: [object[], string][] = [
      [[dollars, entry('DEBIT', usd('390'))], 'INVALID_INPUT'],
      [[dollars, euros, entry('DEBIT', { amount: '1', currency: 'JPY' })], 'INVALID_INPUT'],
      [[dollars, entry('CREDIT', eur('370'))], 'UNBALANCED_TRANSACTION'],
      [[dollars, entry('DEBIT', usd('400')), euros], 'UNBALANCED_TRANSACTION'],
    ];
    for (const [entries, code] of cases)
      expect(await firm.refusal('postTransaction', exchanging(...entries))).toBe(code);
  });
});
