import { type Firm, type Reply, usd } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;

beforeEach(async () => {
  firm = await world.newFirm();
});

const sale = (more: object = {}) => ({
  description: 'Cash sale',
  entries: [
    { direction: 'DEBIT', accountCode: 'cash', amount: usd('5') },
    { direction: 'CREDIT', accountCode: 'revenue', amount: usd('5') },
  ],
  ...more,
});

test('a transaction keeps its external id and metadata, in its answer, its replay, the list and its event', async () => {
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
    const { userErrors }: Reply = await firm.attempt('postTransaction', sale(references));
    expect(userErrors).toMatchObject([{ code: 'INVALID_INPUT' }]);
    expect(userErrors[0].field[1]).toBe(Object.keys(references)[0]);
  },
);
