import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { cursorNow, subscribe } from '../events/socket';
import { Firm, type Reply } from '../support/firm';
import { addTenant, serveHere } from '../support/operator';
import { emptyDatabase, migratedDatabase, runCli, serve } from '../support/process';
import { ALLOW_LOOPBACK, type Receiver, useReceivers } from '../support/receiver';
import { deliveries, idsAt, makeEvents, register } from '../webhooks/support';

const startReceiver = useReceivers();
const directory = mkdtempSync('/tmp/quittance-restored-');
afterAll(() => rmSync(directory, { recursive: true }));

const LOST = [{ message: expect.stringContaining('restored'), extensions: { code: 'BAD_USER_INPUT' } }];
const STATEMENT =
  'account(code: "revenue") { statement(from: "2000-01-01", through: "2999-01-01", first: 1, after: $after)';

/** With pg_restore alone, so that nothing tells Quittance of it. */
async function serveCopy(file: string, ...serveOptions: string[]) {
  const DATABASE_URL = await emptyDatabase();
  const options = ['--single-transaction', '--no-owner', `--dbname=${DATABASE_URL}`];
  execFileSync(findPostgresProgram('pg_restore'), [...options, file]);
  return serve({ DATABASE_URL, ...ALLOW_LOOPBACK }, ...serveOptions);
}

function eventsAfter(firm: Firm, after: string, list = 'events') {
  return firm.request(`query ($after: String) { ${list}(after: $after) { nodes { id sequence } } }`, { after });
}

function statementAfter(firm: Firm, after?: string) {
  const query = `query ($after: String) { ${STATEMENT} { closing { amount } pageInfo { endCursor } } } }`;
  return firm.request(query, { after });
}

function agingAfter(firm: Firm, after?: string) {
  const query = 'query ($after: String) { agingByCustomer(after: $after) { pageInfo { endCursor } } }';
  return firm.request(query, { after });
}

async function cursorsOf(firm: Firm) {
  return {
    events: await cursorNow(firm),
    journal: (await firm.query('{ transactions(first: 1) { pageInfo { endCursor } } }')).transactions.pageInfo
      .endCursor,
    aging: (await agingAfter(firm)).data.agingByCustomer.pageInfo.endCursor,
    statement: (await statementAfter(firm)).data.account.statement.pageInfo.endCursor,
  };
}

describe('books that went on after their backup, were restored, and went on again', () => {
  let firm: Firm;
  let receiver: Receiver;
  let kept: Reply;
  let lost: Reply;
  let refusedAtOnce: Reply;

  async function state(on: Firm, deliveryCount: number) {
    const delivered = await deliveries(on, 'DELIVERED', deliveryCount);
    return { ...(await cursorsOf(on)), log: await on.list('events'), deliveryIds: delivered.map(({ id }) => id) };
  }

  beforeAll(async () => {
    const source = { DATABASE_URL: await migratedDatabase(), ...ALLOW_LOOPBACK };
    const { tenantId, apiKey } = await addTenant(source.DATABASE_URL);
    const server = await serveHere(source.DATABASE_URL, { env: ALLOW_LOOPBACK, worker: true });
    firm = new Firm(server.url, apiKey, tenantId);
    receiver = await startReceiver();
    await register(firm, receiver);
    await firm.invoice({ unitPrice: '100' });
    kept = await state(firm, 1);
    const file = join(directory, 'books.dump');
    await runCli(['backup', file], source);
    await firm.invoice({ unitPrice: '20' });
    lost = await state(firm, 2);
    await server.close();

    firm = firm.on(await serveCopy(file));
    refusedAtOnce = await eventsAfter(firm, lost.events);
    await firm.invoice({ unitPrice: '3' });
    await makeEvents(firm, 1);
  }, 600_000);

  test('keep their stored ids, and use no lost id again', async () => {
    const { log, deliveryIds } = await state(firm, 3);
    expect(log.length).toBeGreaterThan(lost.log.length);
    expect(log.filter(({ id }: Reply) => lost.log.some((event: Reply) => event.id === id))).toEqual(kept.log);
    expect(deliveryIds.filter((id: string) => lost.deliveryIds.includes(id))).toEqual(kept.deliveryIds);
    expect(new Set(idsAt(receiver)).size).toBe(4);
    expect(await firm.read('Event', lost.log.at(-1).id, 'id')).toBeNull();
    for (const event of [log[0], log.at(-1)]) expect(await firm.read('Event', event.id, 'id')).toEqual(event);
  });

  test('refuse a lost event cursor, before and after the log has grown past it', async () => {
    expect(refusedAtOnce.errors).toMatchObject(LOST);
    for (const list of ['events', 'recentEvents']) {
      expect((await eventsAfter(firm, lost.events, list)).errors).toMatchObject(LOST);
    }
    expect(await subscribe(firm, { after: lost.events }).failure).toMatchObject(LOST);
  });

  test('refuse a lost cursor of the journal, and those that tie a report to lost figures', async () => {
    expect((await eventsAfter(firm, lost.journal, 'transactions')).errors).toMatchObject(LOST);
    expect((await statementAfter(firm, lost.statement)).errors).toMatchObject(LOST);
    expect((await agingAfter(firm, lost.aging)).errors).toMatchObject(LOST);
  });

  test('go on from the cursors of before the backup', async () => {
    const next = { sequence: String(kept.log.length + 1) };
    expect((await eventsAfter(firm, kept.events)).data.events.nodes[0]).toMatchObject(next);
    expect((await subscribe(firm, { after: kept.events }).edges(1))[0].node).toMatchObject(next);
    expect((await eventsAfter(firm, kept.journal, 'transactions')).data.transactions.nodes).toEqual([]);
    expect((await statementAfter(firm, kept.statement)).data.account.statement.closing.amount).toBe('100.00');
    expect((await agingAfter(firm, kept.aging)).errors).toBeUndefined();
  });
});

test('a restored backup of format 1 keeps that format’s ids and cursors, and gives them to nothing new', async () => {
  const release = join(__dirname, '../releases/format-1');
  const { tenantId, apiKey } = JSON.parse(readFileSync(`${release}.json`, 'utf8'));
  const firm = new Firm((await serveCopy(`${release}.dump`, '--no-worker')).url, apiKey, tenantId);
  const plainId = (sequence: number) => `evt_103df274465_${sequence}`;
  const plainCursor = (sequence: number, list = 'Event') =>
    Buffer.from(`${list} ${tenantId} ${sequence}`).toString('base64url');

  const stored = await firm.list('events');
  const last = stored.length;
  expect(stored.map(({ id }) => id)).toEqual(stored.map((_, index) => plainId(index + 1)));
  expect(await firm.read('Event', plainId(last), 'id')).toEqual({ id: plainId(last) });
  const transactionCount = (await firm.list('transactions')).length;
  const { statement } = await cursorsOf(firm);

  await firm.invoice();
  const [added] = (await eventsAfter(firm, plainCursor(last))).data.events.nodes;
  expect(added.sequence).toBe(String(last + 1));
  expect(added.id).not.toBe(plainId(last + 1));
  expect(await firm.read('Event', plainId(last + 1), 'id')).toBeNull();
  expect((await eventsAfter(firm, plainCursor(last + 1))).errors).toMatchObject(LOST);
  expect(await subscribe(firm, { after: plainCursor(last + 1) }).failure).toMatchObject(LOST);
  expect((await subscribe(firm, { after: plainCursor(0) }).edges(1))[0].cursor).toBe(plainCursor(1));

  const journalAfter = (sequence: number) =>
    eventsAfter(firm, plainCursor(sequence, 'LedgerTransaction'), 'transactions');
  expect((await journalAfter(transactionCount)).errors).toBeUndefined();
  expect((await journalAfter(transactionCount + 1)).errors).toMatchObject(LOST);
  expect((await statementAfter(firm, statement)).errors).toBeUndefined();
});
