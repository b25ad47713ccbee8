import { randomUUID } from 'node:crypto';
import type { SMTPServerOptions } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { expectEmails, MailServer } from '../email/mail-server';
import { type Certificates, makeCertificates } from '../support/certificates';
import { eventually } from '../support/eventually';
import { serve, stopProcesses } from '../support/process';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { useWorld } from '../support/world';
import { deliveries, register } from '../webhooks/support';

const world = useWorld();
const startReceiver = useReceivers();
const trusted = makeCertificates();
const unknown = makeCertificates();
const misnamed = makeCertificates('DNS:other.example');
const mailServers: MailServer[] = [];

afterAll(async () => {
  for (const certificates of [trusted, unknown, misnamed]) certificates.remove();
  await Promise.all(mailServers.map((smtp) => smtp.stop()));
});
afterEach(stopProcesses);

/** Node reads extra authorities only as it starts, so the server is a process of its own. */
function serveTrusting({ caFile }: Certificates, env: Record<string, string>) {
  return serve({ ...env, ...world.environment, NODE_EXTRA_CA_CERTS: caFile });
}

async function sendInvoiceThrough(tls: SMTPServerOptions | undefined, scheme: string, query = '') {
  const smtp = new MailServer(tls);
  mailServers.push(smtp);
  const env = await smtp.start();
  const firm = await world.newFirm();
  const server = await serveTrusting(trusted, { ...env, SMTP_URL: env.SMTP_URL.replace('smtp', scheme) + query });
  const address = `${randomUUID()}@customer.example`;
  const invoice = await firm.on(server).invoice({ customerId: (await firm.customer({ email: address })).id });
  return { smtp, server, firm, invoice, address };
}

describe.each([
  ['TLS from the start', 'smtps', true],
  ['STARTTLS', 'smtp', false],
])('email over %s', (_, scheme, secure) => {
  it('logs in and sends', async () => {
    const { smtp, firm, invoice, address } = await sendInvoiceThrough(
      { cert: trusted.cert, key: trusted.key, secure },
      scheme,
    );
    await expectEmails(firm, invoice, [{ status: 'SENT' }]);
    expect(smtp.logins).toContain('operator');
    expect(smtp.to(address)).toMatchObject([{ isEncrypted: true, subject: 'Invoice INV-000001 from Test Firm' }]);
  });

  it('gives no password to a server whose certificate it does not trust', async () => {
    const { smtp, server, firm, invoice } = await sendInvoiceThrough(
      { cert: unknown.cert, key: unknown.key, secure },
      scheme,
    );
    await expectEmails(firm, invoice, [{ status: 'PENDING', lastError: expect.stringContaining("server's log") }]);
    await eventually(() => expect(server.output.stdout + server.output.stderr).toMatch(/email not sent/));
    expect(server.output.stdout + server.output.stderr).toMatch(/certificate/);
    expect(smtp.logins).toEqual([]);
  });
});

test('where TLS is required, a mail server without it gets no password', async () => {
  const { smtp, firm, invoice } = await sendInvoiceThrough(undefined, 'smtp', '?requireTLS=true');
  await expectEmails(firm, invoice, [{ status: 'PENDING', lastError: expect.stringContaining("server's log") }]);
  expect(smtp.logins).toEqual([]);
});

describe('a webhook over HTTPS', () => {
  async function sendEventTo({ cert, key }: Certificates, authority: Certificates) {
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
    ['an unknown authority', unknown, trusted, /unable to verify/],
    ['another name', misnamed, misnamed, /does not match certificate/],
  ])('is not sent to a certificate of %s, and says why', async (_, certificates, authority, reason) => {
    const { firm, receiver } = await sendEventTo(certificates, authority);
    expect((await deliveries(firm, 'DEAD_LETTER', 1))[0].lastError).toMatch(reason);
    expect(receiver.requests).toEqual([]);
  });
});
