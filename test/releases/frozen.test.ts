// Each format from the second on is a backup, beside what its build answered from it. `freeze.ts` made both.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { deliverWebhooks } from '../../src/features/webhooks/jobs';
import { migrate } from '../../src/platform/database/migrate';
import { Account, Intent } from '../stripe/account';
import { codeFor } from '../support/codes';
import { definitionsIn } from '../support/dump';
import { Firm, type Reply } from '../support/firm';
import { openPage } from '../support/payment-page';
import { Browser } from '../support/people';
import { runCli } from '../support/process';
import { ALLOW_LOOPBACK, type Received, useReceivers } from '../support/receiver';
import { useWorld, World } from '../support/world';
import { answerTo, hashOfFile } from './answers';
import { restoreReleasedBooks } from './released-books';

const formats = readdirSync(__dirname).flatMap((file) => /^format-(?!1\.)\d+(?=\.dump$)/.exec(file) ?? []);
const fresh = useWorld();
const startReceiver = useReceivers();

describe.each(formats)('%s', (format) => {
  const saved = JSON.parse(readFileSync(join(__dirname, `${format}.json`), 'utf8'));
  const env = { QUITTANCE_SECRET_KEY: saved.secretKey, ...ALLOW_LOOPBACK };
  // Links and invitations end, and invoices fall due.
  const then = new Date(saved.at);
  const world = new World();
  let firm: Firm;

  const here = (link: string) => link.replace(new URL(link).origin, firm.url);
  const verify = () =>
    runCli(['verify', '--tenant', saved.tenantId, '--head', saved.headHash], { ...world.environment, ...env });

  async function expectSameAnswers(requests: Reply[]) {
    for (const { query, variables, data } of requests)
      expect({ query, data: await answerTo(firm, { query, variables }) }).toEqual({ query, data });
  }

  beforeAll(async () => {
    await restoreReleasedBooks(world, `${format}.dump`);
    await migrate(world.databaseUrl);
    const { url } = await world.startServer({ env, clock: () => then });
    firm = new Firm(url, saved.apiKey, saved.tenantId);
  });
  afterAll(() => world.close());

  test('every key replays', async () => {
    expect(JSON.stringify(saved.replays)).not.toContain('"replayed":false');
    await expectSameAnswers(saved.replays);
  });

  test('lists, cursors and reports read as they did', () => expectSameAnswers(saved.reads));

  test('no frozen migration has changed: the tables are those of a new database', async () => {
    expect(await definitionsIn(world.databaseUrl)).toEqual(await definitionsIn(fresh.databaseUrl));
  });

  test('stored files are the same', async () => {
    for (const { path, sha256 } of saved.files) expect([path, await hashOfFile(firm, path)]).toEqual([path, sha256]);
  });

  test('links to a PDF and to a page open', async () => {
    const { pdfUrl, paymentPageUrl, number } = saved.invoice;
    expect(await (await fetch(here(pdfUrl))).text()).toMatch(/^%PDF/);
    expect(JSON.stringify(await openPage(here(paymentPageUrl)).view())).toContain(number);
  });

  test('a password, one-time codes and an invitation let people in', async () => {
    const { email, password, secret, recoveryCodes } = saved.person;
    // The code of that moment was spent on setting them up.
    const later = new Date(then.getTime() + 60_000);
    const { url } = await world.startServer({ env, clock: () => later });
    for (const code of [codeFor(secret, later), recoveryCodes[0]])
      expect(await new Browser(url).post('sign-in', { email, password, code })).toMatchObject({ isSignedIn: true });
    const invited = { token: saved.invitation, name: 'Test Person', password };
    expect(await new Browser(url).post('accept-invitation', invited)).toMatchObject({ isSignedIn: true });
  });

  test("Stripe's secret admits a payment, an endpoint's secret signs its webhook, and the books verify", async () => {
    const receiver = await startReceiver();
    firm = firm.on(await world.startServer({ env, worker: [deliverWebhooks] }));
    const { endpointId, secret } = saved.webhook;
    await firm.mutate('updateWebhookEndpoint', { endpointId, url: receiver.url, eventTypes: ['invoice.paid'] });

    const stripe = new Account(firm, here(saved.stripe.webhookUrl));
    const event = new Intent().succeeded(saved.invoice.id);
    expect((await stripe.post(event, { secret: saved.stripe.secret })).status).toBe(200);
    const [{ body, headers }] = (await receiver.received(1)) as [Received];
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'invoice.paid' });
    expect(await verify()).toMatchObject({ code: 0 });
  });
});
