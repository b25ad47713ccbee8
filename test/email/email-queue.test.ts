import { randomUUID } from 'node:crypto';
import { queueEmails, remindOverdue, sendEmails } from '../../src/features/email/jobs';
import type { Job } from '../../src/platform/jobs/job';
import type { Firm } from '../support/firm';
import { runOnce } from '../support/jobs';
import { runCli } from '../support/process';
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
  server = await world.startServer({ env: await smtp.start(), clock: () => now ?? new Date() });
});
beforeEach(async () => {
  now = new Date('2030-06-01T09:00:00Z');
  firm = (await world.newFirm()).on(server);
  address = `${randomUUID()}@customer.example`;
  customerId = (await firm.customer({ email: address })).id;
});

const tenantCommand = (...args: string[]) => runCli(['tenant', ...args], { DATABASE_URL: world.productUrl });
const allow = (count: string) => tenantCommand('set-quota', '--tenant', firm.tenantId, '--emails-per-day', count);
const run = (job: Job) => runOnce(server.services, job, firm.tenantId);
const sendInvoice = () => firm.invoice({ customerId });

async function sentBy(time: string) {
  now = new Date(time);
  await doEmailJobs(server.services, firm);
  return smtp.to(address).length;
}

/** Queues this many reminders, as the night of 11 June does. */
async function queueReminders(count: number) {
  for (let made = 0; made < count; made++) {
    const { id } = await firm.draft({ customerId, dueOn: '2030-06-10' });
    await firm.mutate('sendInvoice', { invoiceId: id, skipEmail: true });
  }
  await firm.mutate('configureReminders', { daysOverdue: [1] });
  now = new Date('2030-06-11T00:00:00Z');
  await run(remindOverdue);
}

test('an invoice goes before the reminders that were queued earlier', async () => {
  await queueReminders(10);
  now = new Date('2030-06-11T00:01:00Z');
  const invoice = await sendInvoice();
  await run(queueEmails);
  await run(sendEmails);
  expect(await emailsOf(firm, invoice)).toMatchObject([{ status: 'SENT' }]);
  expect(smtp.to(address).length).toBeLessThan(11);
});

describe('the daily allowance', () => {
  it('is 10,000 unless the operator sets another', async () => {
    const invoice = await sendInvoice();
    await sentBy('2030-06-01T09:00:00Z');
    await world.sql('UPDATE email_allowances SET used_count = 9999 WHERE tenant_id = $1', [firm.tenantId]);
    for (let copy = 0; copy < 2; copy++) await firm.mutate('emailInvoice', { invoiceId: invoice.id });
    expect(await sentBy('2030-06-01T09:00:00Z')).toBe(2);
  });

  it("makes mail beyond it wait for the next day in UTC, in order, and holds up no other tenant's", async () => {
    await allow('2');
    const invoice = await sendInvoice();
    await sentBy('2030-06-01T09:00:00Z');
    for (let copy = 0; copy < 4; copy++) await firm.mutate('emailInvoice', { invoiceId: invoice.id });
    await firm.mutate('updateTenant', { timeZone: 'Pacific/Auckland' });
    expect(await sentBy('2030-06-01T23:59:59Z')).toBe(2);
    expect((await emailsOf(firm, invoice))[0]).toMatchObject({
      status: 'PENDING',
      attemptCount: 0,
      nextAttemptAt: '2030-06-02T00:00:00.000Z',
      lastError: expect.stringContaining('daily allowance'),
    });

    const other = (await world.newFirm()).on(server);
    const theirs = await other.invoice({ customerId: (await other.customer({ email: `other.${address}` })).id });
    await doEmailJobs(server.services, other);
    expect(await emailsOf(other, theirs)).toMatchObject([{ status: 'SENT' }]);

    expect(await sentBy('2030-06-02T00:00:00Z')).toBe(4);
    expect(await emailsOf(firm, invoice)).toMatchObject([
      { status: 'PENDING' },
      ...Array(4).fill({ status: 'SENT', lastError: null }),
    ]);
  });

  it('lets waiting mail go once it is raised', async () => {
    await allow('1');
    for (let count = 0; count < 3; count++) await sendInvoice();
    expect(await sentBy('2030-06-01T09:00:00Z')).toBe(1);
    expect(await allow('2')).toMatchObject({ code: 0, stdout: expect.stringContaining('2 emails a day') });
    expect(await sentBy('2030-06-01T09:00:00Z')).toBe(2);
    expect(JSON.parse((await tenantCommand('list', '--json')).stdout)).toContainEqual(
      expect.objectContaining({ id: firm.tenantId, emailsPerDay: 2 }),
    );
  });

  it('neither counts nor holds back a retry', async () => {
    await allow('1');
    smtp.refusals.set(address, smtpError(450, 'Busy'));
    const invoice = await sendInvoice();
    await sentBy('2030-06-01T09:00:00Z');
    smtp.refusals.delete(address);
    await sentBy('2030-06-01T09:01:00Z');
    expect(await emailsOf(firm, invoice)).toMatchObject([{ status: 'SENT', attemptCount: 2 }]);
  });

  it('keeps its last fifth from reminders', async () => {
    await allow('5');
    await queueReminders(6);
    expect(await sentBy('2030-06-11T01:00:00Z')).toBe(4);
    const invoice = await sendInvoice();
    expect(await sentBy('2030-06-11T09:00:00Z')).toBe(5);
    expect(await emailsOf(firm, invoice)).toMatchObject([{ status: 'SENT' }]);
  });

  it.each([[['--emails-per-day', '0']], [['--emails-per-day', 'lots']], [[]]])('%j is refused', async (options) => {
    expect(await tenantCommand('set-quota', '--tenant', firm.tenantId, ...options)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--emails-per-day'),
    });
  });
});
