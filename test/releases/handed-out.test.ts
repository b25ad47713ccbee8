// What version 0.1.0 answered from the books of `format-1.dump`, and a client may still hold. Never remake the file.
import { Webhook } from 'standardwebhooks';
import { Firm, type Reply } from '../support/firm';
import { ALLOW_LOOPBACK, type Received, useReceivers } from '../support/receiver';
import type { World } from '../support/world';
import stored from './format-1-handed-out.json';
import { useReleasedBooks } from './released-books';

let world: World;
const books = useReleasedBooks(async (restored) => void (world = restored));
const startReceiver = useReceivers();

test.each(stored.pages)('a cursor goes on where it left off in $query', async ({ query, after, rest }) => {
  const nodesIn = (data: Reply): Reply[] => data.nodes ?? nodesIn(Object.values(data)[0]);
  expect(nodesIn(await books.firm.query(query, { after }))).toEqual(rest);
});

test('the cursor of the last event leads to the next one', async () => {
  const { id } = await books.firm.customer();
  const { events } = await books.firm.query('query ($after: String) { events(after: $after) { nodes { data } } }', {
    after: stored.eventCursor,
  });
  expect(events.nodes).toMatchObject([{ data: { id } }]);
});

test('a PDF link opens that file for the rest of its hour, and leads to nothing more', async () => {
  let now = new Date(stored.at);
  const { url } = await world.startServer({ clock: () => now, env: { QUITTANCE_PUBLIC_URL: 'https://books.example' } });
  const statusesOf = (links: string[]) => Promise.all(links.map(async (link) => (await fetch(url + link)).status));
  for (const link of stored.links) {
    const pdf = await (await fetch(url + link)).text();
    expect(pdf).toMatch(/^%PDF/);
    expect(pdf).not.toContain('/pay/#');
    const changed = [`${link}&version=original`, link.replace('.pdf', '/xrechnung.xml'), link.replace('=17', '=18')];
    expect(await statusesOf(changed)).toEqual([403, 403, 403]);
  }

  const [{ pdfUrl }] = await books.firm.list('creditNotes', 'pdfUrl');
  const { pathname, search } = new URL(pdfUrl);
  expect(await statusesOf([pathname + search.replace(/key=\w+&/, '')])).toEqual([403]);
  now = new Date(now.getTime() + 3_600_000);
  expect(await statusesOf(stored.links)).toEqual([403, 403]);
});

test("an endpoint's secret still signs its webhooks", async () => {
  const receiver = await startReceiver();
  const { url } = await world.startServer({ env: ALLOW_LOOPBACK, worker: true });
  const firm = new Firm(url, books.firm.apiKey, books.firm.tenantId);
  const { endpointId, secret } = stored.webhook;
  await firm.mutate('updateWebhookEndpoint', { endpointId, url: receiver.url, enabled: true });
  await firm.mutate('settleInvoice', { invoiceId: (await firm.invoice()).id });
  const [{ body, headers }] = (await receiver.received(1)) as [Received];
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'invoice.paid' });
});
