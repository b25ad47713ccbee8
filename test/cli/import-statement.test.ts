import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { newBank } from '../banking/bank';
import { mt940, OTHER_IBAN } from '../banking/files';
import { runCli } from '../support/process';
import { useWorld } from '../support/world';

const world = useWorld();
const folder = mkdtempSync(join(tmpdir(), 'statements-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function run({ tenantId }: { tenantId: string }, ...args: string[]) {
  return runCli(['import', 'statement', '--tenant', tenantId, ...args], { DATABASE_URL: world.productUrl });
}

test('imports a file, books what is certain without a worker, and tells of gaps', async () => {
  const firm = await world.newFirm();
  await newBank(firm);
  const { number } = await firm.invoice({ issuedOn: '2026-03-01' });
  const first = file('first.sta', mt940([{ on: '2026-03-02', cents: 10_000, text: number }]));
  const third = file('third.sta', mt940([{ on: '2026-03-09', cents: -350, text: 'Parking' }], { opening: 12_000 }));
  const foreign = file('foreign.sta', mt940([{ on: '2026-03-09', cents: 1, text: 'x' }], { account: OTHER_IBAN }));

  expect((await run(firm, first, '--dry-run')).stdout).toBe(
    `2026-03-02 · 100.00 USD · ${number}\nWould add 1 of 1 lines: 0 known already.\n`,
  );
  expect((await run(firm, first)).stdout).toBe(
    'Added 1 of 1 lines: 0 known already.\nUnmatched lines in Main account: 0.\n',
  );
  expect((await run(firm, third)).stdout).toContain('20.00 USD are missing from 2026-03-03 through 2026-03-08.');
  expect(await run(firm, foreign)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`for the account ${OTHER_IBAN}`),
  });
  expect(await firm.balances()).toEqual({ cash: '100.00', revenue: '100.00' });
});

test('names the option that answers a question', async () => {
  const firm = await world.newFirm();
  const bank = await newBank(firm);
  await newBank(firm, { name: 'Euros', currency: 'EUR' });
  const path = file('export.csv', 'Date,Description,Amount\n03/04/2026,Parking,-3.50');

  expect((await run(firm, path)).stderr).toContain(`--bank-account must name one of: ${bank.id} (Main account, USD)`);
  expect((await run(firm, path, '--bank-account', 'main account')).stderr).toContain('See --date-order.');
  expect(await run(firm, path, '--bank-account', bank.id, '--date-order', 'month-first')).toMatchObject({ code: 0 });
  expect(await bank.lines()).toMatchObject([{ bookedOn: '2026-03-04' }]);
});
