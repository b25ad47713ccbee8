import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { csv } from '../moving-in/files';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { runCli, startCli } from '../support/process';
import { useWorld } from '../support/world';

const world = useWorld();
const directory = mkdtempSync(join(tmpdir(), 'quittance-import-'));
afterAll(() => rmSync(directory, { recursive: true }));

function argumentsFor(firm: Firm, kind: string, file: string) {
  const path = join(directory, `${kind}.csv`);
  writeFileSync(path, file);
  return ['import', kind, path, '--tenant', firm.tenantId];
}

const run = (firm: Firm, kind: string, file: string, ...options: string[]) =>
  runCli([...argumentsFor(firm, kind, file), ...options], { DATABASE_URL: world.productUrl });

test('invoices are refused with the option that helps, tried in a dry run, and imported with the balances', async () => {
  const firm = await world.newFirm();
  await firm.customer({ name: 'Acme' });
  const invoices = csv('No;Who;Date;Balance', 'A1;Acme;03/04/2025;10,50');
  const on = ['--on', '2025-12-31'];
  const corrections = ['--column', '2=customer', '--date-order', 'day-first'];

  expect(await run(firm, 'invoices', invoices, ...on)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/See --column\.\n.*See --date-order\.\nquittance: Nothing was imported/),
  });
  const { code, stdout } = await run(firm, 'invoices', invoices, ...on, ...corrections, '--dry-run');
  expect(code).toBe(0);
  expect(stdout).toContain('Line 2 (A1): new · 10.50 USD · Acme · issued 2025-04-03');
  expect(stdout).toContain('Would add 1 of 1 rows');
  expect(await firm.balances()).toEqual({});

  await run(firm, 'invoices', invoices, ...on, ...corrections);
  await run(firm, 'balances', csv('Account,Balance', 'Accounts receivable,10.50', 'revenue,-10.50'), ...on);
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '10.50', revenue: '10.50' });
});

test('an import that is killed midway is finished by running it again', async () => {
  const firm = await world.newFirm();
  const file = csv('Name', ...Array.from({ length: 600 }, (_, index) => `Customer ${index}`));
  const count = async () => (await world.sql('SELECT FROM customers WHERE tenant_id = $1', [firm.tenantId])).length;
  // Its second slice waits here, with part of its rows written.
  const blocker = await world.connect();
  await blocker.query('BEGIN');
  await blocker.query('SELECT pg_advisory_xact_lock(1)');
  await world.sql(`CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    SET LOCAL lock_timeout = 0; PERFORM pg_advisory_xact_lock(1); RETURN NULL; END $$`);
  await world.sql(
    "CREATE TRIGGER wait AFTER INSERT ON customers FOR EACH ROW WHEN (NEW.name = 'Customer 300') EXECUTE FUNCTION wait()",
  );

  const first = startCli(argumentsFor(firm, 'customers', file), { DATABASE_URL: world.productUrl });
  await eventually(async () => expect(await count()).toBe(250));
  await first.stop('SIGKILL');
  await blocker.query('ROLLBACK');

  expect((await run(firm, 'customers', file)).stdout).toBe(
    'Added 350 of 600 rows: 250 known already, 0 skipped, 0 bad.\n',
  );
  expect(await count()).toBe(600);
});
