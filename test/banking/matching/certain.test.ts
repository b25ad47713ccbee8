import { examineBankLines } from '../../../src/features/banking/matching/examine-lines';
import { wholeTokens } from '../../../src/features/banking/matching/tokens';
import { eventually } from '../../support/eventually';
import { type Reply, usd } from '../../support/firm';
import { isDue } from '../../support/jobs';
import { endSabotage, sabotage } from '../../support/sabotage';
import { useWorld } from '../../support/world';
import { DAY, type Desk, ISSUED, newDesk, notification } from './desk';

const world = useWorld();
let desk: Desk;
beforeEach(async () => (desk = await newDesk(world)));

const statuses = (lines: Reply[]) => lines.map(({ status }) => status);

function importInvoices(numbers: string[], input: object = {}) {
  const details = {
    customerId: desk.customerId,
    amountDue: usd('10'),
    issuedOn: ISSUED,
    dueOn: DAY,
    effectiveOn: ISSUED,
  };
  const invoices = numbers.map((number) => ({ idempotencyKey: number, input: { ...details, number, ...input } }));
  return desk.firm.query(
    'mutation ($invoices: [InvoiceImport!]!) { importInvoices(imports: $invoices) { replayed } }',
    { invoices },
  );
}

test.each([
  ['INV-1', true],
  ['Ref:INV-1.', true],
  ['INV-2,INV-1', true],
  ['INV-2/INV-1/INV-3', true],
  ['SVWZ+INV-1 (thanks)', true],
  ['INV-10', false],
  ['XINV-1', false],
  ['X-INV-1', false],
  ['INV-1-2', false],
  ['INV-1/26', false],
  ['INV-1a', false],
])('in %j, INV-1 is a whole token: %s', (text, isWhole) => {
  expect(wholeTokens(text).includes('INV-1')).toBe(isWhole);
});

test('a line that names open invoices, which add up to it, pays them on its day', async () => {
  const [first, second] = [await desk.invoice('100'), await desk.invoice('50.50')];
  const [line] = await desk.receive({ amount: '150.50', text: 'inv-000001 and Inv-000002, thanks' });
  expect(line).toMatchObject({
    status: 'MATCHED',
    match: { origin: 'CERTAIN', postings: [{ wasBooked: true, effectiveOn: DAY }] },
  });
  expect([await desk.due(first), await desk.due(second)]).toEqual(['0.00', '0.00']);
  expect(await desk.firm.balances()).toEqual({ cash: '150.50', revenue: '150.50' });
  expect(await desk.firm.read('Payment', line.match.postings[0].payment.id, 'bankLine { id }')).toEqual({
    bankLine: { id: line.id },
  });
  expect(await desk.problems()).toEqual([]);
});

test("other systems' numbers are found too, but not one of digits alone, nor one that two invoices share", async () => {
  await importInvoices(['RE 2026 07', '#1001', '2026/42', 'Rä-1', '4711', 'a-1', 'A-1']);
  const texts = ['for re 2026 07 thanks', 'order #1001', 'Rg. 2026/42', 'RÄ-1', '4711', 'A-1'];
  const lines = await desk.receive(...texts.map((text) => ({ amount: '10.00', text })));
  expect(statuses(lines)).toEqual(['MATCHED', 'MATCHED', 'MATCHED', 'MATCHED', 'UNMATCHED', 'UNMATCHED']);
  expect(lines[4].suggestions[0].invoices).toEqual([{ number: '4711' }]);
});

test("a number within another invoice's is not named, unless it also stands by itself", async () => {
  await importInvoices(['RE/2026/7', '2026/7', 'A-1', 'A-1/B', 'A-10', 'C-1', 'C-10']);
  const lines = await desk.receive(
    { amount: '10.00', text: 'RE/2026/7' },
    { amount: '10.00', text: 'RE/2026/7' },
    { amount: '20.00', text: 'A-1/B and A-1' },
    { amount: '20.00', text: 'C-10 C-1' },
  );
  expect(statuses(lines)).toEqual(['MATCHED', 'UNMATCHED', 'MATCHED', 'MATCHED']);
});

test('every doubt leaves the line waiting', async () => {
  await desk.invoice('100');
  await desk.invoice('20', { customerId: (await desk.firm.customer()).id });
  await desk.invoice('30', { currency: 'EUR' });
  await importInvoices(['OLD-1'], { effectiveOn: '2026-03-11' });
  const lines = await desk.receive(
    { amount: '100.00', text: 'INV-000001', on: '2026-02-28' },
    { amount: '99.00', text: 'INV-000001' },
    { amount: '101.00', text: 'INV-000001' },
    { amount: '-100.00', text: 'INV-000001' },
    { amount: '100.00', text: 'INV-1' },
    { amount: '100.00', text: 'INV-0000012' },
    { amount: '120.00', text: 'INV-000001 INV-000002' },
    { amount: '30.00', text: 'INV-000003' },
    { amount: '10.00', text: 'OLD-1' },
  );
  expect(statuses(lines)).toEqual(Array(9).fill('UNMATCHED'));
  expect((await desk.firm.balances()).cash).toBeUndefined();
});

test('of two lines for one invoice, the second waits', async () => {
  await desk.invoice('100');
  const lines = await desk.receive({ amount: '100.00', text: 'INV-000001' }, { amount: '100.00', text: 'INV-000001' });
  expect(statuses(lines)).toEqual(['MATCHED', 'UNMATCHED']);
});

test('a payment entered by hand is matched, up to five days apart, and nothing is booked', async () => {
  const [near, far, short] = [await desk.invoice('100'), await desk.invoice('70'), await desk.invoice('50')];
  const payment = await desk.byHand('100', { invoiceIds: [near.id], receivedOn: '2026-03-15' });
  await desk.byHand('70', { invoiceIds: [far.id], receivedOn: '2026-03-16' });
  await desk.byHand('50', { invoiceIds: [short.id], fee: usd('2') });
  const lines = await desk.receive(
    { amount: '100.00', text: 'INV-000001' },
    { amount: '70.00', text: 'INV-000002' },
    { amount: '48.00', text: 'INV-000003' },
  );
  expect(statuses(lines)).toEqual(['MATCHED', 'UNMATCHED', 'MATCHED']);
  expect(lines[0].match.postings).toMatchObject([{ wasBooked: false, payment }]);
  expect(lines[1].suggestions[0].kind).toBe('IN_BOOKS');
  expect((await desk.firm.balances()).cash).toBe('218.00');
  expect(await desk.problems()).toEqual([]);
});

test("a line waits while it could be the customer's unmatched payment, and is booked once another line is that", async () => {
  const [first, second] = [await desk.invoice('100'), await desk.invoice('100')];
  await desk.byHand('100', { invoiceIds: [first.id] });
  const [waiting] = await desk.receive({ amount: '100.00', text: 'INV-000002', on: '2026-03-20' });
  expect(waiting.status).toBe('UNMATCHED');
  await desk.receive({ amount: '100.00', text: 'INV-000001' });
  expect([(await desk.line(waiting)).status, await desk.due(second)]).toEqual(['MATCHED', '0.00']);
});

test('a payment in another account also makes it wait, but not one that never was', async () => {
  await desk.invoice('100');
  await desk.invoice('60');
  await desk.byHand('100', { accountCode: 'stripe-clearing' });
  await desk.firm.mutate('reversePayment', {
    paymentId: (await desk.byHand('60')).id,
    effectiveOn: DAY,
    reason: 'A slip',
  });
  const lines = await desk.receive({ amount: '100.00', text: 'INV-000001' }, { amount: '60.00', text: 'INV-000002' });
  expect(statuses(lines)).toEqual(['UNMATCHED', 'MATCHED']);
});

test('so does a journal entry of its amount, unless it is reversed or more than five days apart', async () => {
  const amounts = ['100.00', '60.00', '40.00'];
  for (const amount of amounts) await desk.invoice(amount);
  await desk.post('cash', 'revenue', '100', '2026-03-05');
  await desk.firm.mutate('reverseTransaction', { transactionId: (await desk.post('cash', 'revenue', '60')).id });
  await desk.post('cash', 'revenue', '40', '2026-03-04');
  const lines = await desk.receive(...amounts.map((amount, index) => ({ amount, text: `INV-00000${index + 1}` })));
  expect(statuses(lines)).toEqual(['UNMATCHED', 'MATCHED', 'MATCHED']);
});

test('so does a payment of long ago, and one that brought the amount after a fee', async () => {
  const { id } = await desk.invoice('100', { issuedOn: '2025-01-01' });
  await desk.byHand('100', { invoiceIds: [id], receivedOn: '2025-01-10' });
  await desk.byHand('63', { fee: usd('3') });
  const again = await desk.invoice('100');
  const lines = await desk.receive(
    { amount: '100.00', text: again.number, name: 'Müller & Söhne' },
    { amount: '60.00', text: (await desk.invoice('60')).number },
  );
  expect(statuses(lines)).toEqual(['UNMATCHED', 'UNMATCHED']);
  expect(lines.map(({ suggestions }) => suggestions[0].kind)).toEqual(['PAYMENT', 'IN_BOOKS']);
  await desk.accept(lines[0]);
  expect(await desk.due(again)).toBe('0.00');
});

test('a batch is booked by its items, if every one is certain', async () => {
  const first = await desk.invoice('10');
  await desk.invoice('20', { customerId: (await desk.firm.customer()).id });
  const third = await desk.invoice('30');
  await desk.byHand('10', { invoiceIds: [first.id] });
  const [whole, partly] = await desk.receive(
    {
      amount: '30.00',
      items: [
        { amount: '10.00', text: 'INV-000001' },
        { amount: '20.00', text: 'INV-000002' },
      ],
    },
    {
      amount: '35.00',
      items: [
        { amount: '30.00', text: 'INV-000003' },
        { amount: '5.00', text: 'Who knows' },
      ],
    },
  );
  expect(whole.match.postings).toMatchObject([{ wasBooked: false }, { wasBooked: true, amount: { amount: '20.00' } }]);
  expect([partly.status, await desk.due(third)]).toEqual(['UNMATCHED', '30.00']);

  const { input, remainder } = partly.suggestions.find(({ kind }: Reply) => kind === 'BATCH');
  expect(remainder).toEqual({ amount: '5.00' });
  await desk.match(partly, { ...input, splits: [{ accountCode: 'revenue' }] });
  expect(await desk.firm.balances()).toEqual({ cash: '65.00', revenue: '65.00' });
  expect(await desk.problems()).toEqual([]);
});

test('a line of a closed period is booked on the first open day, and one of a later day waits for it', async () => {
  await desk.invoice('100');
  await desk.invoice('50');
  await desk.firm.mutate('closePeriod', { through: '2026-03-31' });
  const ahead = new Date(Date.now() + 4 * 86_400_000);
  const [closed, future] = await desk.receive(
    { amount: '100.00', text: 'INV-000001' },
    { amount: '50.00', text: 'INV-000002', on: ahead.toISOString().slice(0, 10) },
  );
  expect(closed.match.postings).toMatchObject([{ effectiveOn: '2026-04-01' }]);
  expect(await desk.refusal(future, future.suggestions[0].input)).toMatchObject({ code: 'FUTURE_DATE' });
  expect(await isDue(world.server.services, examineBankLines, desk.firm.tenantId)).toBe(false);

  const later = await world.startServer({ clock: () => ahead });
  expect(await isDue(later.services, examineBankLines, desk.firm.tenantId)).toBe(true);
  await desk.examine(later);
  expect((await desk.line(future)).status).toBe('MATCHED');
  await later.close();
});

test('another look books what has become certain, but never a line whose match was undone', async () => {
  await desk.invoice('100');
  const [undone, early] = await desk.receive(
    { amount: '100.00', text: 'INV-000001' },
    { amount: '50.00', text: 'INV-000002' },
  );
  await desk.undo(undone);
  await desk.invoice('50');
  expect(await desk.firm.mutate('reexamineBankLines', {})).toMatchObject({ lines: 1 });
  await desk.examine();
  expect(statuses([await desk.line(undone), await desk.line(early)])).toEqual(['UNMATCHED', 'MATCHED']);
});

test('after a failure, workers that race book each line once', async () => {
  const numbers = Array.from({ length: 300 }, (_, index) => `N-${index}`);
  await importInvoices(numbers);
  await desk.bank.import(notification(numbers.map((text) => ({ amount: '10.00', text }))));
  await sabotage(world, 'matched_postings');
  await expect(desk.examine()).rejects.toThrow();
  await endSabotage(world);
  expect((await desk.firm.balances()).cash).toBeUndefined();

  const servers = await Promise.all([1, 2].map(() => world.startServer({ worker: [examineBankLines] })));
  await desk.examine();
  await eventually(async () =>
    expect(new Set(statuses(await desk.bank.lines('status')))).toEqual(new Set(['MATCHED'])),
  );
  await Promise.all(servers.map((server) => server.close()));
  expect(await desk.firm.balances()).toEqual({ cash: '3000.00', 'opening-balances': '3000.00' });
  expect(await desk.problems()).toEqual([]);
});
