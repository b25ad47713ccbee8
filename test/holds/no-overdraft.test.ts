import { createCustomer } from '../../src/features/customers/create-customer';
import { post } from '../../src/features/ledger/post';
import { refundPayment } from '../../src/features/payments/refund-payment';
import { serverTask } from '../../src/platform/access/principal';
import type { Refusal } from '../../src/platform/values/refusal';
import type { Books } from '../../src/platform/writer/books';
import { type Firm, type Reply, usd } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { type TestServer, useWorld } from '../support/world';
import { entries, fundsOf, marketplace, place, problemsIn, transfer } from './wallets';

const world = useWorld();
const EXPIRY = { expiresAt: '2999-01-01T00:00:00Z' };
/** For it, holds with that expiry have lapsed. */
let later: TestServer;

beforeAll(async () => {
  later = await world.startServer({ clock: () => new Date(EXPIRY.expiresAt) });
});

const posting = (...lines: Parameters<typeof entries>) => ({ description: 'Legs', entries: entries(...lines) });

describe('a journal entry', () => {
  test('is refused with the account and what is available, and stays refused under its key', async () => {
    const firm = await marketplace(world, { ann: 30, bob: 0 });
    const input = posting(['bob', -50], ['ann', 50]);
    const { userErrors } = await firm.attempt('postTransaction', input, { key: 'order' });
    expect(userErrors).toEqual([
      {
        code: 'INSUFFICIENT_FUNDS',
        message: 'ann allows no overdraft. It has 30.00 USD available, and this would take 50.00 USD.',
        field: ['input', 'entries', '1', 'accountCode'],
        conflictingId: null,
      },
    ]);

    await firm.mutate('postTransaction', transfer('cash', 'ann', '20'));
    expect(await firm.attempt('postTransaction', input, { key: 'order' })).toMatchObject({
      replayed: true,
      userErrors,
    });
    await firm.mutate('postTransaction', input);
    expect(await fundsOf(firm, 'ann')).toEqual([0, 0]);
  });

  test('is judged whole, by its net effect on each account and currency', async () => {
    const firm = await marketplace(world, { ann: 30, bob: 0 });
    const refusal = (...lines: Parameters<typeof entries>) => firm.refusal('postTransaction', posting(...lines));

    expect(await refusal(['ann', 20], ['ann', 11], ['bob', -31])).toBe('INSUFFICIENT_FUNDS');
    expect(await refusal(['ann', 10], ['bob', 1], ['cash', -11])).toBe('INSUFFICIENT_FUNDS');
    expect(await refusal(['ann', 1, 'EUR'], ['cash', -1, 'EUR'])).toBe('INSUFFICIENT_FUNDS');
    expect(await fundsOf(firm, 'wallets')).toEqual([30, 30]);

    expect(await refusal(['bob', 25], ['cash', -25], ['ann', 30], ['bob', -30])).toBeUndefined();
    expect(await fundsOf(firm, 'bob')).toEqual([5, 5]);
    expect(await problemsIn(world, firm)).toEqual([]);
  });

  test('is bound when it is reversed', async () => {
    const firm = await marketplace(world, { ann: 0 });
    const topUps = [];
    for (const amount of ['10', '20'])
      topUps.push(await firm.mutate('postTransaction', transfer('cash', 'ann', amount)));
    await firm.mutate('postTransaction', transfer('ann', 'cash', '5'));

    const inputs = topUps.map(({ transaction }) => ({ transactionId: transaction.id }));
    const { payloads, batches } = await sendTogether(world, firm, 'reverseTransaction', inputs);
    expect(batches).toEqual([2]);
    expect(payloads.map(({ userErrors }) => userErrors)).toMatchObject([
      [],
      [
        {
          code: 'INSUFFICIENT_FUNDS',
          message: expect.stringContaining('15.00 USD'),
          field: ['input', 'transactionId'],
        },
      ],
    ]);
  });

  test('sees what the earlier ones of its batch took and gave, and costs them nothing by its refusal', async () => {
    const firm = await marketplace(world, { ann: 30, bob: 0 });
    const { codes, batches } = await sendTogether(world, firm, 'postTransaction', [
      transfer('bob', 'ann', '1'),
      transfer('ann', 'bob', '20'),
      transfer('ann', 'bob', '20'),
      transfer('bob', 'ann', '10'),
      transfer('ann', 'cash', '20'),
    ]);
    expect(codes).toEqual(['INSUFFICIENT_FUNDS', 'OK', 'INSUFFICIENT_FUNDS', 'OK', 'OK']);
    expect(batches).toEqual([5]);
  });
});

/** A firm that was paid 100 into a limited bank account, and has spent 40 of it. */
async function paidFirm() {
  const firm = await world.newFirm();
  await firm.mutate('createAccount', { code: 'bank', name: 'Bank', type: 'ASSET', noOverdraft: true });
  const input = { customerId: (await firm.customer()).id, amount: usd('100'), externalId: 'wire', accountCode: 'bank' };
  const paymentId = (await firm.mutate('recordPayment', input)).payment.id;
  await firm.mutate('postTransaction', transfer('bad-debt', 'bank', '40'));
  let count = 0;
  const refund = (amount: string): Reply => ({ paymentId, amount: usd(amount), externalId: `refund-${++count}` });
  return { firm, refund };
}

describe('what only PostgreSQL checks', () => {
  test('is refused in the same words, and stays refused under its key', async () => {
    const { firm, refund } = await paidFirm();
    const input = refund('61');
    const { userErrors } = await firm.attempt('refundPayment', input, { key: 'refund' });
    expect(userErrors).toMatchObject([
      {
        code: 'INSUFFICIENT_FUNDS',
        message: 'bank allows no overdraft. It has 60.00 USD available, and this would take 61.00 USD.',
      },
    ]);

    await firm.mutate('postTransaction', transfer('bank', 'revenue', '1'));
    expect(await firm.attempt('refundPayment', input, { key: 'refund' })).toMatchObject({ replayed: true, userErrors });
    await firm.mutate('refundPayment', input);
    expect(await problemsIn(world, firm)).toEqual([]);
  });

  test('leaves the rest of its batch as they would be one after another', async () => {
    const { firm, refund } = await paidFirm();
    const { codes } = await sendTogether(world, firm, 'refundPayment', ['30', '31', '20', '11', '10'].map(refund));
    expect(codes).toEqual(['OK', 'INSUFFICIENT_FUNDS', 'OK', 'INSUFFICIENT_FUNDS', 'OK']);
    expect(await fundsOf(firm, 'bank')).toEqual([0, 0]);
  });

  test('leaves other tenants alone, who may share its commit', async () => {
    const firms = await Promise.all([1, 2, 3].map(paidFirm));
    const outcomes = await Promise.all(
      firms.map(({ firm, refund }, index) =>
        world.server.services.writer.submit(
          serverTask(firm.tenantId, 'test'),
          refundPayment,
          refund(index === 1 ? '61' : '60'),
        ),
      ),
    );
    expect(outcomes.map(({ userErrors }) => userErrors[0]?.code)).toEqual([undefined, 'INSUFFICIENT_FUNDS', undefined]);
  });

  test('counts holds until they lapse', async () => {
    const { firm, refund } = await paidFirm();
    const holdId = await place(firm, 'bad-debt', 'bank', '30', EXPIRY);
    await place(firm, 'bad-debt', 'bank', '20');
    const messageOn = async (server: Firm, amount: string) =>
      (await server.attempt('refundPayment', refund(amount))).userErrors[0]?.message;

    expect(await messageOn(firm, '11')).toContain('10.00 USD available');
    expect(await messageOn(firm.on(later), '41')).toContain('40.00 USD available');
    expect(await firm.read('Hold', holdId, 'status')).toEqual({ status: 'OPEN' });
    expect(await messageOn(firm.on(later), '40')).toBeUndefined();
    expect(await firm.read('Hold', holdId, 'status')).toEqual({ status: 'EXPIRED' });
  });

  test('binds a credit note on limited revenue', async () => {
    const firm = await world.newFirm();
    await firm.mutate('createAccount', { code: 'sales', name: 'Sales', type: 'REVENUE', noOverdraft: true });
    const invoice = await firm.invoice({ lines: [{ description: 'Work', unitPrice: '100', accountCode: 'sales' }] });
    await firm.mutate('postTransaction', transfer('sales', 'revenue', '0.01'));
    expect(await firm.refusal('issueCreditNote', { invoiceId: invoice.id })).toBe('INSUFFICIENT_FUNDS');
    expect(await firm.list('creditNotes')).toEqual([]);
  });

  function takeFromBank(books: Books, cents: bigint) {
    const line = (accountCode: string, amount: bigint): Reply => ({ accountCode, currency: 'USD', amount });
    const lines = [line('bad-debt', cents), line('bank', -cents)];
    post(books, { key: `TEST_${cents}`, description: 'Taken', effectiveOn: books.today, lines });
  }

  function commit(firm: Firm, operation: Reply): Promise<Reply> {
    const input = { accountCode: 'bank' };
    return world.server.services.writer.submit(
      serverTask(firm.tenantId, 'test'),
      { name: 'test', returns: {}, ...operation },
      input,
    );
  }

  test("counts an operation's transactions together in its refusal", async () => {
    const { firm } = await paidFirm();
    const decide = (books: Books) => {
      for (const cents of [5000n, 2000n, 1000n]) takeFromBank(books, cents);
      return {};
    };
    expect((await commit(firm, { decide })).userErrors).toMatchObject([
      { message: 'bank allows no overdraft. It has 60.00 USD available, and this would take 80.00 USD.' },
    ]);
  });

  test('undoes only its own step, for an operation that goes on', async () => {
    const { firm, refund } = await paidFirm();
    const codeOf = (step: Promise<unknown>) =>
      step.then(
        () => 'OK',
        ({ userErrors }: Refusal) => userErrors[0]?.code,
      );
    const decide = async (books: Books) => ({
      codes: [
        await codeOf(books.run(refundPayment, refund('50'))),
        await codeOf(books.run(refundPayment, refund('11'))),
        await codeOf(books.attempt(() => takeFromBank(books, 1001n))),
        await codeOf(books.run(refundPayment, refund('10'))),
      ],
    });
    expect((await commit(firm, { decide })).result.codes).toEqual([
      'OK',
      'INSUFFICIENT_FUNDS',
      'INSUFFICIENT_FUNDS',
      'OK',
    ]);
    expect(await fundsOf(firm, 'bank')).toEqual([0, 0]);
    expect(await problemsIn(world, firm)).toEqual([]);
  });

  test.each([
    ['an operation with steps', {}],
    ['a prepared operation', { prepare: () => Promise.resolve() }],
  ])('refuses all of %s, and is not taken for the fault of a later step', async (_, kind) => {
    const { firm } = await paidFirm();
    const decide = async (books: Books) => {
      await books.run(createCustomer, { name: 'Before' });
      takeFromBank(books, 6001n);
      return books
        .run(createCustomer, { name: 'After' })
        .catch((error: Refusal) => (error.userErrors ? {} : Promise.reject(error)));
    };
    expect((await commit(firm, { ...kind, decide })).userErrors).toMatchObject([
      { code: 'INSUFFICIENT_FUNDS', field: ['input', 'accountCode'] },
    ]);
    expect(await firm.list('customers')).toHaveLength(1);
  });
});

test('transfers, holds and refunds that race on two servers take exactly what there is', async () => {
  const { firm, refund } = await paidFirm();
  const servers = [firm, firm.on(await world.startServer())];
  const codes = await Promise.all(
    Array.from({ length: 10 }, (_, index) => servers[index % 2]!).flatMap((server) => [
      server.refusal('postTransaction', transfer('bad-debt', 'bank', '5')),
      server.refusal('placeHold', transfer('bad-debt', 'bank', '5')),
      server.refusal('refundPayment', refund('5')),
    ]),
  );
  expect(codes.toSorted()).toEqual([...Array(18).fill('INSUFFICIENT_FUNDS'), ...Array(12).fill(undefined)]);
  expect((await fundsOf(firm, 'bank'))[1]).toBe(0);
  expect(await problemsIn(world, firm)).toEqual([]);
});

/** Ann has 90, of which 50 are held. Another hold of hers was captured, and a third released. */
async function withEveryHold() {
  const firm = await marketplace(world, { ann: 100, bob: 0 });
  const [open, captured, released] = [
    await place(firm, 'ann', 'bob', '50'),
    await place(firm, 'ann', 'bob', '10'),
    await place(firm, 'ann', 'bob', '5'),
  ];
  await firm.mutate('captureHold', { holdId: captured });
  await firm.mutate('releaseHold', { holdId: released });
  const names: Record<string, string> = { tenant: firm.tenantId, open, captured, released };
  return {
    firm,
    fill: (sql: string) => sql.replaceAll(/:(tenant|open|captured|released)\b/g, (_, name) => `'${names[name]}'`),
  };
}

describe('plain SQL', () => {
  let books: Awaited<ReturnType<typeof withEveryHold>>;
  beforeAll(async () => {
    books = await withEveryHold();
  });

  function run(statements: string[]) {
    return world.server.services.database.run('background', books.firm.tenantId, async (transaction) => {
      for (const sql of statements) await transaction.query(books.fill(sql));
      await transaction.checkConstraints();
      throw new Error('accepted');
    });
  }

  const take = (cents: number) => [
    `INSERT INTO ledger_transactions (tenant_id, sequence, id, idempotency_key, description, effective_on, recorded_at, entry_count, hash)
     VALUES (:tenant, 3, 'txn_x', 'x', 'x', '2026-01-01', now(), 2, '')`,
    `INSERT INTO ledger_entries (tenant_id, transaction_sequence, line, account_code, parent_code, currency, amount, effective_on, running_total, parent_running_total, stretch)
     VALUES (:tenant, 3, 1, 'ann', 'wallets', 'USD', ${cents}, '2026-01-01', ${cents - 9000}, ${cents - 10000}, 0),
       (:tenant, 3, 2, 'cash', NULL, 'USD', ${-cents}, '2026-01-01', ${10000 - cents}, NULL, 0)`,
  ];
  const hold = (cents: number) => [
    "INSERT INTO holds (tenant_id, id, status, description, entries, placed_at) VALUES (:tenant, 'hld_x', 'OPEN', 'x', '[]', now())",
    `INSERT INTO hold_shares (tenant_id, hold_id, account_code, currency, amount, status, is_first_of_account)
     VALUES (:tenant, 'hld_x', 'ann', 'USD', ${cents}, 'OPEN', true)`,
  ];
  const change = (name: string, values: string) => [
    `UPDATE holds SET ${values} WHERE tenant_id = :tenant AND id = :${name}`,
  ];

  test.each([
    ['taking what is available', take(4000), 'accepted'],
    ['taking a cent more', take(4001), 'cannot be overdrawn'],
    ['holding what is available', hold(4000), 'accepted'],
    ['holding a cent more', hold(4001), 'cannot be overdrawn'],
    ['reopening a hold', change('released', "status = 'OPEN', closed_at = NULL"), 'rewrite the books'],
    [
      'releasing a captured hold',
      change('captured', "status = 'RELEASED', transaction_id = NULL"),
      'rewrite the books',
    ],
    [
      'capturing with no transaction',
      change('open', "status = 'CAPTURED', closed_at = now()"),
      'captured_by_a_transaction',
    ],
    ['expiring a hold that has no expiry', change('open', "status = 'EXPIRED'"), 'closed_in_time'],
    ["changing a hold's entries", change('open', "entries = '[]'"), 'rewrite the books'],
    ['deleting a hold', ['DELETE FROM holds WHERE tenant_id = :tenant'], 'rewrite the books'],
    ['lowering a share', ['UPDATE hold_shares SET amount = 0 WHERE tenant_id = :tenant'], 'rewrite the books'],
    ['lowering a total', ['UPDATE held_totals SET amount = 0 WHERE tenant_id = :tenant'], 'rewrite the books'],
  ])('%s', async (_, statements, outcome) => {
    await expect(run(statements)).rejects.toThrow(outcome);
  });
});

test.each([
  [
    'a total that is too low',
    "held_totals SET amount = 1 WHERE account_code = 'ann'",
    'held totals',
    'amount is 1, but should be 5000',
  ],
  [
    'a share that is too low',
    "hold_shares SET amount = 1 WHERE hold_id = :open AND account_code = 'wallets'",
    'holds',
    'amount is 1, but should be 5000',
  ],
  [
    'a hold that was reopened',
    "holds SET status = 'OPEN', closed_at = NULL WHERE id = :released",
    'holds',
    'status is RELEASED, but should be OPEN',
  ],
  [
    'a capture with no transaction',
    "holds SET transaction_id = 'txn_none' WHERE id = :captured",
    'holds',
    'transaction_id is txn_none',
  ],
  [
    'a capture at another time than its transaction',
    "holds SET closed_at = '2020-01-01' WHERE id = :captured",
    'holds',
    'closed_at is 2020',
  ],
  [
    'holds that the balance does not cover',
    "held_totals SET amount = 9001 WHERE account_code = 'ann'",
    'no overdraft',
    'holds take 9001, but its balance is 9000',
  ],
])('verify finds %s', async (_, change, check, message) => {
  const { firm, fill } = await withEveryHold();
  await world.tamper(fill(`UPDATE ${change} AND tenant_id = :tenant`));
  expect(await problemsIn(world, firm)).toContainEqual(
    expect.objectContaining({ check, message: expect.stringContaining(message) }),
  );
});

test('verify finds a limited account that was once below zero', async () => {
  const firm = await world.newFirm();
  await firm.mutate('postTransaction', transfer('bad-debt', 'cash', '5'));
  await firm.mutate('postTransaction', transfer('cash', 'revenue', '9'));
  await world.tamper("UPDATE accounts SET no_overdraft = true WHERE tenant_id = $1 AND code = 'cash'", [firm.tenantId]);
  expect(await problemsIn(world, firm)).toContainEqual({
    check: 'no overdraft',
    record: 'cash in USD (transaction 1)',
    message: 'its balance is -500, but may not be below zero',
  });
});
