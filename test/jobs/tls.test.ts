import { randomUUID } from 'node:crypto';
import type { SMTPServerOptions } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { expectEmails, MailServer } from '../email/mail-server';
import { type Certificates, makeCertificates } from '../support/certificates';
import { eventually } from '../support/eventually';
import { serve, stopProcesses } from '../support/process';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { type TestServer, useWorld } from '../support/world';
import { deliveries, register } from '../webhooks/support';

const world = useWorld();
const startReceiver = useReceivers();
const trusted = makeCertificates();
const unknown = makeCertificates();
const misnamed = makeCertificates('DNS:other.example');
const mailServers: MailServer[] = [];
const servers: TestServer[] = [];

afterAll(async () => {
  for (const certificates of [trusted, unknown, misnamed]) certificates.remove();
  await Promise.all(mailServers.map((smtp) => smtp.stop()));
});
afterEach(() => Promise.all([stopProcesses(), ...servers.splice(0).map((server) => server.close())]));

/** Node reads extra authorities only as it starts, so a server that trusts one is a process of its own. */
async function serveTrusting(authority: Certificates | undefined, env: Record<string, string>) {
  if (authority) return serve({ ...env, ...world.environment, NODE_EXTRA_CA_CERTS: authority.caFile });
  servers.push(await world.startServer({ env, worker: true }));
  return servers.at(-1)!;
}

async function sendInvoiceThrough(
  tls: SMTPServerOptions | undefined,
  scheme: string,
  { query = '', authority }: { query?: string; authority?: Certificates } = {},
) {
  const smtp = new MailServer(tls);
  mailServers.push(smtp);
  const env = await smtp.start();
  const firm = await world.newFirm();
  const server = await serveTrusting(authority, { ...env, SMTP_URL: env.SMTP_URL.replace('smtp', scheme) + query });
  const address = `${randomUUID()}@customer.example`;
  const invoice = await firm.on(server).invoice({ customerId: (await firm.customer({ email: address })).id });
  return { smtp, firm, invoice, address };
}

describe.each([
  ['TLS from the start', 'smtps', true],
  ['STARTTLS', 'smtp', false],
])('email over %s', (_, scheme, secure) => {
  it('logs in and sends', async () => {
    const { smtp, firm, invoice, address } = await sendInvoiceThrough(
      { cert: trusted.cert, key: trusted.key, secure },
      scheme,
      { authority: trusted },
    );
    await expectEmails(firm, invoice, [{ status: 'SENT' }]);
    expect(smtp.logins).toContain('operator');
    expect(smtp.to(address)).toMatchObject([{ isEncrypted: true, subject: 'Invoice INV-000001 from Test Firm' }]);
  });

  it('gives no password to a server whose certificate it does not trust', async () => {
    const { smtp, firm, invoice } = await sendInvoiceThrough({ cert: unknown.cert, key: unknown.key, secure }, scheme);
    await expectEmails(firm, invoice, [{ status: 'PENDING', lastError: expect.stringContaining("server's log") }]);
    await eventually(() => expect(JSON.stringify(servers[0]!.logs)).toMatch(/email not sent/));
    expect(JSON.stringify(servers[0]!.logs)).toMatch(/certificate/);
    expect(smtp.logins).toEqual([]);
  });
});

test('where TLS is required, a mail server without it gets no password', async () => {
  const { smtp, firm, invoice } = await sendInvoiceThrough(undefined, 'smtp', { query: '?requireTLS=true' });
  await expectEmails(firm, invoice, [{ status: 'PENDING', lastError: expect.stringContaining("server's log") }]);
  expect(smtp.logins).toEqual([]);
});

describe('a webhook over HTTPS', () => {
  async function sendEventTo({ cert, key }: Certificates, authority: Certificates | undefined) {
    const [firm, receiver] = [await world.newFirm(), await startReceiver(undefined, { cert, key })];
    const server = await serveTrusting(authority, { ...ALLOW_LOOPBACK, QUITTANCE_WEBHOOK_RETRY_SECONDS: '0' });
    const { secret } = await register(firm.on(server), { url: receiver.url.replace('127.0.0.1', 'localhost') });
    await firm.on(server).customer();
    return { firm, receiver, secret };
  }

  it('arrives signed', async () => {
    const { firm, receiver, secret } = await sendEventTo(trusted, trusted);
    await deliveries(firm, 'DELIVERED', 1);
    const { body, headers } = receiver.requests[0]!;
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'customer.created' });
  });

  it.each([
    ['an unknown authority', unknown, undefined, /unable to verify/],
    ['another name', misnamed, misnamed, /does not match certificate/],
  ])('is not sent to a certificate of %s, and says why', async (_, certificates, authority, reason) => {
    const { firm, receiver } = await sendEventTo(certificates, authority);
    expect((await deliveries(firm, 'DEAD_LETTER', 1))[0].lastError).toMatch(reason);
    expect(receiver.requests).toEqual([]);
  });
});
