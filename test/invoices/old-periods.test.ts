import { newestFirst, readPage } from '../../src/database/paging';
import { invoicesMatching } from '../../src/graphql/invoices/invoice-filter';
import { Invoice } from '../../src/invoices/invoice.entity';
import type { Day } from '../../src/values/dates';
import type { Firm, Reply } from '../support/firm';
import { rowsReadSoFar } from '../support/rows';
import { useWorld } from '../support/world';

const world = useWorld();
const filter = { issuedFrom: '2023-03-01' as Day, issuedThrough: '2023-03-31' as Day };
const PER_DAY = 20;
let firm: Firm;
let backdatedId: string;

beforeAll(async () => {
  firm = await world.newFirm();
  await firm.invoice({ issuedOn: '2022-01-01' });
  await world.sql(`
    INSERT INTO invoices SELECT copied.* FROM invoices AS item, generate_series(0, 365 * ${PER_DAY}) AS copy,
      jsonb_populate_record(item, jsonb_build_object(
        'id', item.id || lpad(copy::text, 5, '0'), 'number', copy, 'issued_on', date '2023-01-01' + copy / ${PER_DAY}
      )) AS copied`);
  backdatedId = (await firm.invoice({ issuedOn: '2023-03-15' })).id;
  await world.sql('ANALYZE invoices');
});

test("an old month's first page reads that month, and not the invoices that came after it", async () => {
  const rowsRead = await world.server.services.database.run('read', firm.tenantId, async (transaction) => {
    const before = await rowsReadSoFar(transaction);
    await readPage(transaction, newestFirst(Invoice), { first: 10 }, invoicesMatching({ filter }, new Date())!);
    return (await rowsReadSoFar(transaction)) - before;
  });
  expect(rowsRead).toBeLessThan(3 * 31 * PER_DAY);
});

test('its pages hold each of its invoices once, newest first', async () => {
  const ids: string[] = [];
  const query = `query ($filter: InvoiceFilter, $after: String) {
    invoices(filter: $filter, first: 100, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } }
  }`;
  for (let page: Reply = { hasNextPage: true }; page.hasNextPage;) {
    const { invoices } = await firm.query(query, { filter, after: page.endCursor });
    ids.push(...invoices.nodes.map(({ id }: Reply) => id));
    page = invoices.pageInfo;
  }
  expect(ids).toHaveLength(31 * PER_DAY + 1);
  expect(ids[0]).toBe(backdatedId);
  expect(ids).toEqual([...new Set(ids)].sort().reverse());
});
