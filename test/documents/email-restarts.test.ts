import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { useWorld } from '../support/world';
import { expectEmails, MailServer } from './mail-server';
import { pdfText } from './pdf-text';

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
  const doomed = await serve({ ...env, DATABASE_URL: world.databaseUrl });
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
