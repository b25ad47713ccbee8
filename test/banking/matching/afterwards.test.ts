import { type Reply, usd } from '../../support/firm';
import { useWorld } from '../../support/world';
import { DAY, type Desk, newDesk } from './desk';

const world = useWorld();
let desk: Desk;
let invoice: Reply;
let line: Reply;
let paymentId: string;

beforeEach(async () => {
  desk = await newDesk(world);
  invoice = await desk.invoice('100');
  [line] = await desk.receive({ amount: '100.00', text: 'INV-000001' });
  paymentId = line.match.postings[0].payment.id;
});

const UNPAID = { 'accounts-receivable': '100.00', revenue: '100.00' };

describe('a payment entered by hand after its line', () => {
  const enter = async (input: object = {}) => {
    const payment = {
      customerId: desk.customerId,
      amount: usd('100'),
      externalId: JSON.stringify(input),
      receivedOn: DAY,
    };
    return (await desk.firm.attempt('recordPayment', { ...payment, ...input })).userErrors[0];
  };

  test('is refused within five days, unless it differs or is marked as separate', async () => {
    for (const receivedOn of ['2026-03-05', '2026-03-15']) {
      expect(await enter({ receivedOn })).toMatchObject({
        code: 'DUPLICATE',
        conflictingId: paymentId,
        field: ['input', 'separate'],
      });
    }
    for (const input of [
      { receivedOn: '2026-03-04' },
      { receivedOn: '2026-03-16' },
      { amount: usd('100.01') },
      { amount: { amount: '100', currency: 'EUR' } },
      { accountCode: 'stripe-clearing' },
      { customerId: (await desk.firm.customer()).id },
      { separate: true },
    ]) {
      expect(await enter(input)).toBeUndefined();
    }
  });

  test('is refused as a settlement too, also in bulk', async () => {
    const [second, third] = [await desk.invoice('100'), await desk.invoice('100')];
    const settlements = [{ invoiceId: second.id }, { invoiceId: third.id, separate: true }].map((input, key) => ({
      idempotencyKey: `key ${key}`,
      input: { ...input, receivedOn: DAY },
    }));
    const { settleInvoices } = await desk.firm.query(
      'mutation ($settlements: [Settlement!]!) { settleInvoices(settlements: $settlements) { userErrors { code conflictingId } } }',
      { settlements },
    );
    expect(settleInvoices).toEqual([
      { userErrors: [{ code: 'DUPLICATE', conflictingId: paymentId }] },
      { userErrors: [] },
    ]);
  });

  test('is refused as a correction too', async () => {
    for (const [slip, correction] of [
      [{ amount: usd('10') }, { amount: usd('100') }],
      [{ accountCode: 'stripe-clearing' }, { accountCode: 'cash' }],
      [{ customerId: (await desk.firm.customer()).id }, { customerId: desk.customerId }],
    ]) {
      const input = { paymentId: (await desk.byHand('100', slip)).id, ...correction };
      const { userErrors } = await desk.firm.attempt('correctPayment', input);
      expect(userErrors).toMatchObject([{ code: 'DUPLICATE', conflictingId: paymentId }]);
      await desk.firm.mutate('correctPayment', { ...input, separate: true });
    }
  });

  test('is taken once that payment is reversed', async () => {
    await desk.firm.mutate('reversePayment', { paymentId, reason: 'Bounced', effectiveOn: '2026-03-11' });
    expect(await enter()).toBeUndefined();
  });

  test('is refused for the replacement of a corrected one', async () => {
    const { payment } = await desk.firm.mutate('correctPayment', { paymentId, receivedOn: '2026-03-09' });
    expect(await enter()).toMatchObject({ conflictingId: payment.id });
  });

  test('and the line, racing on two servers, make one payment', async () => {
    const other = await world.startServer();
    const second = await desk.invoice('70');
    const input = {
      customerId: desk.customerId,
      amount: usd('70'),
      externalId: 'x',
      receivedOn: DAY,
      invoiceIds: [second.id],
    };
    const [[raced]] = await Promise.all([
      desk.receive({ amount: '70.00', text: 'INV-000002' }),
      desk.firm.on(other).attempt('recordPayment', input),
    ]);
    await other.close();
    expect([raced.status, (await desk.firm.balances()).cash]).toEqual(['MATCHED', '170.00']);
  });
});

describe('a matched payment', () => {
  afterEach(async () => expect(await desk.problems()).toEqual([]));

  test('that is reversed keeps its line, and the reversal waits for one of its own', async () => {
    await desk.firm.mutate('reversePayment', { paymentId, reason: 'Bounced', effectiveOn: '2026-03-12' });
    const [back] = await desk.receive({ amount: '-100.00', on: '2026-03-12' });
    expect([(await desk.line(line)).status, back.suggestions[0].kind]).toEqual(['MATCHED', 'IN_BOOKS']);
    expect(await desk.undo(line)).toEqual([expect.stringContaining('reversed already')]);
    expect(await desk.firm.balances()).toEqual(UNPAID);
  });

  test('that is corrected passes its line on, if the same money arrives', async () => {
    const customerId = (await desk.firm.customer()).id;
    const { payment } = await desk.firm.mutate('correctPayment', { paymentId, customerId });
    expect((await desk.line(line)).match.postings).toMatchObject([{ wasBooked: true, payment: { id: payment.id } }]);
    expect((await desk.firm.query(`{ unmatchedPostings(lineId: "${line.id}") { id } }`)).unmatchedPostings).toEqual([]);
    await desk.undo(line);
    expect(await desk.firm.balances()).toEqual(UNPAID);
  });

  test.each([{ amount: usd('90') }, { accountCode: 'stripe-clearing' }])(
    'that is corrected to %j frees its line',
    async (change) => {
      await desk.firm.mutate('correctPayment', { paymentId, ...change });
      expect(await desk.line(line)).toMatchObject({ status: 'UNMATCHED', match: null });
    },
  );

  test('that is replaced as a correction passes its line on too', async () => {
    const { payment: old } = await desk.firm.mutate('reversePayment', {
      paymentId,
      reason: 'Wrong',
      effectiveOn: '2026-03-12',
    });
    const payment = await desk.byHand('100', { replacesPaymentId: paymentId, externalId: old.externalId });
    expect((await desk.line(line)).match.postings).toMatchObject([{ payment }]);
  });

  test('leaves every open day when its match is undone, whatever was done with it since', async () => {
    await desk.firm.mutate('unallocatePayment', { paymentId, invoiceId: invoice.id, effectiveOn: '2026-03-12' });
    await desk.firm.mutate('allocatePayment', {
      paymentId,
      allocations: [{ invoiceId: invoice.id, amount: '60' }],
      effectiveOn: '2026-03-14',
    });
    await desk.firm.mutate('closePeriod', { through: DAY });
    await desk.undo(line);
    expect(await desk.firm.balances({ asOf: DAY })).toEqual({ cash: '100.00', revenue: '100.00' });
    for (const asOf of ['2026-03-11', '2026-03-13', '2026-03-14'])
      expect(await desk.firm.balances({ asOf })).toEqual(UNPAID);
  });

  test('of a closed period is not offered to its line again once that is undone', async () => {
    await desk.firm.mutate('closePeriod', { through: '2026-03-31' });
    await desk.undo(line);
    const waiting = await desk.line(line);
    expect(waiting.suggestions.map(({ kind }: Reply) => kind)).not.toContain('IN_BOOKS');
    await desk.accept(waiting);
    expect(await desk.firm.balances()).toEqual({ cash: '100.00', revenue: '100.00' });
  });

  test('can be undone after its refund was, and after a credit note', async () => {
    const lines = [{ invoiceLineId: invoice.lines[0].id, net: '30' }];
    await desk.firm.mutate('issueCreditNote', { invoiceId: invoice.id, lines, reason: 'Less', issuedOn: '2026-03-11' });
    const [refund] = await desk.receive({ amount: '-30.00', text: 'INV-000001', on: '2026-03-12' });
    await desk.accept(refund);
    expect([await desk.undo(refund), await desk.undo(line)]).toEqual([[], []]);
    expect(await desk.firm.balances({ asOf: DAY })).toEqual(UNPAID);
    expect(await desk.firm.balances()).toEqual({ 'accounts-receivable': '70.00', revenue: '70.00' });
    expect((await desk.firm.query(`{ unmatchedPostings(lineId: "${line.id}") { id } }`)).unmatchedPostings).toEqual([]);
  });

  test('stays if it has been refunded, or if that is asked for, and can be matched again', async () => {
    expect(await desk.undo(line, { keepBooked: true })).toEqual([]);
    await desk.accept(await desk.line(line));
    await desk.invoice('40');
    const [second] = await desk.receive({ amount: '40.00', text: 'INV-000002' });
    await desk.firm.mutate('refundPayment', {
      paymentId: second.match.postings[0].payment.id,
      amount: usd('1'),
      externalId: 'r',
    });
    expect(await desk.undo(second)).toEqual([expect.stringContaining('refunded')]);
    expect((await desk.firm.balances()).cash).toBe('139.00');
  });
});

describe('PostgreSQL', () => {
  test.each(['bank_matches', 'matched_postings'])('refuses a second row of %s for the same money', async (table) => {
    const twice = world.sql(`INSERT INTO ${table} SELECT * FROM ${table} WHERE tenant_id = $1`, [desk.firm.tenantId]);
    await expect(twice).rejects.toThrow('duplicate key');
  });
});

test.each([
  ['bank matches', 'DELETE FROM bank_matches'],
  ['bank matches', 'DELETE FROM matched_postings'],
  ['bank matches', "UPDATE bank_lines SET status = 'UNMATCHED'"],
  ['bank matches', 'UPDATE matched_postings SET line = 2'],
  ['bank matches', 'UPDATE tenants SET has_bank_matches = false'],
  ['matched postings', 'UPDATE matched_postings SET transaction_sequence = 1'],
  ['matched postings', "UPDATE matched_postings SET effective_on = '2026-03-11'"],
  ['matched postings', 'UPDATE matched_postings SET payment_amount = 1'],
])('verify reports %s after %s', async (check, damage) => {
  await world.tamper(`${damage} WHERE ${damage.includes('tenants') ? 'id' : 'tenant_id'} = $1`, [desk.firm.tenantId]);
  expect(await desk.problems()).toContainEqual(expect.objectContaining({ check, record: line.id }));
});
