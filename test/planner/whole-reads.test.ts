// Work that goes through a tenant's history a page at a time must not read the rest of it for each page.
import { JOURNAL_CSV } from '../../src/features/ledger/export-journal';
import { serverTask } from '../../src/platform/access/principal';
import { beginExport } from '../../src/platform/exports/export';
import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { rowsRead, rowsReadForSecondPage, stopAutovacuum, trade } from './support';

const INVOICES = 1_500;
/** Each invoice is sent and paid. */
const TRANSACTIONS = 2 * INVOICES;
const ENTRIES = 2 * TRANSACTIONS;

const world = useWorld();
let firm: Firm;
let customerId: string;

beforeAll(async () => {
  await stopAutovacuum(world);
  firm = await world.newFirm();
  await trade(world, firm, 1);
  await world.sql('ANALYZE');
  customerId = (await trade(world, firm, INVOICES - 1, { customerCount: 1 })).customerIds[0]!;
});

test('the journal reads each transaction and entry once', async () => {
  const options = { principal: serverTask(firm.tenantId, 'scheduler') };
  async function exportAll() {
    let file = '';
    for await (const page of await beginExport(world.server.services.database, JOURNAL_CSV, options)) file += page;
    expect(file.match(/,USD,/g)).toHaveLength(ENTRIES);
  }
  expect(await rowsRead(world.server, exportAll)).toBeLessThan(TRANSACTIONS + ENTRIES + 100);
});

test("verify's walk along the chain reads each transaction and entry once", async () => {
  const stop = new Error('The walk has ended.');
  function onProgress(step: string) {
    if (step.includes('check 1 of')) throw stop;
  }
  const walk = () =>
    expect(verifyBooks(world.server.services.database, firm.tenantId, { onProgress })).rejects.toBe(stop);
  expect(await rowsRead(world.server, walk)).toBeLessThan(TRANSACTIONS + ENTRIES + 100);
});

test("a page of a busy customer's statement reads its own few days", async () => {
  const period = 'from: "2020-01-01", through: "2020-12-31", first: 3, after: $after';
  const statement = `customer(id: "${customerId}") { statement(${period}) { pageInfo { endCursor } } }`;
  // A day has twenty movements.
  expect(await rowsReadForSecondPage(world, firm, statement, 'movements')).toBeLessThan(200);
});
