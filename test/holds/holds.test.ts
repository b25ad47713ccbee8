import { expireHolds } from '../../src/features/holds/expire-holds';
import { eventually } from '../support/eventually';
import type { Firm, Reply } from '../support/firm';
import { isDue, runOnce } from '../support/jobs';
import { sendTogether } from '../support/one-batch';
import { type TestServer, useWorld } from '../support/world';
import { entries, fundsOf, marketplace, place, problemsIn, transfer } from './wallets';

const START = new Date('2026-03-02T10:00:00Z');
const SOON = { expiresAt: '2026-03-02T11:00:00.000Z' };
const LATER = { expiresAt: '2026-03-02T12:00:00.000Z' };

const world = useWorld({ clock: () => START });
/** Its clock stands at the very moment `SOON`. */
let ahead: TestServer;

beforeAll(async () => {
  ahead = await world.startServer({ clock: () => new Date(SOON.expiresAt) });
});

async function listed(firm: Firm, filter: string) {
  const { holds } = await firm.query(`{ holds(${filter}) { totalCount nodes { id } } }`);
  expect(holds.totalCount).toBe(holds.nodes.length);
  return holds.nodes.map(({ id }: Reply) => id);
}

async function holdEvents(firm: Firm) {
  return (await firm.list('events', 'type data')).filter(({ type }) => type.startsWith('hold.'));
}

describe('placing', () => {
  test('sets aside what it would take, gives nothing yet, and posts nothing', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    const input = transfer('ann', 'bob', '30', { ...SOON, externalId: 'order-1', metadata: { order: 1 } });
    const select = `hold {
      status description placedAt expiresAt closedAt externalId metadata transaction { id }
      entries { accountCode account { name } direction amount { amount } }
    }`;
    expect((await firm.mutate('placeHold', input, { select })).hold).toEqual({
      status: 'OPEN',
      description: 'Order',
      placedAt: START.toISOString(),
      ...SOON,
      closedAt: null,
      externalId: 'order-1',
      metadata: { order: 1 },
      transaction: null,
      entries: [
        { accountCode: 'ann', account: { name: 'ann' }, direction: 'DEBIT', amount: { amount: '30.00' } },
        { accountCode: 'bob', account: { name: 'bob' }, direction: 'CREDIT', amount: { amount: '30.00' } },
      ],
    });

    expect(await fundsOf(firm, 'ann')).toEqual([100, 70]);
    expect(await fundsOf(firm, 'bob')).toEqual([0, 0]);
    expect(await fundsOf(firm, 'wallets')).toEqual([100, 70]);
    expect(await fundsOf(firm, 'ann', 'EUR')).toEqual([0, 0]);
    expect((await firm.query('{ account(code: "ann") { held { amount } } }')).account.held.amount).toBe('30.00');
    expect(await firm.list('transactions')).toHaveLength(1);
    expect(await firm.refusal('postTransaction', transfer('ann', 'bob', '70.01'))).toBe('INSUFFICIENT_FUNDS');
    expect(await firm.refusal('placeHold', transfer('ann', 'bob', '70.01'))).toBe('INSUFFICIENT_FUNDS');
    expect(await firm.refusal('placeHold', transfer('bob', 'ann', '0.01'))).toBe('INSUFFICIENT_FUNDS');
    expect(await firm.refusal('placeHold', input)).toBe('DUPLICATE_EXTERNAL_ID');
  });

  test('is checked as a transaction is', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    await firm.mutate('archiveAccount', { code: 'bob' });
    const second = ['input', 'entries', '1', 'accountCode'];
    for (const [input, code, field] of [
      [transfer('ann', 'nobody', '1'), 'NOT_FOUND', second],
      [transfer('ann', 'wallets', '1'), 'PARENT_ACCOUNT', second],
      [transfer('ann', 'bob', '1'), 'ACCOUNT_ARCHIVED', second],
      [transfer('ann', 'customer-credit', '1'), 'CONTROL_ACCOUNT', second],
      [transfer('ann', 'cash', '0.001'), 'INVALID_INPUT', ['input', 'entries', '0', 'amount', 'amount']],
      [transfer('ann', 'cash', '1', { expiresAt: START }), 'INVALID_INPUT', ['input', 'expiresAt']],
      [
        { description: 'Odd', entries: entries(['ann', 2], ['cash', -1]) },
        'UNBALANCED_TRANSACTION',
        ['input', 'entries'],
      ],
    ] as const) {
      expect((await firm.attempt('placeHold', input)).userErrors).toMatchObject([{ code, field }]);
    }
    expect(await firm.list('holds')).toEqual([]);
  });

  test('takes an expiry in any time zone, to the end of the calendar', async () => {
    const firm = await world.newFirm();
    const holdId = await place(firm, 'cash', 'revenue', '1', { expiresAt: '9999-12-31T23:59:59-05:00' });
    expect(await firm.read('Hold', holdId, 'status expiresAt')).toEqual({
      status: 'OPEN',
      expiresAt: '+010000-01-01T04:59:59.000Z',
    });
  });

  test('may leave less than nothing available in an account without a limit', async () => {
    const firm = await world.newFirm();
    await place(firm, 'bad-debt', 'cash', '5');
    expect(await fundsOf(firm, 'cash')).toEqual([0, -5]);
  });

  test('keeps its accounts from being archived or becoming parents, until it ends', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    await firm.mutate('createAccount', { code: 'escrow', name: 'Escrow', type: 'LIABILITY' });
    await firm.mutate('placeHold', {
      description: 'Split',
      entries: entries(['ann', 2], ['bob', -1], ['escrow', -1]),
      ...SOON,
    });
    const child = { code: 'escrow:1', name: 'One', type: 'LIABILITY', parentCode: 'escrow' };

    expect((await firm.attempt('archiveAccount', { code: 'bob' })).userErrors[0].message).toContain('has open holds');
    expect((await firm.attempt('createAccount', child)).userErrors[0].message).toContain('has open holds');
    await firm.on(ahead).mutate('archiveAccount', { code: 'bob' });
    await firm.on(ahead).mutate('createAccount', child);
  });
});

describe('capturing', () => {
  const select = 'hold { id status closedAt transaction { id description externalId metadata hold { id } } }';

  test('posts what was held, as a journal entry that can be reversed', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    const holdId = await place(firm, 'ann', 'bob', '100', { externalId: 'order-1', metadata: { order: 1 } });
    const { hold } = await firm.mutate('captureHold', { holdId, externalId: 'charge-1' }, { select });
    expect(hold).toMatchObject({
      status: 'CAPTURED',
      closedAt: START.toISOString(),
      transaction: { description: 'Order', externalId: 'charge-1', metadata: { order: 1 }, hold: { id: holdId } },
    });
    expect(await fundsOf(firm, 'ann')).toEqual([0, 0]);
    expect(await fundsOf(firm, 'bob')).toEqual([100, 100]);
    expect(await holdEvents(firm)).toMatchObject([
      { type: 'hold.placed', data: { id: holdId, status: 'OPEN', externalId: 'order-1', metadata: { order: 1 } } },
      { type: 'hold.captured', data: { id: holdId, status: 'CAPTURED', transactionId: hold.transaction.id } },
    ]);

    await firm.mutate('reverseTransaction', { transactionId: hold.transaction.id });
    expect(await fundsOf(firm, 'ann')).toEqual([100, 100]);
    expect(await problemsIn(world, firm)).toEqual([]);
  });

  test('with other entries may use its own hold and what is free, but no other hold', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    const [first, second] = [await place(firm, 'ann', 'bob', '50'), await place(firm, 'ann', 'bob', '30')];

    const tooMuch = await firm.attempt('captureHold', { holdId: first, entries: entries(['ann', 71], ['bob', -71]) });
    expect(tooMuch.userErrors).toMatchObject([
      { code: 'INSUFFICIENT_FUNDS', message: expect.stringContaining('70.00 USD available') },
    ]);
    expect(await firm.read('Hold', first, 'status')).toEqual({ status: 'OPEN' });

    await firm.mutate('captureHold', { holdId: first, entries: entries(['ann', 70], ['bob', -63], ['revenue', -7]) });
    await firm.mutate('captureHold', { holdId: second, entries: entries(['ann', 10], ['bob', -10]) });
    expect(await fundsOf(firm, 'ann')).toEqual([20, 20]);
    expect(await fundsOf(firm, 'wallets')).toEqual([93, 93]);
  });

  test('or releasing happens once, and whoever comes later hears what happened', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    const [captured, released] = [await place(firm, 'ann', 'bob', '10'), await place(firm, 'ann', 'bob', '20')];
    const { hold } = await firm.mutate('captureHold', { holdId: captured }, { select, key: 'capture' });
    await firm.mutate('releaseHold', { holdId: released });

    expect(await firm.mutate('captureHold', { holdId: captured }, { select, key: 'capture' })).toMatchObject({
      replayed: true,
      hold,
    });
    for (const mutation of ['captureHold', 'releaseHold']) {
      expect((await firm.attempt(mutation, { holdId: captured })).userErrors).toMatchObject([
        { code: 'HOLD_CLOSED', message: expect.stringContaining('was captured'), conflictingId: hold.transaction.id },
      ]);
      expect((await firm.attempt(mutation, { holdId: released })).userErrors).toMatchObject([
        { code: 'HOLD_CLOSED', message: expect.stringContaining('was released') },
      ]);
      expect(await firm.refusal(mutation, { holdId: 'hld_none' })).toBe('NOT_FOUND');
    }
    expect(await fundsOf(firm, 'ann')).toEqual([90, 90]);
  });
});

test('commands of one batch give what they would one after another', async () => {
  const firm = await marketplace(world, { ann: 100, bob: 0 });
  const placed = await sendTogether(world, firm, 'placeHold', [
    transfer('ann', 'bob', '60', { externalId: 'a' }),
    transfer('ann', 'bob', '41'),
    transfer('bob', 'ann', '1'),
    transfer('ann', 'bob', '1', { externalId: 'a' }),
    transfer('ann', 'bob', '30'),
    transfer('ann', 'bob', '10'),
  ]);
  expect(placed.codes).toEqual(['OK', 'INSUFFICIENT_FUNDS', 'INSUFFICIENT_FUNDS', 'DUPLICATE_EXTERNAL_ID', 'OK', 'OK']);
  const [sixty, thirty, ten] = placed.payloads.flatMap(({ hold }) => hold?.id ?? []);

  const captured = await sendTogether(world, firm, 'captureHold', [
    { holdId: ten, entries: entries(['bob', 60], ['cash', -60]) },
    { holdId: sixty },
    { holdId: sixty },
    { holdId: thirty, entries: entries(['ann', 31], ['cash', -31]) },
    { holdId: ten, entries: entries(['bob', 60], ['cash', -60]) },
    { holdId: thirty, entries: entries(['ann', 40], ['cash', -40]) },
  ]);
  expect(captured.codes).toEqual(['INSUFFICIENT_FUNDS', 'OK', 'HOLD_CLOSED', 'INSUFFICIENT_FUNDS', 'OK', 'OK']);
  expect([placed.batches, captured.batches]).toEqual([[6], [6]]);
  expect(await fundsOf(firm, 'wallets')).toEqual([0, 0]);
});

test('callers that race on two servers hold no more than there is, and end each hold once', async () => {
  const firm = await marketplace(world, { ann: 100, bob: 0 });
  const servers = [firm, firm.on(ahead)];
  const placed = await Promise.all(
    Array.from({ length: 24 }, (_, index) => servers[index % 2]!.attempt('placeHold', transfer('ann', 'bob', '10'))),
  );
  const ids = placed.flatMap(({ hold }) => hold?.id ?? []);
  expect(ids).toHaveLength(10);

  const endings = await Promise.all(
    ids.map(async (holdId) => {
      const tries = servers.flatMap((each) =>
        ['captureHold', 'releaseHold'].map((name) => each.attempt(name, { holdId })),
      );
      return (await Promise.all(tries)).map(({ hold, userErrors }) => hold?.status ?? userErrors[0].code);
    }),
  );
  for (const outcomes of endings) expect(outcomes.filter((outcome) => outcome === 'HOLD_CLOSED')).toHaveLength(3);
  const paid = 10 * endings.flat().filter((outcome) => outcome === 'CAPTURED').length;
  expect(await fundsOf(firm, 'ann')).toEqual([100 - paid, 100 - paid]);
  expect(await problemsIn(world, firm)).toEqual([]);
});

describe('expiry', () => {
  test('takes effect everywhere at its moment, with no worker', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    const [holdId, other] = [await place(firm, 'ann', 'bob', '60', SOON), await place(firm, 'ann', 'bob', '30', LATER)];
    const then = firm.on(ahead);

    expect(await then.read('Hold', holdId, 'status closedAt')).toEqual({ status: 'EXPIRED', closedAt: SOON.expiresAt });
    for (const account of ['', 'accountCode: "bob"']) {
      expect(await listed(then, `statuses: [OPEN] ${account}`)).toEqual([other]);
      expect(await listed(then, `statuses: [EXPIRED] ${account}`)).toEqual([holdId]);
    }
    expect(await fundsOf(then, 'ann')).toEqual([100, 70]);
    expect(await fundsOf(then, 'wallets')).toEqual([100, 70]);
    expect((await then.attempt('captureHold', { holdId })).userErrors).toMatchObject([
      { code: 'HOLD_CLOSED', message: `This hold expired at ${SOON.expiresAt}.` },
    ]);
    expect(await then.refusal('postTransaction', transfer('ann', 'bob', '70.01'))).toBe('INSUFFICIENT_FUNDS');
    await then.mutate('postTransaction', transfer('ann', 'bob', '70'));
  });

  test.each(['postTransaction', 'placeHold'])(
    'holds for a server whose clock is behind, once %s has used the funds',
    async (mutation) => {
      const firm = await marketplace(world, { ann: 100, bob: 0 });
      const [holdId, other] = [await place(firm, 'ann', 'bob', '50', SOON), await place(firm, 'ann', 'bob', '50')];
      await firm.on(ahead).mutate(mutation, transfer('ann', 'cash', '50'));

      expect((await fundsOf(firm, 'ann'))[1]).toBe(0);
      expect(await firm.refusal('captureHold', { holdId })).toBe('HOLD_CLOSED');
      await firm.mutate('captureHold', { holdId: other });
      expect(await problemsIn(world, firm)).toEqual([]);

      await runOnce(ahead.services, expireHolds, firm.tenantId);
      expect((await holdEvents(firm)).at(-1)).toMatchObject({ type: 'hold.expired', data: { id: holdId } });
    },
  );

  test('is announced once, however many workers run', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    const [holdId, released] = [await place(firm, 'ann', 'bob', '1', SOON), await place(firm, 'ann', 'bob', '2', SOON)];
    await place(firm, 'ann', 'bob', '4', LATER);
    await firm.mutate('releaseHold', { holdId: released });
    expect(await isDue(world.server.services, expireHolds, firm.tenantId)).toBe(false);
    expect(await isDue(ahead.services, expireHolds, firm.tenantId)).toBe(true);

    await Promise.all([1, 2, 3].map(() => runOnce(ahead.services, expireHolds, firm.tenantId)));
    expect(await runOnce(ahead.services, expireHolds, firm.tenantId)).toEqual(new Date(LATER.expiresAt));
    expect((await holdEvents(firm)).filter(({ type }) => type === 'hold.expired')).toMatchObject([
      { data: { id: holdId, status: 'EXPIRED', ...SOON } },
    ]);
    expect(await fundsOf(firm, 'ann')).toEqual([100, 96]);
    expect(await problemsIn(world, firm)).toEqual([]);
  });

  test('of more holds than one commit takes goes on until all are announced', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    const holds = Array.from({ length: 60 }, (_, index) => ({
      idempotencyKey: `${index}`,
      input: transfer('ann', 'bob', '1', SOON),
    }));
    await firm.query('mutation ($holds: [NewHold!]!) { placeHolds(holds: $holds) { replayed } }', { holds });
    while ((await runOnce(ahead.services, expireHolds, firm.tenantId)) === 'now');
    expect((await holdEvents(firm)).filter(({ type }) => type === 'hold.expired')).toHaveLength(60);
    expect(await fundsOf(firm, 'ann')).toEqual([100, 100]);
  });

  test('is found by a worker that starts after it', async () => {
    const firm = await marketplace(world, { ann: 100, bob: 0 });
    await place(firm, 'ann', 'bob', '1', SOON);
    const worker = await world.startServer({ clock: () => new Date(LATER.expiresAt), worker: [expireHolds] });
    await eventually(async () => expect((await holdEvents(firm)).at(-1).type).toBe('hold.expired'));
    await worker.close();
  });
});

test('holds are listed by status, account and external id, and exported', async () => {
  const firm = await marketplace(world, { ann: 100, bob: 0 });
  const twoCurrencies = entries(['cash', 1], ['bob', -1], ['cash', 2, 'EUR'], ['bob', -2, 'EUR']);
  const first = await place(firm, 'ann', 'cash', '5', { externalId: 'order-1', description: '=1+1' });
  const second = (await firm.mutate('placeHold', { description: 'Top-up', entries: twoCurrencies })).hold.id;
  const third = await place(firm, 'ann', 'bob', '7', SOON);
  await firm.mutate('releaseHold', { holdId: first });

  expect(await listed(firm, 'first: 9')).toEqual([third, second, first]);
  expect(await listed(firm, 'statuses: [RELEASED, CAPTURED]')).toEqual([first]);
  expect(await listed(firm, 'accountCode: "ann"')).toEqual([third, first]);
  expect(await listed(firm, 'accountCode: "bob", first: 2')).toEqual([third, second]);
  expect(await listed(firm, 'accountCode: "wallets", statuses: [OPEN]')).toEqual([third, second]);
  expect(await listed(firm, 'externalId: "order-1"')).toEqual([first]);
  expect(await listed(firm, 'externalId: "order-1", accountCode: "bob"')).toEqual([]);
  const { holds } = await firm.query('{ holds(accountCode: "wallets", first: 2) { pageInfo { endCursor } } }');
  const rest = await firm.query(
    `{ holds(accountCode: "wallets", after: "${holds.pageInfo.endCursor}") { nodes { id } } }`,
  );
  expect(rest.holds.nodes).toEqual([{ id: first }]);

  const file = await firm.on(ahead).fetch('/exports/holds.csv?accountCode=ann');
  const [placedAt, expiresAt] = [START.toISOString(), SOON.expiresAt];
  expect((await file.text()).trim().split(/\r?\n/)).toEqual([
    'hold_id,status,placed_at,expires_at,closed_at,description,line,account_code,currency,amount,transaction_id,external_id,metadata',
    `${first},RELEASED,${placedAt},,${placedAt},'=1+1,1,ann,USD,5.00,,order-1,`,
    `${first},RELEASED,${placedAt},,${placedAt},'=1+1,2,cash,USD,-5.00,,order-1,`,
    `${third},EXPIRED,${placedAt},${expiresAt},${expiresAt},Order,1,ann,USD,7.00,,,`,
    `${third},EXPIRED,${placedAt},${expiresAt},${expiresAt},Order,2,bob,USD,-7.00,,,`,
  ]);
});
