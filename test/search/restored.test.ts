import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Firm } from '../support/firm';
import { addTenant, verifyAll } from '../support/operator';
import { emptyDatabase, runCli, sql } from '../support/process';
import { World } from '../support/world';
import { invoicesFound, storeTexts } from './support';

const directory = mkdtempSync('/tmp/quittance-search-');
afterAll(() => rmSync(directory, { recursive: true }));

test('search works for a mere owner of the database, and goes on in a restored copy', async () => {
  const [original, copy] = [await emptyDatabase('owner'), await emptyDatabase('owner')];
  const file = join(directory, 'books.dump');
  const { apiKey, tenantId } = await addTenant(original);

  async function sendAndSearch(databaseUrl: string, expected: string[]) {
    const server = await new World().startServer({ databaseUrl });
    try {
      const firm = new Firm(server.url, apiKey, tenantId);
      await firm.invoice({ memo: 'Roof tiles' });
      await storeTexts(server, firm);
      expect(await invoicesFound(firm, 'oof til')).toEqual(expected);
    } finally {
      await server.close();
    }
  }

  await sendAndSearch(original, ['INV-000001']);
  expect(await runCli(['backup', file], { DATABASE_URL: original })).toMatchObject({ code: 0 });
  expect(await runCli(['restore', file], { DATABASE_URL: copy })).toMatchObject({ code: 0 });
  await sendAndSearch(copy, ['INV-000002', 'INV-000001']);
  await verifyAll(copy);
  await expect(sql(copy, 'TABLE search_texts')).rejects.toThrow('quittance.maintenance');
}, 300_000);
