import { setAllowance } from '../../src/features/email/allowance';
import { finishErasures } from '../../src/features/erasure/finish-erasure';
import { holdOutbound, releaseOutbound } from '../../src/platform/jobs/outbound-hold';
import { verifyBooks } from '../../src/platform/verify/verify';
import { ratesOf } from '../currencies/books';
import { pdfText } from '../documents/pdf-text';
import { BUYER, eInvoiceOf, SELLER } from '../e-invoices/parties';
import { doEmailJobs, MailServer } from '../email/mail-server';
import { type Firm, usd } from '../support/firm';
import { runOnce } from '../support/jobs';
import { endSabotage, sabotage } from '../support/sabotage';
import type { TestServer } from '../support/world';
import { newSchedule, useClockedWorld } from './schedules';

const { world, clock, setClock, newFirmOn, workOn } = useClockedWorld();
const smtp = new MailServer();
let server: TestServer;
beforeAll(async () => {
  server = await world.startServer({ clock, env: await smtp.start() });
});
afterAll(() => smtp.stop());

const START = { startsOn: '2031-01-01' };
const problemsOf = async ({ tenantId }: Firm) => (await verifyBooks(world.server.services.database, tenantId)).problems;

test('a period whose revenue account is archived waits for it, and holds up no other', async () => {
  const firm = await newFirmOn('2031-01-01');
  await firm.mutate('createAccount', { code: 'hosting', name: 'Hosting', type: 'REVENUE' });
  const lines = [{ description: 'Hosting', unitPrice: '100', accountCode: 'hosting' }];
  const [stuck, other] = [await newSchedule(firm, { ...START, lines }), await newSchedule(firm, START)];
  await firm.mutate('archiveAccount', { code: 'hosting' });
  await workOn(firm, '2031-01-01');
  expect(await firm.list('failedRecurringPeriods', 'failureCode')).toEqual([{ failureCode: 'ACCOUNT_ARCHIVED' }]);
  expect(await other.invoices('number')).toEqual([{ number: 'INV-000001' }]);
  await firm.mutate('restoreAccount', { code: 'hosting' });
  await workOn(firm, '2031-01-02');
  expect(await stuck.invoices('number')).toEqual([{ number: 'INV-000002' }]);
});

test('periods that came due before their customer was archived show why they wait, hold up no other, and are issued once each after all', async () => {
  const firm = await newFirmOn('2031-01-01');
  const [stuck, other] = [await newSchedule(firm, START), await newSchedule(firm, START)];
  await firm.mutate('archiveCustomer', { customerId: stuck.customerId });
  const minutes = ['00:00', '00:59', '01:00', '02:59', '03:00'];
  await workOn(firm, ...minutes.map((time) => `2031-01-01T12:${time}Z`));
  expect(await firm.list('failedRecurringPeriods', 'failureCode failureReason failureCount nextAttemptAt')).toEqual([
    {
      failureCode: 'CUSTOMER_ARCHIVED',
      failureReason: expect.stringContaining('Restore the customer first'),
      failureCount: 3,
      nextAttemptAt: '2031-01-01T12:07:00.000Z',
    },
  ]);

  await stuck.change('update', { lines: [{ description: 'Hosting', unitPrice: '120' }] });
  await workOn(firm, '2031-02-01');
  await firm.mutate('restoreCustomer', { customerId: stuck.customerId });
  await stuck.change('resume');
  await workOn(firm, '2031-02-02', '2031-02-03');
  expect((await stuck.billed()).sort()).toEqual([
    '2031-01-01 2031-01-31: 2031-02-02 100.00',
    '2031-02-01 2031-02-28: 2031-02-02 120.00',
  ]);
  expect(await other.invoices('number')).toEqual([{ number: 'INV-000001' }, { number: 'INV-000002' }]);
  const failed = (await firm.list('events', 'type data')).filter(({ type }) => type === 'recurring_period.failed');
  expect(failed.map(({ data }) => [data.startsOn, data.code])).toEqual([['2031-01-01', 'CUSTOMER_ARCHIVED']]);
  expect(await firm.list('failedRecurringPeriods')).toEqual([]);
});

test("an erased customer's schedules end and lose their texts, and the periods that waited are skipped", async () => {
  const firm = await newFirmOn('2031-01-01');
  const schedule = await newSchedule(firm, { ...START, memo: 'Dear Zelda', externalId: 'zelda' });
  const { customerId } = schedule;
  setClock('2031-02-01');
  await firm.mutate('eraseCustomer', { customerId });
  await runOnce(world.server.services, finishErasures, firm.tenantId);
  await workOn(firm, '2031-03-01');
  expect(await schedule.periods('status')).toEqual([{ status: 'SKIPPED' }, { status: 'SKIPPED' }]);
  expect(await schedule.read('status externalId template { title memo lines { net { amount } } }')).toEqual({
    status: 'ENDED',
    externalId: null,
    template: { title: 'Erased', memo: null, lines: [{ net: '100.00' }] },
  });
  expect(JSON.stringify(await firm.list('events', 'data'))).not.toMatch(/zelda/i);
  expect(await problemsOf(firm)).toEqual([]);
});

test('a missing rate is named, and by hand the period is refused until there is one, then issued just once', async () => {
  const firm = await newFirmOn('2031-01-01');
  await firm.mutate('setExchangeRates', ratesOf('GBP 2031-01-01 0.8'));
  const lines = [{ description: 'Hosting', unitPrice: '100', taxPercent: '20' }];
  const schedule = await newSchedule(firm, { ...START, currency: 'EUR', lines });
  await workOn(firm, '2031-01-01');
  const [{ id: periodId, failureReason }] = await schedule.periods();
  expect(failureReason).toMatch(/EUR.*2031-01-01/);
  expect((await firm.attempt('issueRecurringPeriod', { periodId })).userErrors).toMatchObject([
    { code: 'EXCHANGE_RATE_MISSING', field: ['input', 'periodId'] },
  ]);

  await firm.mutate('setExchangeRates', ratesOf('EUR 2031-01-01 0.5'));
  const codes = await Promise.all([1, 2, 3].map(() => firm.refusal('issueRecurringPeriod', { periodId })));
  expect(codes.sort()).toEqual(['INVALID_SCHEDULE_STATUS', 'INVALID_SCHEDULE_STATUS', undefined]);
  await workOn(firm, '2031-01-02');
  expect(await schedule.invoices('convertedTax { amount { amount } }')).toEqual([{ convertedTax: '40.00' }]);
  expect(await problemsOf(firm)).toEqual([]);
});

test('a period that its e-invoice stops can take the corrected template, and the XML has its service period', async () => {
  const firm = await newFirmOn('2031-01-01', { currency: 'EUR' });
  await firm.mutate('updateTenant', { ...SELLER, defaultTaxPercent: '19' });
  const customer = await firm.customer({ ...BUYER, buyerReference: null, eInvoiceFormat: 'XRECHNUNG_UBL' });
  const schedule = await newSchedule(firm, { ...START, customerId: customer.id });
  await workOn(firm, '2031-01-01');
  await schedule.change('update', { buyerReference: BUYER.buyerReference });
  await workOn(firm, '2031-01-02');
  const [{ id: periodId, failureReason }] = await schedule.periods();
  expect(failureReason).toMatch(/buyer ?reference/i);

  await firm.mutate('issueRecurringPeriod', { periodId, useCurrentTemplate: true });
  const { xml } = await eInvoiceOf(firm, (await schedule.invoices('id'))[0], 'XRECHNUNG_UBL');
  expect(xml).toMatch(/InvoicePeriod>\s*<cbc:StartDate>2031-01-01<\/cbc:StartDate>\s*<cbc:EndDate>2031-01-31</);
});

test('an invoice that PostgreSQL rejects fails alone, leaves no gap in the numbers, and is tried again', async () => {
  const firm = await newFirmOn('2031-01-01');
  const schedules = [];
  for (const memo of ['fine', 'poison', 'fine']) schedules.push(await newSchedule(firm, { ...START, memo }));
  await sabotage(world, 'invoices', "NEW.memo = 'poison'");
  await workOn(firm, '2031-01-01').finally(() => endSabotage(world));
  expect(await schedules[1]!.periods()).toMatchObject([
    { status: 'FAILED', failureCode: null, failureReason: expect.not.stringContaining('secret detail') },
  ]);
  await workOn(firm, '2031-01-02');
  const invoices = await Promise.all(schedules.map((schedule) => schedule.invoices('number')));
  expect(invoices.flat().map(({ number }) => number)).toEqual(['INV-000001', 'INV-000003', 'INV-000002']);
});

test('restored books issue nothing until the hold ends, and a period that was entered again can be skipped', async () => {
  const { database } = world.server.services;
  const firm = await newFirmOn('2031-01-01');
  const schedule = await newSchedule(firm, START);
  await holdOutbound(database);
  await workOn(firm, '2031-02-01').finally(() => releaseOutbound(database));
  const [january] = await schedule.periods();
  expect(january).toMatchObject({ status: 'FAILED', failureReason: expect.stringContaining('restore') });
  await firm.mutate('skipRecurringPeriod', { periodId: january.id });
  await workOn(firm, '2031-02-02');
  expect(await schedule.billed()).toEqual(['2031-02-01 2031-02-28: 2031-02-02 100.00']);
  expect(await firm.refusal('issueRecurringPeriod', { periodId: january.id })).toBe('INVALID_SCHEDULE_STATUS');
});

test('a period whose draft or invoice is cancelled gets no other, and a draft takes no number', async () => {
  const firm = await newFirmOn('2031-01-01');
  const [drafts, sent] = [await newSchedule(firm, { ...START, send: false }), await newSchedule(firm, START)];
  await workOn(firm, '2031-01-01');
  for (const { id: invoiceId } of await firm.list('invoices')) await firm.mutate('cancelInvoice', { invoiceId });
  await workOn(firm, '2031-01-02', '2031-02-01');
  expect(await drafts.invoices('status number')).toEqual([
    { status: 'CANCELLED', number: null },
    { status: 'DRAFT', number: null },
  ]);
  expect(await sent.invoices('status number')).toEqual([
    { status: 'CANCELLED', number: 'INV-000001' },
    { status: 'SENT', number: 'INV-000002' },
  ]);
});

test('periods of closed months are billed today, in the numbering of this year', async () => {
  const firm = await newFirmOn('2031-12-01');
  await firm.mutate('configureNumbering', { series: 'INVOICE', pattern: '{YYYY}-{000}', restartsYearly: true });
  const schedule = await newSchedule(firm, { startsOn: '2031-12-15' });
  setClock('2032-01-01');
  await firm.mutate('closePeriod', { through: '2031-12-31' });
  await workOn(firm, '2032-01-01');
  expect(await schedule.invoices('number issuedOn')).toEqual([{ number: '2032-001', issuedOn: '2032-01-01' }]);
});

test('credit goes to the oldest period first, only where the schedule says so, and the email and its PDF ask for the rest', async () => {
  const firm = (await newFirmOn('2031-03-01')).on(server);
  const customerId = (await firm.customer({ email: 'credit@customer.example' })).id;
  for (const amount of ['70', '62.50'])
    await firm.mutate('recordPayment', { customerId, amount: usd(amount), externalId: amount });
  const input = { ...START, customerId, catchUp: true };
  const without = await newSchedule(firm, { ...input, startsOn: '2031-03-01', skipEmail: true });
  const inEuros = await newSchedule(firm, { ...input, applyCredit: true, skipEmail: true, currency: 'EUR', every: 12 });
  const schedule = await newSchedule(firm, { ...input, applyCredit: true });
  await workOn(firm, '2031-03-01');

  const standing = 'status amountDue { amount }';
  expect(await schedule.invoices(standing)).toEqual([
    { status: 'PAID', amountDue: '0.00' },
    { status: 'SENT', amountDue: '67.50' },
    { status: 'SENT', amountDue: '100.00' },
  ]);
  for (const untouched of [without, inEuros])
    expect(await untouched.invoices(standing)).toEqual([{ status: 'SENT', amountDue: '100.00' }]);
  expect(await problemsOf(firm)).toEqual([]);

  await doEmailJobs(server.services, firm);
  const emails = smtp.to('credit@customer.example');
  expect(emails).toHaveLength(3);
  expect(emails.find(({ subject }) => subject?.includes('INV-000004'))?.text).toContain('67.50');
  const due = emails.map(({ attachments }) => /Amount due\D+([\d.]+)/.exec(pdfText(attachments[0]!.content))?.[1]);
  expect(due.sort()).toEqual(['0.00', '100.00', '67.50']);
});

test("many schedules use none of the firm's quota, and emails past its allowance go the next day, each once", async () => {
  const firm = (await newFirmOn('2031-01-01', { requestsPerMinute: 20 })).on(server);
  const customerId = (await firm.customer({ email: 'many@customer.example' })).id;
  for (const startsOn of ['2030-01-01', '2030-01-01']) await newSchedule(firm, { customerId, startsOn, catchUp: true });
  await server.services.database.run('background', firm.tenantId, (transaction) => setAllowance(transaction, 15));
  await workOn(firm, '2031-01-01');
  expect(await firm.query('{ invoices(first: 0) { totalCount } }')).toEqual({ invoices: { totalCount: 26 } });

  const subjectsBy = async (day: string) => {
    setClock(day);
    await doEmailJobs(server.services, firm);
    return smtp.to('many@customer.example').map(({ subject }) => subject);
  };
  expect(await subjectsBy('2031-01-01')).toHaveLength(15);
  const subjects = await subjectsBy('2031-01-02');
  expect([subjects.length, new Set(subjects).size]).toEqual([26, 26]);
});

describe('books with one billed period', () => {
  async function billedOnce() {
    const firm = await newFirmOn('2031-01-01');
    await newSchedule(firm, START);
    await workOn(firm, '2031-01-01');
    return firm;
  }

  test('PostgreSQL refuses a second row for it, a second invoice, and its deletion', async () => {
    const where = `WHERE tenant_id = '${(await billedOnce()).tenantId}'`;
    await expect(
      world.sql(`
        INSERT INTO recurring_periods
        SELECT (jsonb_populate_record(period, '{"id": "per_2", "status": "SKIPPED", "invoice_id": null}')).*
        FROM recurring_periods AS period ${where} RETURNING id`),
    ).rejects.toThrow('one_row_per_period');
    for (const statement of ["UPDATE recurring_periods SET invoice_id = 'inv_2'", 'DELETE FROM recurring_periods'])
      await expect(world.sql(`${statement} ${where}`)).rejects.toThrow('would rewrite the books');
  });

  test.each([
    ['DELETE FROM recurring_periods', 'the number of its periods is 0'],
    ["UPDATE recurring_invoices SET next_index = 0, next_on = '2031-01-01'", 'follows those billed'],
    ['UPDATE recurring_invoices SET next_on = next_on + 1', 'nextOn is 2031-02-02, but should be 2031-02-01'],
    ['UPDATE recurring_invoices SET monthly_revenue = 1', 'monthlyRevenue is 1, but should be 10000'],
    ["UPDATE recurring_periods SET invoice_id = 'inv_2'", 'its invoice is missing'],
    ['UPDATE recurring_periods SET ends_on = ends_on - 1', "the invoice's service period"],
    ['UPDATE invoice_templates SET total = 1', "the invoice's total is 10000, but should be 1"],
  ])('verify finds: %s', async (statement, message) => {
    const firm = await billedOnce();
    await world.tamper(`${statement} WHERE tenant_id = $1`, [firm.tenantId]);
    expect(await problemsOf(firm)).toMatchObject([{ message: expect.stringContaining(message) }]);
  });
});
