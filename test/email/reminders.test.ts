import { randomUUID } from 'node:crypto';
import type { QueryRunner } from 'typeorm';
import { EmailDelivery1798000000027 } from '../../migrations/1798000000027-EmailDelivery';
import { migrate } from '../../src/platform/database/migrate';
import { type Firm, usd } from '../support/firm';
import { type TestServer, useWorld } from '../support/world';
import { doEmailJobs, emailsOf, MailServer, smtpError } from './mail-server';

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
  now = new Date('2030-06-01T00:00:00Z');
  firm = (await world.newFirm({ timeZone: 'Pacific/Auckland' })).on(server);
  address = `${randomUUID()}@customer.example`;
  customerId = (await firm.customer({ email: address })).id;
});

/** Does all that is due at this time in Auckland, as two workers would, and counts the reminders so far. */
async function remindersAt(time: string) {
  now = new Date(`${time}+12:00`);
  await doEmailJobs(server.services, firm);
  return smtp.to(address).filter(({ subject }) => subject!.startsWith('Reminder')).length;
}

const remindAfter = (...daysOverdue: number[]) => firm.mutate('configureReminders', { daysOverdue });
const sendInvoice = (dueOn = '2030-06-10') => firm.invoice({ customerId, dueOn });
const pay = (amount: string, { id }: { id: string }) =>
  firm.mutate('recordPayment', { customerId, amount: usd(amount), externalId: randomUUID(), invoiceIds: [id] });
const reverse = ({ id }: { id: string }) => firm.mutate('reversePayment', { paymentId: id, reason: 'Bounced' });
const refund = async (amount: string, { id }: { id: string }) =>
  (await firm.mutate('refundPayment', { paymentId: id, amount: usd(amount), externalId: randomUUID() })).refund;
const payInAdvance = async (amount: object, from = customerId) =>
  (await firm.mutate('recordPayment', { customerId: from, amount, externalId: randomUUID() })).payment;
const lastText = () => smtp.to(address).at(-1)!.text;

test("each step sends one reminder for what is left, from the tenant's midnight, until it is paid", async () => {
  expect((await remindAfter(7, 1, 21, 7)).tenant.reminderDaysOverdue).toEqual([1, 7, 21]);
  const invoice = await sendInvoice();
  await pay('40', invoice);

  expect(await remindersAt('2030-06-10T23:59')).toBe(0);
  expect(await remindersAt('2030-06-11T00:00')).toBe(1);
  expect(smtp.to(address).at(-1)).toMatchObject({
    subject: 'Reminder: invoice INV-000001 from Test Firm is overdue',
    text: expect.stringContaining('was due on 10 June 2030, and USD 60.00 of it is still unpaid'),
    attachments: [{ filename: 'Invoice-INV-000001.pdf' }],
  });
  expect(await remindersAt('2030-06-16T23:59')).toBe(1);
  expect(await remindersAt('2030-06-17T00:00')).toBe(2);
  await pay('60', invoice);
  expect(await remindersAt('2030-07-20T00:00')).toBe(2);
});

test('reminders are off until turned on, and then steps already passed make one', async () => {
  await sendInvoice();
  expect(await remindersAt('2030-07-01T09:00')).toBe(0);
  await remindAfter(1, 7, 14, 30);
  expect(await remindersAt('2030-07-01T09:00')).toBe(1);
  await remindAfter(2, 15, 30);
  expect(await remindersAt('2030-07-02T09:00')).toBe(1);
  await remindAfter();
  expect(await remindersAt('2030-08-01T09:00')).toBe(1);
});

test('an invoice that is overdue when sent is not reminded on the same day', async () => {
  await remindAfter(1);
  await firm.invoice({ customerId, issuedOn: '2030-05-01', dueOn: '2030-05-01' });
  expect(await remindersAt('2030-06-01T18:00')).toBe(0);
  expect(await remindersAt('2030-06-02T00:00')).toBe(1);
});

test('imported, cancelled, refunded and written-off invoices get none', async () => {
  await remindAfter(1);
  const day = '2030-05-01';
  const input = { customerId, number: 'OLD-1', amountDue: usd('5'), issuedOn: day, dueOn: day, effectiveOn: day };
  const { importInvoices } = await firm.query(
    'mutation ($imports: [InvoiceImport!]!) { importInvoices(imports: $imports) { invoice { status } } }',
    { imports: [{ idempotencyKey: 'k', input }] },
  );
  expect(importInvoices).toEqual([{ invoice: { status: 'SENT' } }]);
  await firm.mutate('cancelInvoice', { invoiceId: (await sendInvoice()).id });
  const refunded = (await pay('100', await sendInvoice())).payment;
  await firm.mutate('refundPayment', { paymentId: refunded.id, amount: usd('30'), externalId: 'r' });
  await firm.mutate('writeOffInvoice', { invoiceId: (await sendInvoice()).id, reason: 'Gone' });
  const plain = await sendInvoice();

  expect(await remindersAt('2030-06-20T09:00')).toBe(1);
  expect(await emailsOf(firm, plain)).toMatchObject([{ kind: 'REMINDER' }, { kind: 'INVOICE' }]);
});

test.each([
  ['paid', (invoice: { id: string }) => pay('100', invoice)],
  ['written off', ({ id }: { id: string }) => firm.mutate('writeOffInvoice', { invoiceId: id, reason: 'Gone' })],
  ['covered by credit', () => payInAdvance(usd('100'))],
  ['left alone, but reminders are turned off', () => remindAfter()],
])('a waiting reminder is withdrawn when the invoice is %s', async (_, change) => {
  await remindAfter(1);
  const invoice = await sendInvoice();
  await remindersAt('2030-06-02T09:00');
  smtp.answers.set(address, () => Promise.reject(smtpError(451, 'Busy')));
  expect(await remindersAt('2030-06-11T09:00')).toBe(1);
  await change(invoice);
  expect(await remindersAt('2030-06-11T10:00')).toBe(1);
  expect(await emailsOf(firm, invoice)).toMatchObject([{ kind: 'REMINDER', status: 'WITHDRAWN' }, { status: 'SENT' }]);
});

test.each([
  ['new@customer.example', 'SENT'],
  [null, 'NO_ADDRESS'],
])("a waiting reminder follows the customer's address to %s", async (email, status) => {
  await remindAfter(1);
  const invoice = await sendInvoice();
  await remindersAt('2030-06-02T09:00');
  smtp.refusals.set(address, smtpError(451, 'Busy'));
  await remindersAt('2030-06-11T09:00');
  smtp.refusals.delete(address);
  await firm.mutate('updateCustomer', { customerId, email });

  expect(await remindersAt('2030-06-11T10:00')).toBe(0);
  expect(await emailsOf(firm, invoice)).toMatchObject([{ status, recipient: email }, { recipient: address }]);
  if (email) expect(smtp.to(email)).toHaveLength(1);
});

test('emails show what is written off as still due, and a part that is left is not reminded', async () => {
  await firm.mutate('updateTenant', { paymentInstructions: 'Account 4711' });
  await remindAfter(1);
  const [whole, part] = [await sendInvoice(), await sendInvoice()];
  await remindersAt('2030-06-02T09:00');
  await firm.mutate('writeOffInvoice', { invoiceId: whole.id, reason: 'Gone' });
  await firm.mutate('writeOffInvoice', { invoiceId: part.id, amount: usd('1'), reason: 'Doubtful' });
  await firm.mutate('emailInvoice', { invoiceId: whole.id });
  await remindersAt('2030-06-03T09:00');
  expect(lastText()).toMatch(/INV-000001.*Amount due: USD 100.00.*Account 4711/s);

  expect(await remindersAt('2030-06-11T09:00')).toBe(0);
  await firm.mutate('undoWriteOff', { invoiceId: part.id });
  expect(await remindersAt('2030-06-12T09:00')).toBe(1);
  expect(lastText()).toMatch(/INV-000002.*USD 100.00 of it is still unpaid/);
});

test('a reminder that still waits at the next step is not joined by another', async () => {
  await remindAfter(1, 2);
  const invoice = await sendInvoice();
  await remindersAt('2030-06-02T09:00');
  smtp.answers.set(address, () => Promise.reject(smtpError(451, 'Busy')));
  await remindersAt('2030-06-11T09:00');
  await remindersAt('2030-06-12T09:00');
  expect(await emailsOf(firm, invoice)).toMatchObject([{ kind: 'REMINDER', attemptCount: 2 }, { kind: 'INVOICE' }]);
});

describe("a customer's credit", () => {
  beforeEach(() => remindAfter(1));

  it('holds the reminder back for as long as it covers what is due', async () => {
    await sendInvoice();
    const payment = await payInAdvance(usd('250'));
    expect(await remindersAt('2030-06-11T09:00')).toBe(0);
    await refund('150', payment);
    expect(await remindersAt('2030-06-12T09:00')).toBe(0);
    await refund('0.01', payment);
    expect(await remindersAt('2030-06-13T09:00')).toBe(1);
  });

  it('counts once, for what fell due first', async () => {
    await sendInvoice('2030-06-10');
    await sendInvoice('2030-06-09');
    await payInAdvance(usd('150'));
    expect(await remindersAt('2030-06-11T09:00')).toBe(1);
    expect(lastText()).toContain('INV-000001');
  });

  it("covers nothing in another currency, or of another customer's", async () => {
    await sendInvoice();
    await payInAdvance({ amount: '250', currency: 'EUR' });
    await payInAdvance(usd('250'), (await firm.customer()).id);
    expect(await remindersAt('2030-06-11T09:00')).toBe(1);
  });
});

describe('after a correction', () => {
  beforeEach(() => remindAfter(1, 30));

  it('a payment that is entered again for less leaves the rest to be reminded', async () => {
    const invoice = await sendInvoice();
    const { payment } = await pay('100', invoice);
    await reverse(payment);
    const { externalId, id: replacesPaymentId } = payment;
    const input = { customerId, amount: usd('35'), externalId, replacesPaymentId, invoiceIds: [invoice.id] };
    await firm.mutate('recordPayment', input);
    expect(await remindersAt('2030-06-11T09:00')).toBe(1);
    expect(lastText()).toContain('USD 65.00 of it is still unpaid');
  });

  it('a payment that bounces after the last step brings one more reminder', async () => {
    const invoice = await sendInvoice();
    expect(await remindersAt('2030-07-20T09:00')).toBe(1);
    await pay('35', invoice);
    const { payment } = await pay('65', invoice);
    expect(await remindersAt('2030-07-25T09:00')).toBe(1);
    await reverse(payment);
    expect(await remindersAt('2030-07-25T18:00')).toBe(1);
    expect(await remindersAt('2030-07-26T09:00')).toBe(2);
    expect(lastText()).toContain('USD 65.00 of it is still unpaid');
    expect(await remindersAt('2030-07-27T09:00')).toBe(2);
  });

  it('reminders go on once every refund has failed', async () => {
    const { payment } = await pay('35', await sendInvoice());
    const [first, second] = [await refund('20', payment), await refund('5', payment)];
    await firm.mutate('failRefund', { refundId: first.id });
    expect(await remindersAt('2030-06-11T09:00')).toBe(0);
    await firm.mutate('failRefund', { refundId: second.id });
    expect(await remindersAt('2030-06-12T09:00')).toBe(1);
    expect(lastText()).toContain('USD 65.00 of it is still unpaid');
  });

  it('a bounce is reminded although another payment was refunded in part', async () => {
    const invoice = await sendInvoice();
    const [first, second] = [await pay('50', invoice), await pay('50', invoice)];
    await refund('15', first.payment);
    await reverse(second.payment);
    expect(await remindersAt('2030-06-11T09:00')).toBe(1);
    expect(lastText()).toContain('USD 65.00 of it is still unpaid');
  });

  it('a refund that passes to the corrected payment holds reminders back', async () => {
    const invoice = await sendInvoice();
    const { payment } = await pay('100', invoice);
    await refund('30', payment);
    await reverse(payment);
    const { externalId, id: replacesPaymentId } = payment;
    await firm.mutate('recordPayment', {
      customerId,
      amount: usd('100'),
      externalId,
      replacesPaymentId,
      invoiceIds: [invoice.id],
    });
    expect((await firm.read('Invoice', invoice.id)).amountDue.amount).toBe('30.00');
    expect(await remindersAt('2030-06-11T09:00')).toBe(0);
  });

  it.each([
    ['reversePayment', { reason: 'Bounced' }, '40.00'],
    ['correctPayment', { amount: usd('39') }, '1.00'],
  ])('what %s makes due on a written-off invoice is not reminded', async (mutation, input, due) => {
    const invoice = await sendInvoice();
    const { payment } = await pay('40', invoice);
    await firm.mutate('writeOffInvoice', { invoiceId: invoice.id, reason: 'Gone' });
    await firm.mutate(mutation, { paymentId: payment.id, ...input });
    expect((await firm.read('Invoice', invoice.id)).amountDue.amount).toBe(due);
    expect(await remindersAt('2030-06-11T09:00')).toBe(0);
  });

  it('a refunded payment that bounces is reminded', async () => {
    const { payment } = await pay('100', await sendInvoice());
    await refund('30', payment);
    await reverse(payment);
    expect(await remindersAt('2030-06-11T09:00')).toBe(1);
  });
});

describe('upgrading', () => {
  async function upgrade() {
    const runner = { query: (sql: string, values?: unknown[]) => world.sql(sql, values) } as QueryRunner;
    const migration = new EmailDelivery1798000000027();
    await migration.down(runner);
    await migration.up(runner);
    // Grants the server's role the new tables.
    await migrate(world.databaseUrl);
  }

  it('reminds what had bounced before from its next step on, and what bounces afterwards at once', async () => {
    await remindAfter(1, 30);
    const [before, after] = [await sendInvoice(), await sendInvoice()];
    await reverse((await pay('100', before)).payment);
    const { payment } = await pay('100', after);
    await remindersAt('2030-06-02T09:00');
    // The release looked at them on this day, and passed over the one that had bounced.
    await world.sql("UPDATE reminder_schedules SET checked_on = '2030-06-20' WHERE tenant_id = $1", [firm.tenantId]);
    await upgrade();

    expect(await remindersAt('2030-06-21T09:00')).toBe(0);
    await reverse(payment);
    expect(await remindersAt('2030-06-22T09:00')).toBe(1);
    expect(lastText()).toContain('INV-000002');
    expect(await remindersAt('2030-07-10T09:00')).toBe(3);
  });

  it.each([
    ['553 5.7.1 <billing@host.example>: Sender address rejected: not owned by user operator', '553 5.7.1'],
    ['530 Please log in, operator', '530'],
    ['550 5.1.1 <a@customer.example>: User unknown', '550 5.1.1 <a@customer.example>: User unknown'],
    ['550 No such mailbox', '550 No such mailbox'],
  ])('leaves of the stored reply %s only %s', async (stored, left) => {
    const invoice = await sendInvoice();
    await remindersAt('2030-06-02T09:00');
    await world.sql("UPDATE emails SET status = 'FAILED', last_error = $2 WHERE invoice_id = $1", [
      invoice.id,
      `The mail server answered: ${stored}`,
    ]);
    await upgrade();
    expect(await emailsOf(firm, invoice)).toMatchObject([{ lastError: `The mail server answered: ${left}` }]);
  });
});

test.each([[[0]], [[366]], [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]]])('%j is refused', async (daysOverdue) => {
  expect(await firm.refusal('configureReminders', { daysOverdue })).toBe('INVALID_INPUT');
});
