import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expectEmails, MailServer } from '../email/mail-server';
import { eventually } from '../support/eventually';
import { Firm } from '../support/firm';
import { addTenant, serveHere } from '../support/operator';
import { emptyDatabase, migratedDatabase, runCli, serve, sql, stopProcesses } from '../support/process';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { register } from '../webhooks/support';

const startReceiver = useReceivers();
const mail = new MailServer();
const directory = mkdtempSync('/tmp/quittance-hold-');

afterAll(async () => {
  await stopProcesses();
  await mail.stop();
  rmSync(directory, { recursive: true });
});

const HELD = /Email and webhooks are held.*quittance verify.*quittance outbound release/s;

test('a restored copy sends no email or webhook until it is released, and then all that waited', async () => {
  const settings = { ...(await mail.start()), ...ALLOW_LOOPBACK };
  const source = { DATABASE_URL: await migratedDatabase(), ...settings };
  const target = { DATABASE_URL: await emptyDatabase('owner'), ...settings };
  const { tenantId, apiKey } = await addTenant(source.DATABASE_URL);
  const original = new Firm((await serveHere(source.DATABASE_URL, { env: settings })).url, apiKey, tenantId);
  const receiver = await startReceiver();
  await register(original, receiver, { eventTypes: ['invoice.sent'] });
  const customerId = (await original.customer({ email: 'buyer@example.com' })).id;
  const waiting = await original.invoice({ customerId, issuedOn: '2025-01-01', dueOn: '2025-01-31' });
  const file = join(directory, 'books.dump');
  await runCli(['backup', file], source);

  expect((await runCli(['restore', file], target)).stdout).toMatch(HELD);
  expect((await runCli(['outbound', 'status'], target)).stdout).toMatch(HELD);
  await (await serve(target, '--no-worker')).waitForOutput(HELD);
  const server = await serve(target);
  await server.waitForOutput(HELD);
  const firm = original.on(server);
  expect(await firm.query('{ outboundHeld }')).toEqual({ outboundHeld: true });

  const added = await firm.invoice({ customerId });
  await firm.mutate('emailInvoice', { invoiceId: added.id });
  // The worker does the rest of its work.
  await eventually(async () => expect(await firm.read('Invoice', waiting.id, 'status')).toEqual({ status: 'OVERDUE' }));
  await runCli(['verify'], target);
  expect([mail.received, receiver.requests]).toEqual([[], []]);
  const allTenants = new URL(target.DATABASE_URL);
  allTenants.searchParams.set('options', '-c quittance.maintenance=on');
  const allowanceUsed = () => sql(allTenants.href, 'SELECT used_count FROM email_allowances WHERE used_count > 0');
  expect(await allowanceUsed()).toEqual([]);

  await runCli(['outbound', 'release'], target);
  await receiver.received(2);
  await expectEmails(firm, waiting, [{ status: 'SENT' }]);
  await expectEmails(firm, added, [{ status: 'SENT' }, { status: 'SENT' }]);
  expect(await allowanceUsed()).toEqual([{ used_count: 3 }]);
  expect(await firm.query('{ outboundHeld }')).toEqual({ outboundHeld: false });

  server.output.stdout = '';
  await runCli(['outbound', 'hold'], target);
  await server.waitForOutput(HELD);
  await firm.invoice({ customerId });
  await runCli(['verify'], target);
  expect([mail.received.length, receiver.requests.length]).toEqual([3, 2]);
}, 600_000);
