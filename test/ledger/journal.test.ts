import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;

beforeEach(async () => {
  firm = await world.newFirm();
});

const entry = (direction: string, accountCode: string, amount: object) => ({ direction, accountCode, amount });
const sale = (amount: string, effectiveOn?: string) => ({
  description: 'Cash sale',
  effectiveOn,
  entries: [entry('DEBIT', 'cash', usd(amount)), entry('CREDIT', 'revenue', usd(amount))],
});

test.each([
  [usd('99.90'), usd('99.80'), 'revenue', 'UNBALANCED_TRANSACTION'],
  [usd('99.80'), usd('99.90'), 'revenue', 'UNBALANCED_TRANSACTION'],
  [usd('5'), { amount: '5', currency: 'EUR' }, 'revenue', 'UNBALANCED_TRANSACTION'],
  [usd('5'), usd('5'), 'customer-credit', 'CONTROL_ACCOUNT'],
  [usd('5'), usd('5'), 'nowhere', 'NOT_FOUND'],
])('a debit of %j and a credit of %j to %s is %s', async (debit, credit, account, code) => {
  const entries = [entry('DEBIT', 'cash', debit), entry('CREDIT', account, credit)];
  expect(await firm.refusal('postTransaction', { description: 'Wrong', entries })).toBe(code);
  expect(await firm.list('transactions')).toEqual([]);
});

test('balances follow effective dates, and entries run in posting order', async () => {
  await Promise.all([
    firm.mutate('postTransaction', sale('60', '2025-09-10')),
    firm.mutate('postTransaction', sale('40', '2025-09-10')),
  ]);
  await firm.mutate('postTransaction', sale('1000', '2025-10-02'));
  await firm.mutate('postTransaction', sale('50', '2025-09-20'));

  const cashOn = async (asOf: string) => (await firm.balances({ asOf })).cash;
  expect(await Promise.all(['2025-09-09', '2025-09-10', '2025-09-30', '2025-10-02'].map(cashOn))).toEqual([
    undefined,
    '100.00',
    '150.00',
    '1150.00',
  ]);
  const { account } = await firm.query(
    '{ account(code: "revenue") { entries(first: 3) { nodes { direction balanceAfterPosting { amount } } } } }',
  );
  expect(account.entries.nodes.map((node: Reply) => `${node.direction} ${node.balanceAfterPosting.amount}`)).toEqual([
    'CREDIT 1150.00',
    'CREDIT 1100.00',
    'CREDIT 100.00',
  ]);
});

test('an account keeps a balance for each currency, and sums may pass 64 bits', async () => {
  const yen = { amount: '999999999999999999', currency: 'JPY' };
  const entries = Array.from({ length: 10 }, () => [
    entry('DEBIT', 'cash', yen),
    entry('CREDIT', 'revenue', yen),
  ]).flat();
  await firm.mutate('postTransaction', { description: 'Large', entries: [...entries, ...sale('1').entries] });

  expect(await firm.balances()).toEqual({ cash: '1.00', revenue: '1.00' });
  const { trialBalance } = await firm.query(
    '{ trialBalance(currency: "JPY") { balanced totalDebits { amount } rows { account { code } debit { amount } credit { amount } } } }',
  );
  expect(trialBalance).toMatchObject({ balanced: true, totalDebits: { amount: '9999999999999999990' } });
  expect(trialBalance.rows).toContainEqual({
    account: { code: 'revenue' },
    debit: { amount: '0' },
    credit: { amount: '9999999999999999990' },
  });
});

test('a new account can be posted to, and its code is taken', async () => {
  const input = { code: 'bank:main', name: 'Main bank', type: 'ASSET' };
  const { account } = await firm.mutate('createAccount', input);
  await firm.mutate('settleInvoice', { invoiceId: (await firm.invoice()).id, accountCode: 'bank:main' });

  expect((await firm.balances())['bank:main']).toBe('100.00');
  expect((await firm.attempt('createAccount', input)).userErrors).toMatchObject([
    { code: 'DUPLICATE', conflictingId: account.id },
  ]);
  expect(await firm.refusal('createAccount', { ...input, code: 'Bank Two' })).toBe('INVALID_INPUT');
});

test('a manual entry is reversed once, and not before its own date', async () => {
  const { id: transactionId } = (await firm.mutate('postTransaction', sale('5', '2025-09-10'))).transaction;
  expect(await firm.refusal('reverseTransaction', { transactionId, effectiveOn: '2025-09-09' })).toBe('DATE_TOO_EARLY');

  const codes = await Promise.all([1, 2].map(() => firm.refusal('reverseTransaction', { transactionId })));
  expect(codes.sort()).toEqual(['ALREADY_REVERSED', undefined]);
  expect([await firm.balances(), (await firm.balances({ asOf: '2025-09-10' })).cash]).toEqual([{}, '5.00']);
});

test("an invoice's transaction cannot be reversed by hand", async () => {
  await firm.invoice();
  expect(await firm.refusal('reverseTransaction', { transactionId: (await firm.list('transactions'))[0].id })).toBe(
    'CONTROL_ACCOUNT',
  );
});

describe('a closed period', () => {
  test('refuses postings until it is reopened, with a reason that is logged', async () => {
    await firm.mutate('closePeriod', { through: '2025-09-30' });
    expect(await firm.refusal('postTransaction', sale('5', '2025-09-30'))).toBe('PERIOD_CLOSED');
    expect(await firm.refusal('sendInvoice', { invoiceId: (await firm.draft()).id, issuedOn: '2025-09-01' })).toBe(
      'PERIOD_CLOSED',
    );
    expect(await firm.refusal('closePeriod', { through: '2025-08-31' })).toBe('PERIOD_CLOSED');
    expect(await firm.refusal('reopenPeriod', { reason: ' ' })).toBe('INVALID_INPUT');

    const { tenant } = await firm.mutate('reopenPeriod', { from: '2025-09-01', reason: 'A late receipt' });
    expect(tenant.closedThrough).toBe('2025-08-31');
    expect((await firm.list('events', 'type data')).at(-1)).toMatchObject({
      type: 'period.reopened',
      data: { reason: 'A late receipt', wasClosedThrough: '2025-09-30' },
    });
    await firm.mutate('postTransaction', sale('5', '2025-09-30'));
  });

  test('never includes today, whatever the time zone becomes', async () => {
    firm = firm.on(await world.startServer({ clock: () => new Date('2025-10-01T02:00:00Z') }));
    expect(await firm.refusal('closePeriod', { through: '2025-10-01' })).toBe('FUTURE_DATE');
    await firm.mutate('closePeriod', { through: '2025-09-30' });
    expect(await firm.refusal('updateTenant', { timeZone: 'America/Los_Angeles' })).toBe('PERIOD_CLOSED');
  });

  test('takes no posting that commits after the close, in a race across servers', async () => {
    const elsewhere = firm.on(await world.startServer());
    const postings = Array.from({ length: 30 }, (_, index) =>
      (index % 2 ? firm : elsewhere).refusal('postTransaction', sale('1', '2025-09-15')),
    );
    await Promise.race(postings);
    await firm.mutate('closePeriod', { through: '2025-09-30' });

    const codes = await Promise.all(postings);
    const posted = codes.filter((code) => code !== 'PERIOD_CLOSED');
    expect(posted).toEqual(posted.map(() => undefined));
    expect((await firm.list('events', 'type')).map(({ type }) => type)).toEqual([
      ...posted.map(() => 'transaction.posted'),
      'period.closed',
    ]);
  });
});
