import { createCustomer } from '../../src/features/customers/create-customer';
import { updateCustomer } from '../../src/features/customers/update-customer';
import { noteActorSpans } from '../../src/features/events/actor-spans';
import { verifyBooks } from '../../src/platform/verify/verify';
import { withNewKey } from '../access/keys';
import { rowsRead, stopAutovacuum, writeAll } from '../planner/support';
import type { Firm, Reply } from '../support/firm';
import { isDue, runOnce } from '../support/jobs';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;
let clerk: Firm & { keyId: string };
let customerId: string;
let log: Reply[];

// A clerk's few events lie among thousands of the scheduler's, in several stretches and after the last full one.
beforeAll(async () => {
  await stopAutovacuum(world);
  firm = await world.newFirm();
  clerk = await withNewKey(firm, { name: 'Clerk', role: 'WRITER' });
  customerId = (await clerk.customer()).id;
  for (const [round, count] of [997, 0, 2_300, 1_500, 1_300, 40].entries()) {
    await writeAll(world, firm, createCustomer, Array(count).fill({ name: 'Customer' }));
    await clerk.mutate('updateCustomer', { customerId, name: `Name ${round}` });
    if (round % 2 === 0) await clerk.draft({ customerId });
  }
  await writeAll(world, firm, updateCustomer, [{ customerId, name: 'Last name' }]);
  log = await world.sql(
    'SELECT sequence::text, type, actor, subject_id AS "subjectId" FROM events ORDER BY events.sequence',
  );
  await world.sql('ANALYZE');
});

type Filter = { actor?: string; subjectId?: string; types?: string[] };

async function readPage(asker: Firm, list: string, variables: object) {
  const { page } = await asker.query(
    `query ($actor: String, $subjectId: ID, $types: [String!], $first: Int, $after: String, $last: Int, $before: String) {
      page: ${list}(actor: $actor, subjectId: $subjectId, types: $types, first: $first, after: $after, last: $last, before: $before) {
        nodes { sequence } pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      }
    }`,
    variables,
  );
  return { ...page.pageInfo, sequences: page.nodes.map(({ sequence }: Reply) => sequence) as string[] };
}

async function expectMatches(filter: Filter, size = 2) {
  const { actor, subjectId, types } = filter;
  const expected = log
    .filter((event) => (actor ?? event.actor) === event.actor && (subjectId ?? event.subjectId) === event.subjectId)
    .filter(({ type }) => types?.includes(type) ?? true)
    .map(({ sequence }) => sequence);
  const [oldestFirst, fromTheEnd]: string[][] = [[], []];
  for (let page: Reply = { hasNextPage: true }; page.hasNextPage; oldestFirst!.push(...page.sequences))
    page = await readPage(firm, 'events', { ...filter, first: size, after: page.endCursor });
  for (let page: Reply = { hasNextPage: true }; page.hasNextPage; fromTheEnd!.push(...page.sequences))
    page = await readPage(firm, 'recentEvents', { ...filter, first: size, after: page.endCursor });
  const { events } = await firm.query(
    'query ($actor: String, $subjectId: ID, $types: [String!]) { events(actor: $actor, subjectId: $subjectId, types: $types) { totalCount } }',
    filter,
  );
  expect([oldestFirst, fromTheEnd!.reverse(), events.totalCount]).toEqual([expected, expected, expected.length]);
  return expected.length;
}

async function expectEveryFilter() {
  const actor = clerk.keyId;
  expect(await expectMatches({ actor })).toBe(10);
  expect(await expectMatches({ actor, types: ['invoice.created'] }, 1)).toBe(3);
  expect(await expectMatches({ subjectId: customerId })).toBe(8);
  expect(await expectMatches({ actor, subjectId: customerId, types: ['customer.updated'] })).toBe(6);
  expect(await expectMatches({ actor: 'scheduler', types: ['customer.updated'] })).toBe(1);
  expect(await expectMatches({ actor: 'scheduler' }, 250)).toBe(6_138);
  expect(await expectMatches({ actor: 'nobody' })).toBe(0);
  const { lastEventOfEachActor } = await firm.query('{ lastEventOfEachActor { type actorName } }');
  expect(lastEventOfEachActor).toEqual([
    { type: 'customer.updated', actorName: null },
    { type: 'customer.updated', actorName: 'Clerk' },
    { type: 'api_key.created', actorName: 'First admin key' },
  ]);
}

test('the filters give exactly their events, before, while and after a worker notes the spans', async () => {
  const { services } = world.server;
  await expectEveryFilter();
  expect(await runOnce(services, noteActorSpans, firm.tenantId)).toBe('now');
  await expectMatches({ actor: clerk.keyId });
  expect(await isDue(services, noteActorSpans, firm.tenantId)).toBe(true);
  await Promise.all([1, 2].map(() => runOnce(services, noteActorSpans, firm.tenantId)));
  expect(await isDue(services, noteActorSpans, firm.tenantId)).toBe(false);
  await expectEveryFilter();
});

// The coordinator does not count the rows that workers read.
testUnlessOnCitus('a page reads the spans that it needs and the end of the log, and not the rest', async () => {
  const read = (filter: Filter) =>
    rowsRead(world.server, () => readPage(firm, 'recentEvents', { ...filter, first: 25 }), 'events');
  // 149 events come after the last full stretch.
  expect(await read({ actor: 'nobody' })).toBeLessThan(200);
  expect(await read({ actor: 'scheduler' })).toBeLessThan(200);
  expect(await read({ actor: 'scheduler', types: ['invoice.paid'] })).toBeLessThan(200);
  expect(await read({ actor: clerk.keyId })).toBeLessThan(1_300);
  expect(await read({ subjectId: customerId })).toBeLessThan(50);
});

test("a customer's key cannot learn who acted, and sees no more of a record than before", async () => {
  const browser = await withNewKey(firm, { customerId });
  const { errors } = await browser.request(`{ events(actor: "${clerk.keyId}") { totalCount } }`);
  expect(errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
  const draftId = log.find(({ type }) => type === 'invoice.created').subjectId;
  expect((await readPage(browser, 'events', { subjectId: draftId })).sequences).toEqual([]);
});

test('`verify` notices a span that would hide events', async () => {
  const problems = async () => (await verifyBooks(world.server.services.database, firm.tenantId)).problems;
  expect(await problems()).toEqual([]);
  await world.sql('DELETE FROM actor_spans WHERE actor = $1 AND stretch = 0', [clerk.keyId]);
  expect(await problems()).toEqual([
    { check: 'audit log', record: clerk.keyId, message: 'the first event of its span is missing, but should be 2' },
  ]);
});
