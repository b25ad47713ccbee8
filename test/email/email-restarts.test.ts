import { pdfText } from '../documents/pdf-text';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { useWorld } from '../support/world';
import { expectEmails, MailServer } from './mail-server';

const smtp = new MailServer();
const world = useWorld();
let env: Record<string, string>;
beforeAll(async () => {
  env = await smtp.start();
});
afterAll(() => smtp.stop());

test('without SMTP the status says that nothing was sent, and setting it up later sends no backlog', async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer({ email: 'early@customer.example' })).id;
  const invoice = await firm.invoice({ customerId });
  expect(await firm.read('Invoice', invoice.id, 'emailStatus')).toEqual({ emailStatus: 'NOT_CONFIGURED' });
  expect((await firm.mutate('emailInvoice', { invoiceId: invoice.id })).email.status).toBe('NOT_CONFIGURED');
  const without = await world.startServer({ worker: true });
  await expectEmails(firm, invoice, [{ status: 'NOT_CONFIGURED' }, { status: 'NOT_CONFIGURED' }]);
  await without.close();

  const withSmtp = await world.startServer({ env, worker: true });
  await expectEmails(firm, await firm.on(withSmtp).invoice({ customerId }), [{ status: 'SENT' }]);
  await withSmtp.close();
  expect(smtp.to('early@customer.example')).toMatchObject([{ subject: 'Invoice INV-000002 from Test Firm' }]);
});

test('a worker without SMTP leaves the mail to one that has it', async () => {
  const [api, without] = [await world.startServer({ env }), await world.startServer({ worker: true })];
  const firm = await world.newFirm();
  const customerId = (await firm.customer({ email: 'patient@customer.example' })).id;
  const invoice = await firm.on(api).invoice({ customerId });
  await firm.on(without).mutate('emailInvoice', { invoiceId: invoice.id });
  await expectEmails(firm, invoice, Array(2).fill({ status: 'PENDING', attemptCount: 0 }));

  const withSmtp = await world.startServer({ env, worker: true });
  await expectEmails(firm, invoice, Array(2).fill({ status: 'SENT', attemptCount: 1 }));
  await Promise.all([api, without, withSmtp].map((server) => server.close()));
});

test('three days after the last process with SMTP, what still waits is given up', async () => {
  const api = await world.startServer({ env });
  const firm = await world.newFirm();
  const invoice = await firm.on(api).invoice({ customerId: (await firm.customer({ email: 'a@customer.example' })).id });
  await api.close();

  let now = new Date(Date.now() + 71 * 3_600_000);
  const later = await world.startServer({ worker: true, clock: () => now });
  const canSend = async () => (await firm.on(later).query('{ tenant { canSendEmail } }')).tenant.canSendEmail;
  await expectEmails(firm, invoice, [{ status: 'PENDING' }]);
  expect(await canSend()).toBe(true);
  now = new Date(Date.now() + 73 * 3_600_000);
  await expectEmails(firm, invoice, [{ status: 'NOT_CONFIGURED' }]);
  expect(await canSend()).toBe(false);
  await later.close();
});

test('an invoice whose wake-up was lost is found by the next worker', async () => {
  const server = await world.startServer({ env });
  server.services.writer.removeAllListeners('committed');
  const firm = (await world.newFirm()).on(server);
  const invoice = await firm.invoice({ customerId: (await firm.customer({ email: 'late@customer.example' })).id });
  expect(await firm.read('Invoice', invoice.id, 'emailStatus')).toEqual({ emailStatus: 'PENDING' });

  const worker = await world.startServer({ env, worker: true });
  await expectEmails(firm, invoice, [{ status: 'SENT' }]);
  await worker.close();
});

test('an email held by a killed server is sent by the next', async () => {
  const address = 'held@customer.example';
  smtp.answers.set(address, () => new Promise(() => undefined));
  const firm = await world.newFirm();
  const doomed = await serve({ ...env, ...world.environment });
  const invoice = await firm.on(doomed).invoice({ customerId: (await firm.customer({ email: address })).id });
  await eventually(() => expect(smtp.to(address)).toHaveLength(1));
  await doomed.stop('SIGKILL');

  smtp.answers.delete(address);
  await world.startServer({ env, worker: true, clock: () => new Date(Date.now() + 45_000) });
  await expectEmails(firm, invoice, [{ status: 'SENT', attemptCount: 2 }]);
  const [held, sent] = smtp.to(address);
  expect(sent!.messageId).toBe(held!.messageId);
  expect(pdfText(held!.attachments[0]!.content)).toContain('INV-000001');
});
