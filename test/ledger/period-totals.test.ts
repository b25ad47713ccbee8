import type { QueryRunner } from 'typeorm';
import { PeriodTotals1798000000021 } from '../../migrations/1798000000021-PeriodTotals';
import { createAccount } from '../../src/features/ledger/create-account';
import { ENTRIES_PER_RUN, sumEntries } from '../../src/features/ledger/period-totals';
import { postTransaction } from '../../src/features/ledger/post-transaction';
import { migrate } from '../../src/platform/database/migrate';
import { verifyBooks } from '../../src/platform/verify/verify';
import { Random } from '../faults/random';
import { writeAll } from '../planner/support';
import { eventually } from '../support/eventually';
import type { Firm, Reply } from '../support/firm';
import { runOnce } from '../support/jobs';
import { useWorld } from '../support/world';

const world = useWorld();

const TYPES = { a: 'ASSET', l: 'LIABILITY', q: 'EQUITY', r: 'REVENUE', x: 'EXPENSE' };
const CODES = Object.keys(TYPES);
const CREDITS_RAISE = ['l', 'q', 'r'];
/** Where months and years meet, and 2024's leap day. */
const EDGES = ['2022-12-31', '2023-01-01', '2023-01-31', '2023-02-01', '2023-02-28', '2024-02-29', '2024-12-31'];

interface Transfer {
  debited: string;
  credited: string;
  amount: bigint;
  /** One without decimals. */
  currency: string;
  day: string;
  times?: number;
}

const sum = ({ tenantId }: Firm) => runOnce(world.server.services, sumEntries, tenantId);
const problemsOf = async ({ tenantId }: Firm) => (await verifyBooks(world.server.services.database, tenantId)).problems;
const dueFor = async (firm: Firm) =>
  (await sumEntries.findDue(world.server.services)).find(({ tenantId }) => tenantId === firm.tenantId)?.when;

async function firmWithAccounts() {
  const firm = await world.newFirm({ currency: 'JPY' });
  const accounts = Object.entries(TYPES).map(([code, type]) => ({ code, name: code, type }));
  await writeAll(world, firm, createAccount, accounts);
  return firm;
}

function post(firm: Firm, transfers: Transfer[]) {
  const inputs = transfers.map(({ debited, credited, amount, currency, day, times = 1 }) => {
    const pair = [
      { accountCode: debited, direction: 'DEBIT', amount: { amount: String(amount), currency } },
      { accountCode: credited, direction: 'CREDIT', amount: { amount: String(amount), currency } },
    ];
    return { description: 'Transfer', effectiveOn: day, entries: Array(times).fill(pair).flat() };
  });
  return writeAll(world, firm, postTransaction, inputs);
}

function randomDay(random: Random) {
  if (random.oneIn(3)) return random.pick(EDGES);
  return new Date(Date.UTC(2022, 0, random.between(1, 3 * 365))).toISOString().slice(0, 10);
}

function randomTransfers(random: Random, count: number): Transfer[] {
  return Array.from({ length: count }, () => ({
    debited: random.pick(CODES),
    credited: random.pick(CODES),
    // Ten of the large ones outgrow 64 bits.
    amount: random.oneIn(2) ? 10n ** 18n - 1n : BigInt(random.between(1, 9_999)),
    currency: random.pick(['JPY', 'KRW']),
    day: randomDay(random),
  }));
}

/** By code, on the account's normal side. */
function addUp(transfers: Transfer[], isCounted: (transfer: Transfer) => boolean, codes = CODES) {
  const totalOf = (code: string) => {
    let total = 0n;
    for (const { debited, credited, amount } of transfers.filter(isCounted)) {
      if (debited === code) total += amount;
      if (credited === code) total -= amount;
    }
    return String(CREDITS_RAISE.includes(code) ? -total : total);
  };
  return Object.fromEntries(codes.map((code) => [code, totalOf(code)]));
}

const ROWS = '{ rows { account { code } amount { amount } } }';
const REPORTS = `query ($currency: CurrencyCode, $from: Date!, $day: Date!) {
  trialBalance(currency: $currency, asOf: $day) { rows { account { code } debit { amount } credit { amount } } }
  balanceSheet(currency: $currency, asOf: $day) { assets ${ROWS} liabilities ${ROWS} equity ${ROWS} }
  incomeStatement(currency: $currency, from: $from, through: $day) { revenue ${ROWS} expenses ${ROWS} }
  account(code: "l") {
    balance(currency: $currency, asOf: $day) { amount }
    statement(currency: $currency, from: $from, through: $day, first: 1) { opening { amount } }
  }
}`;

async function expectReports(firm: Firm, all: Transfer[], currency: string, days: string[]) {
  const [from = '', day = ''] = days.toSorted();
  const transfers = all.filter((transfer) => transfer.currency === currency);
  const { trialBalance, balanceSheet, incomeStatement, account } = await firm.query(REPORTS, { currency, from, day });
  const byCode = (sections: Reply, amountOf = (row: Reply): string => row.amount.amount) =>
    Object.fromEntries(
      Object.values<Reply>(sections)
        .flatMap(({ rows }) => rows)
        .filter((row) => CODES.includes(row.account.code))
        .map((row) => [row.account.code, amountOf(row)]),
    );
  const onNormalSide = ({ account: { code }, debit, credit }: Reply) =>
    String((BigInt(debit.amount) - BigInt(credit.amount)) * (CREDITS_RAISE.includes(code) ? -1n : 1n));

  const closing = addUp(transfers, (each) => each.day <= day);
  expect(byCode([trialBalance], onNormalSide)).toEqual(closing);
  expect(byCode(balanceSheet)).toEqual({ a: closing.a, l: closing.l, q: closing.q });
  expect(byCode(incomeStatement)).toEqual(addUp(transfers, (each) => each.day >= from && each.day <= day, ['r', 'x']));
  expect(account.balance.amount).toBe(closing.l);
  expect(account.statement.opening.amount).toBe(addUp(transfers, (each) => each.day < from).l);
}

test.each(['1', '2'])('reports match the transfers whether or not they are summed yet (seed %s)', async (seed) => {
  const random = new Random(seed);
  const firm = await firmWithAccounts();
  const transfers: Transfer[] = [];
  const check = async () => {
    for (const day of [...EDGES, '1900-01-01', '9999-12-31']) {
      await expectReports(firm, transfers, random.pick(['JPY', 'KRW']), [day, randomDay(random)]);
    }
  };
  for (const count of [150, 150, 3]) {
    const added = randomTransfers(random, count);
    await post(firm, added);
    transfers.push(...added);
    await check();
    await sum(firm);
  }
  await check();
  expect(await problemsOf(firm)).toEqual([]);
});

test('workers that run beside each other and beside the writer add each entry once', async () => {
  const random = new Random('race');
  const firm = await firmWithAccounts();
  const transfers = randomTransfers(random, 40);
  let isPosting = true;
  const work = async () => {
    do await sum(firm);
    while (isPosting);
  };
  const working = Promise.all([work(), work(), work()]);
  for (const transfer of transfers) await post(firm, [transfer]);
  isPosting = false;
  await working;
  await expectReports(firm, transfers, 'JPY', ['2023-02-01', '2025-01-01']);
  expect(await problemsOf(firm)).toEqual([]);
});

const SALE = { debited: 'a', credited: 'r', amount: 7n, currency: 'JPY', day: '2023-03-15' };

test('currencies are listed before and after their entries are summed', async () => {
  const firm = await firmWithAccounts();
  const currencies = async () => (await firm.query('{ currencies }')).currencies;
  await post(firm, [{ ...SALE, currency: 'VND' }]);
  await sum(firm);
  await post(firm, [SALE, { ...SALE, currency: 'CLP' }]);
  expect(await currencies()).toEqual(['JPY', 'CLP', 'VND']);
  await sum(firm);
  expect(await currencies()).toEqual(['JPY', 'CLP', 'VND']);
});

test('a few entries wait for their run, and many do not', async () => {
  const firm = await firmWithAccounts();
  expect(await dueFor(firm)).toBeUndefined();
  await post(firm, [SALE]);
  expect(await dueFor(firm)).toEqual(expect.any(Date));
  await sum(firm);
  expect(await dueFor(firm)).toBeUndefined();

  await post(firm, Array(50).fill({ ...SALE, times: 50 }));
  expect(await dueFor(firm)).toBe('now');
  const worker = await world.startServer({ worker: [sumEntries] });
  await eventually(async () => expect(await dueFor(firm)).toBeUndefined());
  await worker.close();
});

test('several runs leave no entry out, although their limit falls inside a transaction', async () => {
  const firm = await firmWithAccounts();
  await world.tamper(
    `INSERT INTO ledger_entries
     SELECT 1 + n / 3, 1, 1 + n % 3, date '2020-01-01' + n / 3 % 1000, $1, 'a', 'JPY', 0, 0
     FROM generate_series(0, $2 - 1) AS n`,
    [firm.tenantId, ENTRIES_PER_RUN + 1_000],
  );
  expect([await sum(firm), await sum(firm)]).toEqual(['now', undefined]);
  expect(await firm.balances({ asOf: '2030-01-01' })).toEqual({ a: String(ENTRIES_PER_RUN + 1_000) });
});

test('the migration adds up the entries that it finds', async () => {
  const firm = await firmWithAccounts();
  const transfers = randomTransfers(new Random('upgrade'), 100);
  await post(firm, transfers);
  await new PeriodTotals1798000000021().down({ query: (sql: string) => world.sql(sql) } as QueryRunner);
  await world.sql("DELETE FROM migrations WHERE name = 'PeriodTotals1798000000021'");
  await migrate(world.databaseUrl);

  expect(await dueFor(firm)).toBeUndefined();
  for (const day of EDGES) await expectReports(firm, transfers, 'KRW', [day, '2023-06-15']);
  expect(await problemsOf(firm)).toEqual([]);
});

describe('verify', () => {
  const TOTALS = "period_totals SET totals[20] = 8 WHERE account_code = 'a' AND span = 'month' AND";
  const MARCH = 'a in JPY (the month from 2023-03-01, part';

  test.each([
    [`UPDATE ${TOTALS}`, `${MARCH} 20)`, 'total is 1, but should be 0'],
    [`UPDATE ${TOTALS.replace('8', 'NULL')}`, `${MARCH} 20)`, 'total is missing, but should be 0'],
    [
      "DELETE FROM period_totals WHERE account_code = 'a' AND span = 'month' AND",
      `${MARCH} 15)`,
      'total is 0, but should be 7',
    ],
    [
      "UPDATE period_totals SET totals[12] = 0 WHERE account_code = 'r' AND span = 'year' AND",
      'r in JPY (the year from 2023-01-01, part 12)',
      'total is 7, but should be 0',
    ],
    [
      'DELETE FROM period_total_cursors WHERE',
      'a in JPY (the year from 2023-01-01, part 3)',
      'total is 7, but should be 0',
    ],
    [
      'UPDATE period_total_cursors SET transaction_sequence = 2 WHERE',
      'their cursor',
      'transaction_sequence is 2, but should be 1',
    ],
    [
      "UPDATE period_total_cursors SET currencies = '{}' WHERE",
      'their cursor',
      'currencies is {}, but should be {JPY}',
    ],
  ])('finds %s …, which a rebuild mends', async (damage, record, message) => {
    const firm = await firmWithAccounts();
    await post(firm, [SALE]);
    await sum(firm);
    await world.sql(`${damage} tenant_id = $1`, [firm.tenantId]);
    expect(await problemsOf(firm)).toEqual([{ check: 'period totals', record, message }]);

    for (const table of ['period_totals', 'period_total_cursors']) {
      await world.sql(`DELETE FROM ${table} WHERE tenant_id = $1`, [firm.tenantId]);
    }
    await sum(firm);
    expect(await problemsOf(firm)).toEqual([]);
  });
});
