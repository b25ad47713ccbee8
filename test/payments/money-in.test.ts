import { type Firm, type Reply, usd } from '../support/firm';
import { holdHeadLock } from '../support/locks';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;
let customerId: string;

beforeEach(async () => {
  firm = await world.newFirm();
  customerId = (await firm.customer()).id;
});

const bill = async (input = {}) => (await firm.invoice({ customerId, issuedOn: '2025-01-01', ...input })).id;
const paying = (amount: string, input = {}) => ({
  customerId,
  amount: usd(amount),
  externalId: crypto.randomUUID(),
  ...input,
});
const pay = async (amount: string, input = {}) => (await firm.mutate('recordPayment', paying(amount, input))).payment;
const dueOn = async (id: string) => (await firm.read('Invoice', id)).amountDue.amount;
const credit = async () => (await firm.read('Customer', customerId)).credit.amount;

test('120.00 for an invoice of 100.00 pays it and leaves 20.00 credit', async () => {
  const id = await bill();
  expect((await pay('120', { invoiceIds: [id] })).amountUnapplied.amount).toBe('20.00');
  expect([(await firm.read('Invoice', id)).status, await credit()]).toEqual(['PAID', '20.00']);
  expect(await firm.balances()).toEqual({ cash: '120.00', revenue: '100.00', 'customer-credit': '20.00' });
});

test('one payment goes over invoices in order, skipping those that are not open or named twice', async () => {
  const [first, second, cancelled, draft] = [
    await bill(),
    await bill(),
    await bill(),
    (await firm.draft({ customerId })).id,
  ];
  await firm.mutate('cancelInvoice', { invoiceId: cancelled });
  const { id } = await pay('130', { invoiceIds: [draft, cancelled, second, second, first] });

  expect(
    (await firm.read('Payment', id, 'allocations { invoice { id status } amount { amount } }')).allocations,
  ).toEqual([
    { invoice: { id: first, status: 'SENT' }, amount: { amount: '30.00' } },
    { invoice: { id: second, status: 'PAID' }, amount: { amount: '100.00' } },
  ]);
  expect((await firm.mutate('settleInvoice', { invoiceId: first })).payment.amount.amount).toBe('70.00');
});

test('exact allocations are all or nothing', async () => {
  const [first, second] = [await bill(), await bill()];
  const allocate = (total: string, ...amounts: [string, string][]) =>
    firm.refusal(
      'recordPayment',
      paying(total, { allocations: amounts.map(([invoiceId, amount]) => ({ invoiceId, amount })) }),
    );

  expect(await allocate('500', [first, '50'], [second, '100.01'])).toBe('AMOUNT_TOO_LARGE');
  expect(await allocate('60', [first, '50'], [second, '11'])).toBe('AMOUNT_TOO_LARGE');
  expect(await allocate('500', [first, '60'], [first, '60'])).toBe('INVALID_INPUT');
  expect(await allocate('60', [first, '50'], [(await firm.invoice()).id, '1'])).toBe('INVALID_INPUT');
  expect(await allocate('60', [first, '50'], [await bill({ currency: 'EUR' }), '1'])).toBe('CURRENCY_MISMATCH');
  expect(await firm.list('payments')).toEqual([]);

  expect(await allocate('60', [first, '50'], [second, '7'])).toBeUndefined();
  expect([await dueOn(first), await dueOn(second), await credit()]).toEqual(['50.00', '93.00', '3.00']);
});

test('part payments that arrive at once never overpay', async () => {
  const id = await bill();
  await Promise.all(Array.from({ length: 20 }, () => pay('30', { invoiceIds: [id] })));
  expect([await dueOn(id), await credit()]).toEqual(['0.00', '500.00']);
});

test("allocating and unallocating in November leaves September's books alone", async () => {
  const invoiceId = await bill();
  const { id: paymentId } = await pay('100', { receivedOn: '2025-09-13' });
  const september = await firm.balances({ asOf: '2025-09-30' });
  const allocations = [{ invoiceId, amount: '100' }];

  expect(await firm.refusal('allocatePayment', { paymentId, allocations, effectiveOn: '2025-09-12' })).toBe(
    'DATE_TOO_EARLY',
  );
  await firm.mutate('allocatePayment', { paymentId, allocations, effectiveOn: '2025-11-03' });
  expect(await firm.refusal('unallocatePayment', { paymentId, invoiceId, effectiveOn: '2025-11-02' })).toBe(
    'DATE_TOO_EARLY',
  );
  await firm.mutate('unallocatePayment', { paymentId, invoiceId, effectiveOn: '2025-11-20' });

  expect(await firm.list('transactions')).toHaveLength(4);
  expect(await firm.balances({ asOf: '2025-11-10' })).toEqual({ cash: '100.00', revenue: '100.00' });
  expect([await firm.balances({ asOf: '2025-09-30' }), await firm.balances()]).toEqual([september, september]);
  expect(await firm.read('Invoice', invoiceId, 'status payments { edges { amountApplied { amount } } }')).toEqual({
    status: 'SENT',
    payments: { edges: [{ amountApplied: { amount: '0.00' } }] },
  });
});

test('money dated before its invoice was due again waits as credit until that day', async () => {
  const invoiceId = await bill();
  const { payment } = await firm.mutate('settleInvoice', { invoiceId, receivedOn: '2025-01-10' });
  await firm.mutate('reversePayment', { paymentId: payment.id, effectiveOn: '2025-03-01', reason: 'Bounced' });
  await firm.mutate('settleInvoice', { invoiceId, receivedOn: '2025-02-01' });

  expect(await firm.balances({ asOf: '2025-02-28' })).toEqual({
    cash: '200.00',
    'customer-credit': '100.00',
    revenue: '100.00',
  });
  expect(await firm.balances({ asOf: '2025-03-01' })).toEqual({ cash: '100.00', revenue: '100.00' });
  expect((await firm.list('transactions', 'idempotencyKey')).map((posted: Reply) => posted.idempotencyKey)).toContain(
    `PAYMENT_SETTLEMENT_${invoiceId}_2`,
  );
});

test('an advance from a closed period pays a new invoice, in the open period', async () => {
  const { id: paymentId } = await pay('100', { receivedOn: '2025-01-05' });
  await firm.mutate('closePeriod', { through: '2025-01-31' });
  const invoiceId = await bill({ issuedOn: '2025-02-03' });
  await firm.mutate('allocatePayment', { paymentId, allocations: [{ invoiceId, amount: '100' }] });

  expect(await dueOn(invoiceId)).toBe('0.00');
  expect(await firm.balances({ asOf: '2025-01-31' })).toEqual({ cash: '100.00', 'customer-credit': '100.00' });
});

test("a reversed payment's externalId can be taken over, once", async () => {
  const mistake = await pay('1000', { externalId: 'wire' });
  const correction = paying('100', { externalId: 'wire', replacesPaymentId: mistake.id });
  expect(await firm.refusal('recordPayment', correction)).toBe('DUPLICATE_EXTERNAL_ID');

  await firm.mutate('reversePayment', { paymentId: mistake.id, reason: 'One zero too many' });
  expect(await firm.refusal('recordPayment', paying('100', { externalId: 'wire' }))).toBe('DUPLICATE_EXTERNAL_ID');
  const { payment } = await firm.mutate('recordPayment', correction);

  expect((await firm.attempt('recordPayment', correction)).userErrors).toMatchObject([
    { code: 'DUPLICATE_EXTERNAL_ID', conflictingId: payment.id },
  ]);
  expect(await credit()).toBe('100.00');
});

test.each([
  ['payment', 'INVALID_INVOICE_STATUS', { cash: '100.00', revenue: '100.00' }],
  ['cancellation', undefined, { cash: '100.00', 'customer-credit': '100.00' }],
])('a payment racing a cancellation keeps the money when the %s is first', async (first, cancelRefusal, balances) => {
  const invoiceId = await bill();
  const elsewhere = firm.on(await world.startServer());
  const payment = () => pay('100', { invoiceIds: [invoiceId] });
  const cancellation = () => elsewhere.refusal('cancelInvoice', { invoiceId });

  const lock = await holdHeadLock(world, firm.tenantId);
  const early = first === 'payment' ? payment() : cancellation();
  await lock.waiters(1);
  const late = first === 'payment' ? cancellation() : payment();
  await lock.waiters(2);
  await lock.release();

  expect(first === 'payment' ? await late : await early).toBe(cancelRefusal);
  await Promise.all([early, late]);
  expect(await firm.balances()).toEqual(balances);
});
