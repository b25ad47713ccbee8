import { isDeepStrictEqual } from 'node:util';
import { postTransaction } from '../../src/features/ledger/post-transaction';
import { erase, problemsOf } from '../erasure/support';
import { rowsRead, stopAutovacuum, writeAll } from '../planner/support';
import { type Firm, type Reply, usd } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { describeUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';

const world = useWorld();

beforeAll(() => stopAutovacuum(world));

const sale = (more: object = {}) => ({
  description: 'Cash sale',
  entries: [
    { direction: 'DEBIT', accountCode: 'cash', amount: usd('5') },
    { direction: 'CREDIT', accountCode: 'revenue', amount: usd('5') },
  ],
  ...more,
});

test('a transaction keeps its external id and metadata, in its answer, its replay, the list and its event', async () => {
  const firm = await world.newFirm();
  const references = { externalId: 'order-1', metadata: { order: 1, tags: ['a', null], buyer: { name: 'Ünï' } } };
  const first = await firm.mutate('postTransaction', sale(references), { key: 'one' });
  const replay = await firm.mutate('postTransaction', sale(references), { key: 'one' });
  await firm.mutate('reverseTransaction', { transactionId: first.transaction.id });
  await firm.mutate('postTransaction', sale({ externalId: null, metadata: null }));

  expect(first.transaction).toMatchObject(references);
  expect(replay).toEqual({ ...first, replayed: true });
  const none = { externalId: null, metadata: null };
  expect(await firm.list('transactions', 'externalId metadata')).toEqual([none, none, references]);
  const events = (await firm.list('events', 'type data')).filter(({ type }) => type.startsWith('transaction.'));
  expect(events.map(({ data: { externalId, metadata } }) => ({ externalId, metadata }))).toEqual([references, {}, {}]);
});

test('an external id is booked once, in one batch too, and a refused transaction does not take it', async () => {
  const firm = await world.newFirm();
  const inputs = [
    sale({ externalId: 'a', effectiveOn: '2999-01-01' }),
    sale({ externalId: 'a' }),
    sale({ externalId: 'a', effectiveOn: '2999-01-01' }),
    sale({ externalId: 'A' }),
  ];
  const { payloads, batches, codes } = await sendTogether(world, firm, 'postTransaction', inputs);
  expect(batches).toEqual([4]);
  expect(codes).toEqual(['FUTURE_DATE', 'OK', 'DUPLICATE_EXTERNAL_ID', 'OK']);

  const later = await firm.attempt('postTransaction', sale({ externalId: 'a' }));
  const refusal = { field: ['input', 'externalId'], conflictingId: payloads[1].transaction.id };
  expect([payloads[2], later]).toMatchObject([{ userErrors: [refusal] }, { userErrors: [refusal] }]);
  expect(await (await world.newFirm()).refusal('postTransaction', sale({ externalId: 'a' }))).toBeUndefined();
});

test.each([{ externalId: ' ' }, { externalId: 'x'.repeat(256) }, { metadata: [1] }, { metadata: { a: '\0' } }])(
  'bad references are refused (%#)',
  async (references) => {
    const { userErrors }: Reply = await (await world.newFirm()).attempt('postTransaction', sale(references));
    expect(userErrors).toMatchObject([{ code: 'INVALID_INPUT' }]);
    expect(userErrors[0].field[1]).toBe(Object.keys(references)[0]);
  },
);

test('of retries under new keys through two servers, one is booked and the others name it', async () => {
  const firm = await world.newFirm();
  const other = await world.startServer();
  const payloads = await Promise.all(
    [firm, firm.on(other)].flatMap((each) =>
      Array.from({ length: 5 }, () => each.attempt('postTransaction', sale({ externalId: 'a' }))),
    ),
  );
  await other.close();
  const booked = await firm.list('transactions');
  expect(booked).toHaveLength(1);
  expect(payloads.filter(({ transaction }) => transaction)).toHaveLength(1);
  expect(payloads.flatMap(({ userErrors }) => userErrors)).toMatchObject(
    Array(9).fill({ conflictingId: booked[0].id }),
  );
});

test('an erasure takes them from the event of an entry that names the customer, and leaves them in the ledger', async () => {
  const firm = await world.newFirm();
  const customer = await firm.customer({ name: 'Erasable Person' });
  const references = { externalId: 'a', metadata: { order: 1 } };
  await firm.mutate('postTransaction', sale({ description: 'From Erasable Person', ...references }));
  await erase(firm, customer.id);

  const { data } = (await firm.list('events', 'type data')).find(({ type }) => type === 'transaction.posted');
  expect([data.description, data.externalId, data.metadata]).toEqual([null, null, undefined]);
  expect(await firm.list('transactions', 'externalId metadata')).toEqual([references]);
  expect(await problemsOf(world.server, firm)).toEqual([]);
});

test.each([
  ["UPDATE transaction_external_ids SET external_id = 'b'", 'external_id is b, but should be a'],
  ['DELETE FROM transaction_external_ids', 'external_id is missing, but should be a'],
  ['DELETE FROM transaction_metadata_values', 'a value of its metadata is missing from the index'],
  [`UPDATE metadata SET value = '{}'`, 'the index has a value that its metadata lacks'],
])('verify notices %s', async (statement, message) => {
  const firm = await world.newFirm();
  await firm.mutate('postTransaction', sale({ externalId: 'a', metadata: { order: 1 } }));
  await world.tamper(`${statement} WHERE tenant_id = $1`, [firm.tenantId]);
  expect(await problemsOf(world.server, firm)).toMatchObject([{ check: 'transaction references', message }]);
});

const PAGE = `query ($filter: TransactionFilter, $currency: CurrencyCode, $since: Date, $orderBy: LedgerTransactionOrder,
  $first: Int, $after: String) {
  transactions(filter: $filter, currency: $currency, effectiveFrom: $since, orderBy: $orderBy,
    first: $first, after: $after) {
    totalCount nodes { sequence } pageInfo { hasNextPage endCursor }
  }
}`;

const WALLETS = ['wallet:a', 'wallet:b', 'wallet:c'];

async function firmWithWallets() {
  const firm = await world.newFirm();
  await firm.mutate('createAccount', { code: 'wallet', name: 'Wallets', type: 'LIABILITY' });
  for (const code of WALLETS) {
    await firm.mutate('createAccount', { code, name: code, type: 'LIABILITY', parentCode: 'wallet' });
  }
  return firm;
}

const pair = (debited: string, credited: string, currency = 'USD') => [
  { direction: 'DEBIT', accountCode: debited, amount: { amount: '1', currency } },
  { direction: 'CREDIT', accountCode: credited, amount: { amount: '1', currency } },
];

describe('the filter', () => {
  const LONG = 'x'.repeat(10_000);
  const VALUES = [1, '1', true, null, { a: 1, b: [2] }, LONG, 1.5];
  // Days are out of posting order, and some transactions have an account twice, or in two currencies.
  const inputs = Array.from({ length: 90 }, (_, n) => ({
    description: 'Transfer',
    externalId: `order-${n}`,
    effectiveOn: `2025-03-0${1 + ((n * n + (n >> 2)) % 5)}`,
    metadata: n % 10 === 9 ? undefined : { kind: n % 2 ? 'odd' : 'even', value: VALUES[n % 7] },
    entries: [
      ...pair(n % 4 ? WALLETS[n % 3]! : 'cash', n % 5 ? WALLETS[(n >> 1) % 3]! : 'revenue'),
      ...(n % 6 ? [] : pair('wallet:a', 'wallet:b', 'EUR')),
    ],
  }));
  let firm: Firm;

  beforeAll(async () => {
    firm = await firmWithWallets();
    await writeAll(world, firm, postTransaction, inputs);
    await writeAll(world, await firmWithWallets(), postTransaction, inputs.toReversed());
  });

  function matches({ externalId, effectiveOn, metadata, entries }: Reply, { filter, currency, since }: Reply) {
    const isOfAccount = ({ accountCode }: Reply) =>
      [accountCode, accountCode.split(':')[0]].includes(filter.accountCode);
    return (
      externalId === (filter.externalId ?? externalId) &&
      [filter.from ?? '', since ?? ''].every((day) => effectiveOn >= day) &&
      effectiveOn <= (filter.through ?? effectiveOn) &&
      Object.entries(filter.metadata ?? {}).every(([name, value]) => isDeepStrictEqual(metadata?.[name], value)) &&
      (!filter.accountCode || entries.some(isOfAccount)) &&
      (!currency || entries.some(({ amount }: Reply) => amount.currency === currency))
    );
  }

  const period = { from: '2025-03-02', through: '2025-03-04' };
  const some = [
    { filter: { externalId: 'order-12' } },
    { filter: { externalId: 'order-12', accountCode: 'cash', metadata: { kind: 'even' } }, currency: 'EUR' },
    { filter: { accountCode: 'wallet' } },
    { filter: { accountCode: 'wallet:a' } },
    { filter: { accountCode: 'wallet', ...period } },
    { filter: { accountCode: 'wallet:b', from: '2025-03-02' }, since: '2025-03-03' },
    { filter: { accountCode: 'cash' }, currency: 'EUR' },
    { filter: { accountCode: 'wallet', metadata: { value: 1 } } },
    { filter: { accountCode: 'revenue', metadata: { kind: 'odd' }, ...period } },
    { filter: { metadata: { kind: 'odd' } } },
    { filter: { metadata: { kind: 'even' }, ...period }, currency: 'EUR' },
    { filter: { metadata: { value: '1', kind: 'odd' } } },
    { filter: { metadata: { value: null } } },
    { filter: { metadata: { value: { b: [2], a: 1 } } } },
    { filter: { metadata: { value: LONG } } },
    { filter: { metadata: {}, externalId: null, ...period } },
    { filter: {}, currency: 'EUR' },
  ];

  test.each(some)('pages through its matches in every order (%#)', async (wanted) => {
    const posted = inputs.map((input, index) => ({ ...input, sequence: String(index + 1) }));
    const bySequence = posted.filter((input) => matches(input, wanted));
    const byDay = bySequence.toSorted((one, other) => one.effectiveOn.localeCompare(other.effectiveOn));
    expect(bySequence).not.toEqual([]);

    const first = Math.ceil(bySequence.length / 3);
    for (const [key, ascending] of Object.entries({ SEQUENCE: bySequence, EFFECTIVE_ON: byDay })) {
      for (const [direction, expected] of Object.entries({ ASC: ascending, DESC: ascending.toReversed() })) {
        const found = [];
        for (let page: Reply; !page || page.pageInfo.hasNextPage;) {
          const variables = { ...wanted, orderBy: { key, direction }, first, after: page?.pageInfo.endCursor };
          page = (await firm.query(PAGE, variables)).transactions;
          expect(page.totalCount).toBe(expected.length);
          found.push(...page.nodes);
        }
        expect(found).toEqual(expected.map(({ sequence }) => ({ sequence })));
      }
    }
  });

  test.each([
    { externalId: 'order-90' },
    { externalId: '' },
    { externalId: 'order-12', accountCode: 'revenue' },
    { accountCode: 'nowhere' },
    { metadata: { value: 'true' } },
    { metadata: { value: { a: 1 } } },
    { metadata: { a: 1 } },
    { metadata: { other: null } },
    { accountCode: 'cash', metadata: { kind: 'odd' } },
  ])('finds nothing for %j', async (filter) => {
    expect((await firm.query(PAGE, { filter })).transactions).toMatchObject({ totalCount: 0, nodes: [] });
  });

  test.each([
    ['text', 'metadata must be a JSON object.'],
    [Object.fromEntries(Array(21).fill(1).entries()), 'metadata must have at most 20 values.'],
    [{ a: '\0' }, 'a must not contain a NUL character or half a surrogate pair.'],
  ])('refuses metadata that it cannot look for (%#)', async (metadata, message) => {
    expect((await firm.request(PAGE, { filter: { metadata } })).errors).toMatchObject([{ message }]);
  });
});

// The coordinator does not count the rows that workers read.
describeUnlessOnCitus('among many transactions', () => {
  const COUNT = 1_500;
  let firm: Firm;

  // The older half are of one kind and of the wallets, and lie on five days.
  beforeAll(async () => {
    firm = await firmWithWallets();
    const inputs = Array.from({ length: 2 * COUNT }, (_, n) => ({
      description: 'Transfer',
      externalId: `order-${n}`,
      effectiveOn: n < COUNT ? `2025-03-0${1 + (n % 5)}` : '2025-04-01',
      metadata: { kind: n < COUNT ? 'old' : 'new', order: n },
      entries: n < COUNT ? pair('cash', WALLETS[n % 3]!) : pair('cash', 'revenue'),
    }));
    await writeAll(world, firm, postTransaction, inputs);
  });

  describe.each(['without', 'with'])('%s statistics', (statistics) => {
    beforeAll(async () => {
      if (statistics === 'with') await world.sql('ANALYZE');
    });

    test.each([
      { externalId: 'order-7' },
      { metadata: { order: 7 } },
      { metadata: { order: -1 } },
      { metadata: { kind: 'old' } },
      { metadata: { kind: 'old', order: 7 }, accountCode: 'cash' },
      { accountCode: 'wallet' },
      { accountCode: 'bad-debt' },
      { accountCode: 'cash', through: '2025-03-03' },
    ])('a page of %j reads little', async (filter) => {
      // The tenant's row is counted too, so that there is something to count.
      const query = PAGE.replace('totalCount', '').replace('transactions(', 'tenant { id } $&');
      for (const key of ['SEQUENCE', 'EFFECTIVE_ON']) {
        const read = () => firm.query(query, { filter, first: 5, orderBy: { key, direction: 'DESC' } });
        expect(await rowsRead(world.server, read)).toBeLessThan(COUNT / 2);
      }
    });
  });
});

test('texts that an array would have to escape are stored as they are, also when they share a batch', async () => {
  const firm = await world.newFirm();
  for (const texts of [
    ['NULL', 'null', '{a,"b"}', ' \\ ', 'é😀\u2028'],
    ['a\nb\t\u0001', '\\n', '\\u0041'],
  ]) {
    const inputs = texts.map((text) => sale({ description: text, externalId: text, metadata: { [text]: text } }));
    await writeAll(world, firm, postTransaction, inputs);
    const stored = await firm.list('transactions', 'description externalId metadata');
    expect(inputs.toReversed()).toMatchObject(stored.slice(0, texts.length));
  }
});
