import { randomUUID } from 'node:crypto';
import { type Firm, usd } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { type TestServer, useWorld } from '../support/world';
import { doEmailJobs, MailServer } from './mail-server';

const smtp = new MailServer();
const world = useWorld();
afterAll(() => smtp.stop());

let now: Date;
let server: TestServer;
let firm: Firm;
let address: string;
let customerId: string;

beforeAll(async () => {
  server = await world.startServer({ env: await smtp.start(), clock: () => now });
});
beforeEach(async () => {
  now = new Date('2030-06-11T09:00:00Z');
  firm = (await world.newFirm()).on(server);
  address = `${randomUUID()}@customer.example`;
  customerId = (await firm.customer({ email: address })).id;
});

const invoiceDue = async (dueOn = '2030-06-10', input = {}) => ({
  invoiceId: (await firm.invoice({ customerId, issuedOn: '2030-06-01', dueOn, ...input })).id,
});

async function reminderCount() {
  await doEmailJobs(server.services, firm);
  return smtp.to(address).filter(({ subject }) => subject!.startsWith('Reminder')).length;
}

test('it reminds while no schedule is set, once a day however many ask at once', async () => {
  const input = await invoiceDue();
  const codes = await Promise.all([1, 2, 3].map(() => firm.refusal('remindInvoice', input)));
  expect(codes.sort()).toEqual(['DUPLICATE', 'DUPLICATE', undefined]);
  expect(await reminderCount()).toBe(1);
  expect(await firm.refusal('remindInvoice', input)).toBe('DUPLICATE');

  now = new Date('2030-06-12T00:00:00Z');
  await firm.mutate('remindInvoice', input);
  expect(await reminderCount()).toBe(2);
});

function remindTogether(...inputs: object[]) {
  return sendTogether(Object.create(world, { server: { value: server } }), firm, 'remindInvoice', inputs);
}

test('commands of one batch see each other', async () => {
  const [first, second] = [await invoiceDue(), await invoiceDue()];
  expect((await remindTogether(first, first, second)).codes).toEqual(['OK', 'DUPLICATE', 'OK']);
});

test("in one batch, a customer's credit covers their oldest invoice alone", async () => {
  const other = { customerId: (await firm.customer({ email: address })).id };
  const inputs = [
    await invoiceDue('2030-06-05'),
    await invoiceDue('2030-06-09', other),
    await invoiceDue('2030-06-10', other),
  ];
  await firm.mutate('recordPayment', { ...other, amount: usd('150'), externalId: 'advance' });
  expect((await remindTogether(...inputs)).codes).toEqual(['OK', 'INVALID_INVOICE_STATUS', 'OK']);
});

test('it stands for the step that the schedule has reached', async () => {
  await firm.mutate('remindInvoice', await invoiceDue());
  expect(await reminderCount()).toBe(1);
  now = new Date('2030-06-13T00:00:00Z');
  await firm.mutate('configureReminders', { daysOverdue: [1] });
  expect(await reminderCount()).toBe(1);
});

test('it is withdrawn if the invoice is paid before it leaves', async () => {
  const input = await invoiceDue();
  const { email } = await firm.mutate('remindInvoice', input);
  await firm.mutate('settleInvoice', input);
  expect(await reminderCount()).toBe(0);
  expect((await firm.read('Email', email.id, 'status')).status).toBe('WITHDRAWN');
});

test('addresses that are added while it waits count against the allowance', async () => {
  await firm.mutate('remindInvoice', await invoiceDue());
  await firm.mutate('updateCustomer', { customerId, additionalEmails: [`a${address}`, `b${address}`] });
  await doEmailJobs(server.services, firm);
  // The invoice and the reminder, each to three.
  const used = await world.sql('SELECT used_count FROM email_allowances WHERE tenant_id = $1', [firm.tenantId]);
  expect(used).toEqual([{ used_count: 6 }]);
});

test('it says why an invoice gets none', async () => {
  const [covered, paid, writtenOff] = [await invoiceDue('2030-06-02'), await invoiceDue(), await invoiceDue()];
  await firm.mutate('settleInvoice', paid);
  await firm.mutate('writeOffInvoice', { ...writtenOff, amount: usd('1') });
  await firm.mutate('recordPayment', { customerId, amount: usd('100'), externalId: 'advance' });

  for (const [input, code, reason] of [
    [paid, 'INVALID_INVOICE_STATUS', 'PAID'],
    [writtenOff, 'INVALID_INVOICE_STATUS', 'written off'],
    [covered, 'INVALID_INVOICE_STATUS', 'credit covers it'],
    [await invoiceDue('2030-06-11'), 'DATE_TOO_EARLY', 'not overdue'],
    [await invoiceDue('2030-06-10', { customerId: undefined }), 'INVALID_INPUT', 'no email address'],
    [{ invoiceId: 'inv_none' }, 'NOT_FOUND', 'no such invoice'],
  ] as const) {
    const { userErrors } = await firm.attempt('remindInvoice', input);
    expect(userErrors).toMatchObject([{ code, message: expect.stringContaining(reason) }]);
  }
});
