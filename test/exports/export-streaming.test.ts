import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { serverTask } from '../../src/platform/access/principal';
import { beginExport } from '../../src/platform/exports/export';
import { declared } from '../../src/platform/features';
import { MAX_EXPORTS_AT_ONCE } from '../../src/platform/http/export-routes';
import { trade } from '../planner/support';
import { eventually } from '../support/eventually';
import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';

const world = useWorld();
const begin = ({ tenantId }: Firm, name: string) =>
  beginExport(
    world.server.services.database,
    declared('exports').find((file) => file.name === name)!,
    { principal: serverTask(tenantId, 'operator') },
  );
const ENTRIES = 40_000;

/** Its journal is about 45 MB, far more than sockets buffer, so a client that does not read stalls the export. */
let large: Firm;

beforeAll(async () => {
  large = await world.newFirm();
  const entries = Array.from({ length: 100 }, (_, line) => ({
    accountCode: line % 2 ? 'cash' : 'revenue',
    direction: line % 2 ? 'DEBIT' : 'CREDIT',
    amount: usd('1'),
  }));
  await inBatches(ENTRIES / 100, () => large.mutate('postTransaction', { description: '字'.repeat(250), entries }));
});

async function inBatches(count: number, work: () => Promise<Reply>) {
  const results = [];
  while (results.length < count) results.push(...(await Promise.all(Array.from({ length: 20 }, work))));
  return results;
}

/** A download that has begun, and that nothing reads. */
function stalledDownload({ url, apiKey }: Firm) {
  return new Promise<IncomingMessage>((resolve, reject) => {
    const headers = { authorization: `Bearer ${apiKey}` };
    get(`${url}/exports/journal.csv`, { headers, agent: false }, resolve).on('error', reject);
  });
}

test('stalled clients hold no connection and keep no other tenant waiting, and leaving frees their places', async () => {
  const stalled = await Promise.all(Array.from({ length: MAX_EXPORTS_AT_ONCE }, () => stalledDownload(large)));
  expect(stalled.map(({ statusCode }) => statusCode)).toEqual(stalled.map(() => 200));

  const refused = await large.fetch('/exports/invoices.csv');
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '5']);
  const other = await world.newFirm();
  const { id } = await other.invoice();
  expect(await (await other.fetch('/exports/invoices.csv')).text()).toContain(id);
  await eventually(async () => {
    const scans = 'SELECT FROM pg_stat_activity WHERE application_name = $1';
    expect(await world.sql(scans, [`quittance scan ${large.tenantId}`])).toEqual([]);
  });

  for (const download of stalled.slice(1)) download.destroy();
  await eventually(async () => expect((await large.fetch('/exports/invoices.csv')).status).toBe(200));

  // The one that waited gets all that there was when it began, and nothing later.
  await large.invoice();
  expect((await text(stalled[0]!)).split('\n')).toHaveLength(ENTRIES + 2);
});

test('a shutdown does not wait for a stalled client, who sees an error', async () => {
  const server = await world.startServer();
  const download = await stalledDownload(large.on(server));
  await server.close();
  await expect(text(download)).rejects.toThrow('aborted');
});

test('invoices and payments over several pages show the money as it stood at the start', async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer()).id;
  const open = await firm.invoice({ customerId });
  const draft = await firm.draft({ customerId });
  await trade(world, firm, 520, { customerCount: 1 });
  const [newest] = (await firm.query('{ payments(first: 1) { nodes { id } } }')).payments.nodes;
  const before = [await text(await begin(firm, 'invoices.csv')), await text(await begin(firm, 'payments.csv'))];
  const begun = [await begin(firm, 'invoices.csv'), await begin(firm, 'payments.csv')];

  await firm.mutate('settleInvoice', { invoiceId: open.id });
  await firm.mutate('sendInvoice', { invoiceId: draft.id });
  await firm.mutate('reversePayment', { paymentId: newest.id, reason: 'Bounced' });
  await firm.invoice({ customerId });

  expect(before.map((file) => parse(file, { columns: true }).length)).toEqual([522, 520]);
  expect(await Promise.all(begun.map(text))).toEqual(before);
});

test('a failure midway does not look like a whole file', async () => {
  await world.tamper('DELETE FROM ledger_transactions WHERE tenant_id = $1 AND sequence = 100', [large.tenantId]);

  const response = await large.fetch('/exports/journal.csv');
  expect(response.status).toBe(200);
  await expect(response.text()).rejects.toThrow('terminated');

  let written = '';
  const chunks = await begin(large, 'journal.csv');
  const drain = async () => {
    for await (const chunk of chunks) written += chunk;
  };
  await expect(drain()).rejects.toThrow('is missing');
  expect(() => parse(written)).toThrow('Quote Not Closed');
});
