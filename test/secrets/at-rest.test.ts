// One database lives through the tests in their order: no key, a first key, a rotation, and the loss of the key.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { deliverWebhooks } from '../../src/features/webhooks/jobs';
import { declared } from '../../src/platform/features';
import { Account, connectStripe, Intent, SECRET } from '../stripe/account';
import { codeFor, enrol } from '../support/codes';
import { foundInDump } from '../support/dump';
import type { Firm } from '../support/firm';
import { untilWaiting } from '../support/locks';
import { Browser, join as joinFirm, PASSWORD } from '../support/people';
import { emptyDatabase, runCli, sql, startCli } from '../support/process';
import { ALLOW_LOOPBACK, type Receiver, useReceivers } from '../support/receiver';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';
import { deliveries, register } from '../webhooks/support';

const [FIRST, SECOND, WRONG] = [1, 2, 3].map(() => randomBytes(32).toString('base64')) as [string, string, string];
const API_KEY = 'rk_test_movesMoney0123456789';
const keys = (current = '', spare = '') => ({ QUITTANCE_SECRET_KEY: current, QUITTANCE_SPARE_SECRET_KEYS: spare });

const world = useWorld({ env: { ...keys(), ...ALLOW_LOOPBACK } });
const startReceiver = useReceivers();
const directory = mkdtempSync(join(tmpdir(), 'quittance-secrets-'));
afterAll(() => rmSync(directory, { recursive: true }));

let firm: Firm;
let receiver: Receiver;
let endpointId: string;
let webhookSecret: string;
let invoiceId: string;
let pdfPath: string;
let storageSecret: string;
let secrets: string[];
let person: { email: string; secret: string; recoveryCodes: string[] };

beforeAll(async () => {
  ({ firm } = await connectStripe(world));
  receiver = await startReceiver();
  ({ endpointId } = await register(firm, receiver));
  webhookSecret = (await rotateWebhookSecret(firm)).secret;
  invoiceId = (await firm.mutate('sendInvoice', { invoiceId: (await firm.draft()).id })).invoice.id;
  pdfPath = (await firm.read('Invoice', invoiceId, 'pdfUrl')).pdfUrl.slice(firm.url.length);
  ({ storageSecret } = (await firm.query('{ tenant { storageSecret } }')).tenant);
  const [{ link_secret: linkSecret }] = await world.sql('SELECT link_secret FROM tenants');
  secrets = [SECRET, webhookSecret.slice('whsec_'.length), linkSecret];
});

function rotateWebhookSecret(caller: Firm, key = 'first rotation') {
  return caller.mutate('rotateWebhookSecret', { endpointId }, { key });
}

function start(env: object, databaseUrl?: string) {
  return world.startServer({ env: { ...env, ...ALLOW_LOOPBACK }, worker: [deliverWebhooks], databaseUrl });
}

function quittance(command: string, env: object, DATABASE_URL = world.productUrl) {
  return runCli(command.split(' '), { ...env, DATABASE_URL });
}

function postToStripeRoute({ url }: { url: string }) {
  return new Account(firm, `${url}/stripe/${firm.tenantId}`).post({ ...new Intent().succeeded(), type: 'other' });
}

function signIn({ url }: { url: string }, code?: string) {
  return new Browser(url).post('sign-in', { email: person.email, password: PASSWORD, code });
}

async function expectDelivery(customerId: string, secret: string) {
  const isOurs = ({ body }: { body: string }) => body.includes(customerId);
  while (!receiver.requests.some(isOurs)) await receiver.received(receiver.requests.length + 1);
  const { body, headers } = receiver.requests.find(isOurs)!;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'customer.created' });
}

/** Every secret from before there was a key does its work on this server. */
async function expectSecretsToWork(server: { url: string }) {
  const caller = firm.on(server);
  await expectDelivery((await caller.customer()).id, webhookSecret);
  expect(await rotateWebhookSecret(caller)).toMatchObject({ replayed: true, secret: webhookSecret });
  expect((await postToStripeRoute(server)).status).toBe(200);
  expect((await fetch(server.url + pdfPath)).status).toBe(200);
  expect(await caller.query('{ tenant { storageSecret } }')).toEqual({ tenant: { storageSecret } });
}

test('with no key the secrets work in the clear, and the first start with one encrypts them all', async () => {
  const keyless = await start(keys());
  await expectSecretsToWork(keyless);
  await keyless.close();
  expect(await foundInDump(world.databaseUrl, secrets)).toEqual(secrets);

  const server = await start(keys(FIRST));
  await expectSecretsToWork(server);
  await firm.on(server).mutate('configureStripe', { apiKey: API_KEY, livemode: false });
  const { browser, user } = await joinFirm(firm.on(server), 'ADMIN');
  person = { email: user.email, ...(await enrol(browser)) };
  await server.close();
  expect((await quittance('tenant create --name Second', keys(FIRST))).code).toBe(0);
  const newer = [API_KEY, person.secret, ...person.recoveryCodes, PASSWORD, ...browser.cookies.values(), firm.apiKey];
  expect(await foundInDump(world.databaseUrl, [...secrets, ...newer, 'whsec_', FIRST])).toEqual([]);
  expect((await quittance('secrets status', keys(FIRST))).stdout).toMatch(
    /^the secret that signs links [^,]+, under the current key \w{16}: 2\n(?![^]*in the clear)/,
  );
});

test('every column that is named like a secret is a hash, or is declared as one to encrypt', async () => {
  const columns = await world.sql(`
    SELECT table_name || '.' || column_name AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND column_name ~ '(secret|password|token|api_key)$'`);
  const encrypted = declared('secrets').map(({ table, column }) => `${table}.${column}`);
  expect(columns.map(({ name }) => name).sort()).toEqual(encrypted.sort());
});

test('a wrong key stops a server and any command that stores secrets, and names the way out', async () => {
  const refusal = /QUITTANCE_SECRET_KEY is not the key .* `quittance secrets discard`/;
  for (const command of ['serve', 'worker', 'tenant create --name Third']) {
    expect(await quittance(command, keys(WRONG))).toMatchObject({ code: 1, stderr: expect.stringMatching(refusal) });
  }
});

test('a key is rotated while servers run, and a rotation that is killed midway loses nothing', async () => {
  const [behind, ahead] = [await start(keys(FIRST, SECOND)), await start(keys(SECOND, FIRST))];
  // More than one batch.
  await world.sql(`
    INSERT INTO webhook_secrets SELECT tenant_id, id || number, endpoint_id, secret, 'epoch'
    FROM (SELECT * FROM webhook_secrets LIMIT 1) AS one, generate_series(1000, 1599) AS number`);

  const holder = await world.connect();
  await holder.query('BEGIN');
  await holder.query("SELECT FROM webhook_secrets WHERE tenant_id = $1 AND id LIKE '%1590' FOR UPDATE", [
    firm.tenantId,
  ]);
  const environment = { ...keys(SECOND, FIRST), DATABASE_URL: world.productUrl };
  const doomed = startCli(['secrets', 'rotate'], environment);
  await untilWaiting(world, 1);
  await doomed.stop('SIGKILL');
  await holder.query('ROLLBACK');
  expect(await world.sql("SELECT DISTINCT split_part(secret, ':', 2) FROM webhook_secrets")).toHaveLength(2);
  await expectSecretsToWork(behind);
  await behind.close();
  await expect(start(keys(SECOND))).rejects.toThrow('is not the key');

  const [rotation] = await Promise.all([quittance('secrets rotate', keys(SECOND, FIRST)), expectSecretsToWork(ahead)]);
  expect(rotation).toMatchObject({ code: 0, stdout: expect.stringContaining('Every secret is under the key') });
  await ahead.close();
  const server = await start(keys(SECOND));
  await expectSecretsToWork(server);
  expect(await signIn(server, codeFor(person.secret, new Date(Date.now() + 30_000)))).toMatchObject({ status: 200 });
  await server.close();
  await expect(start(keys(FIRST))).rejects.toThrow('is not the key');
});

// `quittance backup` refuses to run on Citus.
testUnlessOnCitus(
  'a backup restored without its key opens the books, and its secrets can be discarded and entered again',
  async () => {
    const file = join(directory, 'books.dump');
    const balances = await firm.balances();
    expect((await quittance(`backup ${file}`, keys(SECOND), world.databaseUrl)).stdout).toContain(
      'which is in QUITTANCE_SECRET_KEY',
    );
    const url = await emptyDatabase('owner');
    const { stdout } = await quittance(`restore ${file}`, keys(), url);
    expect(stdout).toContain(`Stripe's signing secret, of ${firm.tenantId}. Enter it again with configureStripe.`);
    expect(stdout).toContain(`the secrets of webhook endpoints, of ${firm.tenantId}. Call rotateWebhookSecret`);
    for (const name of ["Stripe's API key", 'one-time codes'])
      expect(stdout).toContain(`${name}, of ${firm.tenantId}.`);
    await sql(url, 'DROP SCHEMA quittance_outbound_hold');

    const keyless = await start(keys(), url);
    const restored = firm.on(keyless);
    expect(keyless.logs).toContainEqual(expect.objectContaining({ msg: expect.stringContaining('secrets discard') }));
    expect(await restored.balances()).toEqual(balances);
    expect((await fetch((await restored.read('Invoice', invoiceId, 'pdfUrl')).pdfUrl)).status).toBe(200);
    expect((await postToStripeRoute(keyless)).status).toBe(503);
    const waiting = await restored.customer();
    expect(await deliveries(restored, 'PENDING', 1)).toMatchObject([{ attemptCount: 0 }]);
    await keyless.close();

    expect(await quittance('secrets discard', keys(WRONG), url)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('add --yes'),
    });
    await expect(start(keys(WRONG), url)).rejects.toThrow('is not the key');
    expect((await quittance('secrets discard --yes', keys(WRONG), url)).code).toBe(0);

    const server = await start(keys(WRONG), url);
    const admin = firm.on(server);
    expect(
      await admin.query('{ stripeSettings { configured hasApiKey } webhookEndpoints { enabled disabledReason } }'),
    ).toEqual({
      stripeSettings: { configured: false, hasApiKey: false },
      webhookEndpoints: [{ enabled: false, disabledReason: expect.stringContaining('Rotate the secret') }],
    });
    await expect(admin.mutate('updateWebhookEndpoint', { endpointId, enabled: true })).rejects.toThrow('Rotate');
    expect(await signIn(server)).toMatchObject({ reason: 'CODE_NEEDED' });
    expect(await signIn(server, person.recoveryCodes[0])).toMatchObject({ status: 200 });
    const unsigned = new Account(firm, `${server.url}/stripe/${firm.tenantId}`);
    expect((await unsigned.post(new Intent().succeeded(), { secret: 'whsec_' })).status).toBe(503);

    await admin.mutate('configureStripe', { signingSecret: SECRET, livemode: false });
    expect((await postToStripeRoute(server)).status).toBe(200);
    const { secret } = await rotateWebhookSecret(admin, 'after the loss');
    await admin.mutate('updateWebhookEndpoint', { endpointId, enabled: true });
    await expectDelivery(waiting.id, secret);
    await server.close();
    expect((await quittance('verify', keys(), url)).code).toBe(0);
  },
);
