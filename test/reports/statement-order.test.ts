import { postTransaction } from '../../src/features/ledger/post-transaction';
import { rowsRead, writeAll } from '../planner/support';
import { type Firm, type Reply, usd } from '../support/firm';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';

const world = useWorld();
const COUNT = 600;
const DAYS = ['2024-03-02', '2024-03-01'];
let firm: Firm;

// The nth transaction brings in n and then 1, on the two days in turn. Then the rows are stored in the opposite order.
beforeAll(async () => {
  firm = await world.newFirm();
  const entry = (accountCode: string, direction: string, amount: number) => ({
    accountCode,
    direction,
    amount: usd(String(amount)),
  });
  const sales = Array.from({ length: COUNT }, (_, index) => ({
    description: 'Sale',
    effectiveOn: DAYS[index % 2],
    entries: [entry('cash', 'DEBIT', index + 1), entry('cash', 'DEBIT', 1), entry('revenue', 'CREDIT', index + 2)],
  }));
  for (let from = 0; from < COUNT; from += 100)
    await writeAll(world, firm, postTransaction, sales.slice(from, from + 100));
  await world.sql('CREATE TEMP TABLE posted AS TABLE ledger_entries');
  await world.tamper(`
    DELETE FROM ledger_entries;
    INSERT INTO ledger_entries SELECT * FROM posted ORDER BY transaction_sequence DESC, line DESC RETURNING true`);
  await world.sql('VACUUM ledger_entries');
});

async function page(after?: string) {
  const query = `query ($after: String) { account(code: "cash") {
    statement(from: "2024-03-01", through: "2024-03-31", first: 45, after: $after) {
      lines { entry { amount { amount } } } pageInfo { hasNextPage endCursor }
    }
  } }`;
  return (await firm.query(query, { after })).account.statement;
}

async function allPages() {
  const pages = [await page()];
  while (pages.at(-1).pageInfo.hasNextPage) pages.push(await page(pages.at(-1).pageInfo.endCursor));
  return pages;
}

test('a statement runs by day, transaction and line', async () => {
  const pages = await allPages();
  const numbers = Array.from({ length: COUNT }, (_, index) => index + 1);
  const inOrder = [...numbers.filter((n) => n % 2 === 0), ...numbers.filter((n) => n % 2 === 1)];
  const amounts = pages.flatMap(({ lines }) => lines.map(({ entry }: Reply) => Number(entry.amount.amount)));
  expect(amounts).toEqual(inOrder.flatMap((n) => [n, 1]));
});

// The coordinator does not count the rows that workers read.
testUnlessOnCitus('a page deep in a busy day reads little more than itself', async () => {
  const pages = await allPages();
  const deepPage = () => page(pages[10].pageInfo.endCursor);
  expect(await rowsRead(world.server, deepPage, 'ledger_entries')).toBeLessThan(200);
});
