import { withNewKey } from '../access/keys';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { linkOf, openPage } from '../support/payment-page';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;
beforeEach(async () => {
  firm = await world.newFirm();
});

const PATHS = ['invoice', 'logo', 'invoice.pdf', 'e-invoices/peppol.xml', 'receipts/pay_0'];

const statusOf = async (link: string, server?: { url: string }) => (await openPage(link, server).get('invoice')).status;
const replace = async ({ id }: { id: string }, key?: string) =>
  (await firm.mutate('replacePaymentPageUrl', { invoiceId: id }, { key, select: 'invoice { paymentPageUrl }' })).invoice
    .paymentPageUrl;

/** What every route says to this link. */
async function answersTo(link: string) {
  const page = openPage(link);
  const replies = await Promise.all(PATHS.map((path) => page.get(path)));
  const posts = await Promise.all([page.post('start'), page.post('returned')]);
  const gets = await Promise.all(replies.map(async (reply) => ({ status: reply.status, ...(await reply.json())! })));
  return [...new Set([...gets, ...posts].map(({ status, errors }) => `${status} ${errors?.[0].message}`))];
}
const REFUSED = ['403 This link is not valid, or has been replaced.'];

/** A server whose minute passes only when the test says so. */
async function serverOnHold() {
  let now = Date.now();
  const server = await world.startServer({ clock: () => new Date(now) });
  return { ...server, pass: (seconds: number) => void (now += seconds * 1_000) };
}

async function countStatuses(count: number, request: (index: number) => Promise<{ status: number }>) {
  const counts: Record<number, number> = {};
  for (const { status } of await Promise.all(Array.from({ length: count }, (_, index) => request(index))))
    counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

test('a sent invoice has a link that needs no key and works on every server, and a draft has none', async () => {
  const [draft, cancelledDraft] = [await firm.draft(), await firm.draft()];
  await firm.mutate('cancelInvoice', { invoiceId: cancelledDraft.id });
  for (const { id } of [draft, cancelledDraft]) {
    expect(await linkOf(firm, { id })).toBeNull();
    expect(await firm.refusal('replacePaymentPageUrl', { invoiceId: id })).toBe('INVALID_INVOICE_STATUS');
  }

  const sent = await firm.mutate('sendInvoice', { invoiceId: draft.id }, { select: 'invoice { paymentPageUrl }' });
  const link = sent.invoice.paymentPageUrl;
  expect(link).toMatch(new RegExp(`^${firm.url}/pay/#.+-[0-9a-f]{32}$`));
  expect(await firm.list('invoices', 'paymentPageUrl')).toContainEqual({ paymentPageUrl: link });
  const other = await world.startServer({ env: { QUITTANCE_PUBLIC_URL: 'https://books.example/billing/' } });
  expect(await openPage(link, other).view()).toMatchObject({ title: 'Invoice INV-000001' });
  expect(await linkOf(firm.on(other), draft)).toBe(`https://books.example/billing/pay/#${openPage(link).token}`);
});

test('a link that differs in any part opens nothing, and the reply does not tell what exists', async () => {
  const [own, neighbour] = [await linkOf(firm, await firm.invoice()), await linkOf(firm, await firm.invoice())];
  const stranger = await world.newFirm();
  const partsOf = (link: string) => openPage(link).token.split('-');
  const [tenant, invoice, signature] = partsOf(own) as [string, string, string];
  const wrong = [
    [tenant, partsOf(neighbour)[1], signature],
    [tenant, invoice, partsOf(neighbour)[2]],
    [partsOf(await linkOf(stranger, await stranger.invoice()))[0], invoice, signature],
    ['00000000000', invoice, signature],
    [tenant, invoice, '00000000', signature],
    [tenant, invoice, signature.slice(0, -1)],
    [firm.apiKey],
  ];
  for (const parts of wrong) expect(await answersTo(`${firm.url}/pay/#${parts.join('-')}`)).toEqual(REFUSED);
  expect(await statusOf(own)).toBe(200);
});

test('a link is no key to the API', async () => {
  const invoice = await firm.invoice();
  const visitor = firm.withKey(openPage(await linkOf(firm, invoice)).token);
  expect((await visitor.request('{ invoices { totalCount } }')).status).toBe(401);
  expect((await visitor.fetch(`/documents/${invoice.id}.pdf`)).status).toBe(401);
});

test('replacing a link ends the old one at once on every server, and a retry replaces nothing more', async () => {
  const [invoice, untouched] = [await firm.invoice(), await firm.invoice()];
  const [first, kept] = [await linkOf(firm, invoice), await linkOf(firm, untouched)];
  const other = await world.startServer();
  expect(await statusOf(first, other)).toBe(200);

  const second = await replace(invoice, 'once');
  expect(await replace(invoice, 'once')).toBe(second);
  expect(await answersTo(first)).toEqual(REFUSED);
  expect([await statusOf(first, other), await statusOf(second, other)]).toEqual([403, 200]);

  const third = await replace(invoice);
  expect(await Promise.all([first, second, third, kept].map((link) => statusOf(link)))).toEqual([403, 403, 200, 200]);
  const events = await firm.list('events', 'type subjectId');
  expect(events.filter(({ type }) => type === 'invoice.link_replaced').map(({ subjectId }) => subjectId)).toEqual([
    invoice.id,
    invoice.id,
  ]);
});

test('replacements that share a commit leave one working link', async () => {
  const invoice = await firm.invoice();
  const first = await linkOf(firm, invoice);
  await sendTogether(world, firm, 'replacePaymentPageUrl', [{ invoiceId: invoice.id }, { invoiceId: invoice.id }]);
  expect([await statusOf(first), await statusOf(await linkOf(firm, invoice))]).toEqual([403, 200]);
});

test("a customer's key gets the links of their own invoices only", async () => {
  const [own] = [await firm.invoice(), await firm.invoice()];
  const portal = await withNewKey(firm, { customerId: own.customer.id });
  expect(await portal.list('invoices', 'paymentPageUrl')).toEqual([{ paymentPageUrl: await linkOf(firm, own) }]);
});

test('no log, table or export holds a link', async () => {
  const server = await world.startServer({ env: { QUITTANCE_PUBLIC_URL: 'https://books.example' } });
  const invoice = await firm.invoice();
  await firm.mutate('settleInvoice', { invoiceId: invoice.id, externalId: 'paid' });
  const first = await linkOf(firm, invoice);
  expect((await firm.on(server).fetch(`/documents/${invoice.id}.pdf?version=original`)).status).toBe(200);
  const links = [first, await replace(invoice)];

  for (const link of links) for (const path of [...PATHS, 'unknown']) await openPage(link, server).get(path);
  await eventually(() => expect(server.logs.filter(({ msg }) => msg === 'answered')).toHaveLength(13));
  const tables = await world.sql("SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'");
  let kept = JSON.stringify(server.logs) + (await (await firm.fetch('/exports/invoices.csv')).text());
  for (const { name } of tables) kept += JSON.stringify(await world.sql(`SELECT item::text FROM ${name} AS item`));

  // PostgreSQL shows a kept PDF in hex.
  expect(kept).toContain(Buffer.from('https://books.example/pay/#').toString('hex'));
  for (const signature of links.map((link) => link.slice(-32))) {
    expect(kept.includes(signature) || kept.includes(Buffer.from(signature).toString('hex'))).toBe(false);
  }
});

test('no reply may be indexed or cached, or send a Referer', async () => {
  const link = await linkOf(firm, await firm.invoice());
  for (const page of [openPage(link), openPage(`${link}0`)]) {
    for (const path of PATHS) {
      expect(Object.fromEntries((await page.get(path)).headers)).toMatchObject({
        'x-robots-tag': 'noindex, nofollow',
        'cache-control': 'no-store',
        'referrer-policy': 'no-referrer',
      });
    }
  }
});

test("a link is limited to 120 readings, 20 downloads and 60 presses a minute, and uses none of the firm's quota", async () => {
  const server = await serverOnHold();
  firm = await world.newFirm({ requestsPerMinute: 20 });
  const invoice = await firm.invoice();
  const page = openPage(await linkOf(firm, invoice), server);

  expect(await countStatuses(122, () => page.get('logo'))).toEqual({ 404: 120, 429: 2 });
  expect(await countStatuses(22, () => page.get('receipts/pay_0'))).toEqual({ 404: 20, 429: 2 });
  expect(await countStatuses(62, () => page.post('start'))).toEqual({ 200: 60, 429: 2 });
  const refused = await page.get('invoice.pdf');
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '3']);
  server.pass(3);
  expect((await page.get('invoice.pdf')).status).toBe(200);

  // Whoever used it up has no hold on the link that replaces it.
  expect((await openPage(await replace(invoice), server).get('invoice.pdf')).status).toBe(200);
});

test("one customer's links together get five times as much, and leave other customers theirs", async () => {
  const server = await serverOnHold();
  const customerId = (await firm.customer()).id;
  const pageOf = async (input?: Record<string, unknown>) =>
    openPage(await linkOf(firm, await firm.invoice(input)), server);
  const pages = await Promise.all(Array.from({ length: 6 }, () => pageOf({ customerId })));
  expect(await countStatuses(102, (index) => pages[index % 6]!.get('receipts/pay_0'))).toEqual({ 404: 100, 429: 2 });
  expect((await (await pageOf()).get('receipts/pay_0')).status).toBe(404);
});

test('bad links from one address are limited, and do not lock out a good one', async () => {
  const server = await serverOnHold();
  const link = await linkOf(firm, await firm.invoice());
  expect(await countStatuses(62, () => openPage(`${link}0`, server).get('invoice'))).toEqual({ 403: 60, 429: 2 });
  expect(await statusOf(link, server)).toBe(200);
});
