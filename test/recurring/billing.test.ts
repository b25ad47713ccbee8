import { flat } from '../invoices/billing';
import type { Reply } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { LINES, newSchedule, useClockedWorld } from './schedules';

const { world, setClock, newFirmOn, workOn } = useClockedWorld();

const START = { startsOn: '2031-01-01' };
const priced = (unitPrice: string) => ({ lines: [{ description: 'Hosting', unitPrice }] });

test('31 January gives 28 February and then 31 March, each on its day and not before', async () => {
  const firm = await newFirmOn('2031-01-30');
  const schedule = await newSchedule(firm, { startsOn: '2031-01-31' });
  await workOn(firm, '2031-01-30', '2031-01-31', '2031-02-27', '2031-02-28', '2031-03-30', '2031-03-31');
  expect(await schedule.billed()).toEqual([
    '2031-01-31 2031-02-27: 2031-01-31 100.00',
    '2031-02-28 2031-03-30: 2031-02-28 100.00',
    '2031-03-31 2031-04-29: 2031-03-31 100.00',
  ]);
  expect(await schedule.read('status nextOn')).toEqual({ status: 'ACTIVE', nextOn: '2031-04-30' });
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '300.00', revenue: '300.00' });
});

test("a billing day begins at the tenant's midnight", async () => {
  const firm = await newFirmOn('2031-06-20', { timeZone: 'Pacific/Auckland' });
  const schedule = await newSchedule(firm, { startsOn: '2031-07-01' });
  await workOn(firm, '2031-06-30T11:59:59Z');
  expect(await schedule.billed()).toEqual([]);
  await workOn(firm, '2031-06-30T12:00:00Z');
  expect(await schedule.billed()).toEqual(['2031-07-01 2031-07-31: 2031-07-01 100.00']);
});

test('in arrears the last period is billed too, whole, and that ends the schedule', async () => {
  const firm = await newFirmOn('2031-01-01');
  const schedule = await newSchedule(firm, { startsOn: '2031-01-01', endsOn: '2031-02-10', timing: 'IN_ARREARS' });
  await workOn(firm, '2031-01-31', '2031-02-01', '2031-02-28');
  expect(await schedule.read('status nextOn')).toEqual({ status: 'ACTIVE', nextOn: '2031-03-01' });
  await workOn(firm, '2031-03-01', '2031-04-01');
  expect(await schedule.billed()).toEqual([
    '2031-01-01 2031-01-31: 2031-02-01 100.00',
    '2031-02-01 2031-02-28: 2031-03-01 100.00',
  ]);
  expect(await schedule.read('status nextOn events { nodes { type actor } }')).toMatchObject({
    status: 'ENDED',
    nextOn: null,
    events: { nodes: [{ type: 'recurring_invoice.created' }, { type: 'recurring_invoice.ended', actor: 'scheduler' }] },
  });
});

test('the time before creation is billed only if asked, with invoices of today in the order of their periods', async () => {
  const firm = await newFirmOn('2031-03-15');
  const plain = await newSchedule(firm, { startsOn: '2031-01-01' });
  const caughtUp = await newSchedule(firm, { startsOn: '2031-01-01', catchUp: true });
  await workOn(firm, '2031-03-15');
  expect(await plain.read('nextOn invoices { totalCount }')).toEqual({
    nextOn: '2031-04-01',
    invoices: { totalCount: 0 },
  });
  expect(await caughtUp.invoices('number issuedOn servicePeriod { from }')).toEqual(
    [1, 2, 3].map((n) => ({
      number: `INV-00000${n}`,
      issuedOn: '2031-03-15',
      servicePeriod: { from: `2031-0${n}-01` },
    })),
  );
});

test('a change, a pause and an end that come while no worker runs leave the periods before them as they were', async () => {
  const firm = await newFirmOn('2031-01-01');
  const schedule = await newSchedule(firm, { startsOn: '2031-01-01' });
  for (const [day, verb, changes] of [
    ['2031-02-01', 'update', priced('120')],
    ['2031-03-10', 'pause'],
    ['2031-05-02', 'resume'],
    ['2031-06-01', 'end'],
  ] as const) {
    setClock(day);
    await schedule.change(verb, changes);
  }
  await workOn(firm, '2031-09-09');
  expect(await schedule.billed()).toEqual([
    '2031-01-01 2031-01-31: 2031-09-09 100.00',
    '2031-02-01 2031-02-28: 2031-09-09 100.00',
    '2031-03-01 2031-03-31: 2031-09-09 120.00',
    '2031-06-01 2031-06-30: 2031-09-09 120.00',
  ]);
});

test('a new interval counts from the first unbilled day, and the same interval again moves nothing', async () => {
  const firm = await newFirmOn('2031-01-31');
  const schedule = await newSchedule(firm, { startsOn: '2031-01-31' });
  await schedule.change('update', { interval: 'MONTH', every: 1 });
  await workOn(firm, '2031-02-28');
  expect((await schedule.change('update', { interval: 'WEEK', every: 2 })).nextOn).toBe('2031-03-31');
  await workOn(firm, '2031-04-14');
  expect((await schedule.billed()).map((line) => line.slice(0, 21))).toEqual([
    '2031-01-31 2031-02-27',
    '2031-02-28 2031-03-30',
    '2031-03-31 2031-04-13',
    '2031-04-14 2031-04-27',
  ]);
});

test.each([
  ['IN_ADVANCE', '2031-07-01 2032-06-30: 2032-06-01 100.00'],
  ['IN_ARREARS', '2031-06-01 2032-05-31: 2032-06-01 100.00'],
])('%s, a new interval that is set in a pause counts as if it were set after resuming', async (timing, billed) => {
  const firm = await newFirmOn('2031-01-20');
  const input = { startsOn: '2031-02-01', timing };
  const [before, after] = [await newSchedule(firm, input), await newSchedule(firm, input)];
  for (const schedule of [before, after]) await schedule.change('pause');
  setClock('2031-06-10');
  await before.change('update', { interval: 'YEAR' });
  for (const schedule of [before, after]) await schedule.change('resume');
  await after.change('update', { interval: 'YEAR' });
  await workOn(firm, '2032-06-01');
  expect([await before.billed(), await after.billed()]).toEqual([[billed], [billed]]);
});

test("archiving pauses a customer's schedules, so restoring them a year later bills nothing by itself", async () => {
  const firm = await newFirmOn('2031-01-01');
  const [schedule, other] = [await newSchedule(firm, START), await newSchedule(firm, START)];
  const { customerId } = schedule;
  const ended = await newSchedule(firm, { customerId, startsOn: '2031-02-01' });
  await ended.change('end');
  await workOn(firm, '2031-01-01');
  await firm.mutate('archiveCustomer', { customerId });
  expect(await firm.query('{ recurringRevenue { scheduleCount } }')).toEqual({
    recurringRevenue: [{ scheduleCount: 1 }],
  });
  await workOn(firm, '2032-01-10');
  await firm.mutate('restoreCustomer', { customerId });
  await workOn(firm, '2032-01-11');
  expect(await schedule.billed()).toEqual(['2031-01-01 2031-01-31: 2031-01-01 100.00']);
  expect(await schedule.read('status events { nodes { type } }')).toEqual({
    status: 'PAUSED',
    events: { nodes: [{ type: 'recurring_invoice.created' }, { type: 'recurring_invoice.paused' }] },
  });
  expect([await ended.read('status'), await other.billed()]).toMatchObject([{ status: 'ENDED' }, { length: 13 }]);
  expect((await schedule.change('resume')).nextOn).toBe('2032-02-01');
});

test('ending a schedule in arrears bills the running period only if asked', async () => {
  const firm = await newFirmOn('2031-01-01');
  const input = { startsOn: '2031-01-01', timing: 'IN_ARREARS' };
  const [dropped, billed] = [await newSchedule(firm, input), await newSchedule(firm, input)];
  setClock('2031-01-20');
  expect(await dropped.change('end')).toMatchObject({ status: 'ENDED' });
  expect(await billed.change('end', { billRunningPeriod: true })).toMatchObject({ nextOn: '2031-02-01' });
  await workOn(firm, '2031-02-01', '2031-03-01');
  expect(await dropped.billed()).toEqual([]);
  expect(await billed.billed()).toEqual(['2031-01-01 2031-01-31: 2031-02-01 100.00']);
  for (const verb of ['update', 'pause', 'resume'])
    expect(await firm.refusal(`${verb}RecurringInvoice`, { recurringInvoiceId: billed.id })).toBe(
      'INVALID_SCHEDULE_STATUS',
    );
});

test('each invoice is what createInvoice makes of the same input, whatever the defaults have become', async () => {
  const firm = await newFirmOn('2031-01-01');
  await firm.mutate('updateTenant', { defaultTaxPercent: '19' });
  await firm.mutate('createAccount', { code: 'support', name: 'Support', type: 'REVENUE' });
  const input = {
    customerId: (await firm.customer()).id,
    currency: 'EUR',
    pricesIncludeTax: true,
    platformFeePercent: '2.5',
    paymentTermsDays: 10,
    buyerReference: 'DEPT-7',
    purchaseOrder: 'PO-1',
    memo: 'Thank you',
    metadata: { plan: 'gold' },
    lines: [
      { description: 'Seats', quantity: '3', unitPrice: '19.99', discountPercent: '10' },
      {
        description: 'Hours',
        unit: 'hur',
        unitPrice: '80',
        discountAmount: '5',
        taxPercent: '7',
        accountCode: 'support',
      },
      { description: 'Course', unitPrice: '40', taxCategory: 'EXEMPT', taxExemptionReason: 'Teaching' },
    ],
  };
  const lines = `lines { description quantity unit unitPrice discountPercent discountAmount taxCategory taxPercent
    taxExemptionReason accountCode net { amount } gross { amount } }`;
  const held = `currency pricesIncludeTax platformFeePercent paymentTermsDays buyerReference purchaseOrder memo metadata
    total { amount } ${lines}`;
  const totals = 'subtotal { amount } platformFee { amount } taxes { category percent amount { amount } }';
  const byHand = (await firm.mutate('createInvoice', input, { select: 'invoice { id }' })).invoice.id;
  const schedule = await newSchedule(firm, { ...input, startsOn: '2031-02-01' });
  await firm.mutate('updateTenant', { defaultTaxPercent: '25' });
  await workOn(firm, '2031-02-01');

  const expected = flat(await firm.read('Invoice', byHand, held));
  const expectedTotals = flat(await firm.read('Invoice', byHand, totals));
  expect(await schedule.invoices(`${held} ${totals} dueOn recurringInvoice { id }`)).toEqual([
    { ...expected, ...expectedTotals, dueOn: '2031-02-11', recurringInvoice: { id: schedule.id } },
  ]);
  expect((await schedule.read(`template { ${held} totals { ${totals} } }`)).template).toEqual({
    ...expected,
    totals: expectedTotals,
  });
});

test("terms and a buyer reference that are left out, or cleared, follow the customer's", async () => {
  const firm = await newFirmOn('2031-01-01');
  const schedule = await newSchedule(firm, { startsOn: '2031-01-01', paymentTermsDays: 5, memo: 'Stays' });
  await schedule.change('update', { paymentTermsDays: null, lines: null });
  await firm.mutate('updateCustomer', { customerId: schedule.customerId, paymentTermsDays: 20, buyerReference: 'B-2' });
  await workOn(firm, '2031-02-01');
  expect(await schedule.invoices('dueOn buyerReference memo')).toEqual([
    { dueOn: '2031-02-06', buyerReference: 'B-2', memo: 'Stays' },
    { dueOn: '2031-02-21', buyerReference: 'B-2', memo: 'Stays' },
  ]);
});

test('a preview gives the periods that are then billed, and stores nothing', async () => {
  const firm = await newFirmOn('2032-03-01');
  const preview = async (input: object) =>
    (
      await firm.query(
        `query ($input: RecurringInvoicePreviewInput!) {
          previewRecurringInvoice(input: $input) { dueCount periods { startsOn endsOn billingDay } } }`,
        { input },
      )
    ).previewRecurringInvoice;
  const calendar = { interval: 'YEAR', startsOn: '2028-02-29', endsOn: '2033-02-28', catchUp: true };
  const { dueCount, periods } = await preview(calendar);
  const starts = ['2028-02-29', '2029-02-28', '2030-02-28', '2031-02-28', '2032-02-29', '2033-02-28'];
  expect([dueCount, periods.map(({ startsOn }: Reply) => startsOn)]).toEqual([5, starts]);
  expect(await firm.list('recurringInvoices')).toEqual([]);

  const schedule = await newSchedule(firm, calendar);
  expect(await preview({ recurringInvoiceId: schedule.id, timing: 'IN_ARREARS' })).toEqual({
    dueCount: 0,
    periods: [{ startsOn: '2033-02-28', endsOn: '2034-02-27', billingDay: '2034-02-28' }],
  });
  await workOn(firm, '2035-01-01');
  expect(await schedule.periods('startsOn endsOn billingDay')).toEqual(periods);
  await expect(preview({ ...calendar, every: 0 })).rejects.toThrow('every must be from 1 to 120');
  await expect(preview({ interval: 'WEEK' })).rejects.toThrow('Give interval and startsOn');
});

test('the list says what comes next, and monthly recurring revenue counts active schedules without tax', async () => {
  const firm = await newFirmOn('2031-01-01');
  const taxed = { lines: [{ description: 'Plan', unitPrice: '1200', taxPercent: '20' }] };
  const yearly = await newSchedule(firm, { startsOn: '2031-03-01', interval: 'YEAR', ...taxed });
  const weekly = await newSchedule(firm, { startsOn: '2031-01-05', interval: 'WEEK', externalId: 'sub-1' });
  const quarterly = await newSchedule(firm, { startsOn: '2031-02-01', every: 3, currency: 'JPY' });
  const paused = await newSchedule(firm, { startsOn: '2031-01-02', customerId: weekly.customerId });
  await paused.change('pause');

  const ids = async (args: string) =>
    (await firm.query(`{ recurringInvoices(${args}) { nodes { id } } }`)).recurringInvoices.nodes.map(
      ({ id }: Reply) => id,
    );
  expect(await ids('orderBy: { key: NEXT_ON, direction: ASC }')).toEqual([weekly.id, quarterly.id, yearly.id]);
  expect(await ids('nextThrough: "2031-02-01"')).toEqual([quarterly.id, weekly.id]);
  expect(await ids('status: PAUSED')).toEqual([paused.id]);
  expect(await ids(`customerId: "${weekly.customerId}"`)).toEqual([paused.id, weekly.id]);
  expect(await ids('externalId: "sub-1"')).toEqual([weekly.id]);
  // 1,200 ÷ 12 + 100 × 52 ÷ 12, and 100 ÷ 3.
  expect(
    (await firm.query('{ recurringRevenue { monthly { amount currency } scheduleCount } }')).recurringRevenue,
  ).toEqual([
    { monthly: { amount: '533.33', currency: 'USD' }, scheduleCount: 2 },
    { monthly: { amount: '33', currency: 'JPY' }, scheduleCount: 1 },
  ]);
});

test.each([
  [{ every: 0 }, 'every', 'from 1 to 120'],
  [{ startsOn: '9999-12-31' }, 'startsOn', 'before the year 3000'],
  [{ endsOn: '2031-05-31' }, 'endsOn', 'cannot end before it starts'],
  [{ startsOn: '2030-01-01', endsOn: '2030-12-31' }, 'endsOn', 'none would be billed'],
  [{ startsOn: '1931-06-01', catchUp: true }, 'startsOn', 'More than 250 periods'],
  [{ send: false, applyCredit: true }, 'applyCredit', 'for invoices that are sent'],
  [{ lines: [{ ...LINES[0], quantity: '-1' }] }, 'lines', 'cannot be negative'],
  [{ lines: [{ ...LINES[0], accountCode: 'cash' }] }, 'lines', 'REVENUE account'],
])('%j is refused', async (input, field, message) => {
  const firm = await newFirmOn('2031-06-01');
  const customerId = (await firm.customer()).id;
  const whole = { customerId, lines: LINES, interval: 'MONTH', startsOn: '2031-06-01', ...input };
  const [error] = (await firm.attempt('createRecurringInvoice', whole)).userErrors;
  expect([error.field[1], error.message]).toEqual([field, expect.stringContaining(message)]);
});

test('the start can be corrected until a period has come due', async () => {
  const firm = await newFirmOn('2031-01-10');
  const schedule = await newSchedule(firm, { startsOn: '2032-01-01' });
  expect((await schedule.change('update', { startsOn: '2031-01-01' })).nextOn).toBe('2031-02-01');
  expect((await schedule.change('update', { catchUp: true })).nextOn).toBe('2031-01-01');
  const late = { recurringInvoiceId: schedule.id, startsOn: '2031-01-15' };
  expect((await firm.attempt('updateRecurringInvoice', late)).userErrors[0].message).toContain('start cannot change');
});

test('commands of one batch see each other: external ids, versions and templates', async () => {
  const firm = await newFirmOn('2031-01-01');
  const schedule = await newSchedule(firm, { startsOn: '2031-01-01' });
  const copy = { customerId: schedule.customerId, lines: LINES, interval: 'YEAR', startsOn: '2040-01-01' };
  const twice = [copy, copy].map((input) => ({ ...input, externalId: 'sub' }));
  expect(await sendTogether(world, firm, 'createRecurringInvoice', twice)).toMatchObject({
    batches: [2],
    codes: ['OK', 'DUPLICATE_EXTERNAL_ID'],
  });

  const read = { recurringInvoiceId: schedule.id, expectedVersion: (await schedule.read('version')).version };
  const changes = [priced('110'), { memo: 'New' }, priced('90'), { externalId: 'sub' }];
  const updates = changes.map((each) => ({ ...read, ...each }));
  expect(await sendTogether(world, firm, 'updateRecurringInvoice', updates)).toMatchObject({
    batches: [4],
    codes: ['OK', 'OK', 'EDIT_CONFLICT', 'DUPLICATE_EXTERNAL_ID'],
  });
  await workOn(firm, '2031-02-01');
  expect(await schedule.invoices('total { amount } memo')).toEqual([
    { total: '100.00', memo: null },
    { total: '110.00', memo: 'New' },
  ]);
});
