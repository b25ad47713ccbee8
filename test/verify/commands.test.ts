import { emptyDatabase, runCli, sql } from '../support/process';
import { useWorld } from '../support/world';

const world = useWorld();
const quittance = (...args: string[]) => runCli(args, { DATABASE_URL: world.productUrl });

test('verify prints each head hash, or exits 1 and names the bad record of that tenant alone', async () => {
  const [sound, damaged] = [await world.newFirm(), await world.newFirm()];
  const { id } = await damaged.invoice();
  await sound.invoice();
  const [{ hash }] = await sound.list('transactions', 'hash');
  const passed = await quittance('verify', '--tenant', sound.tenantId, '--head', hash.toUpperCase());
  expect(passed).toEqual({
    code: 0,
    stdout: `${sound.tenantId} ok: 1 transactions, 2 entries, head ${hash}\n`,
    stderr: '',
  });

  await world.tamper(
    "UPDATE invoice_summaries SET status = 'PAID', amount_paid = total, amount_due = 0 WHERE id = $1",
    [id],
  );
  const [failed, json] = await Promise.all([quittance('verify'), quittance('verify', '--json')]);
  expect(failed).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`${id}: amount_paid is 10000, but should be 0`),
  });
  expect(json.code).toBe(1);
  expect(JSON.parse(json.stdout)).toMatchObject({
    ok: false,
    tenants: [
      { tenantId: sound.tenantId, ok: true, headHash: hash },
      { tenantId: damaged.tenantId, ok: false, problems: [{ record: id }] },
    ],
  });
});

test('verify does not pass a database without books, and leaves it empty', async () => {
  const DATABASE_URL = await emptyDatabase();
  expect(await runCli(['verify'], { DATABASE_URL })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no books'),
  });
  expect(await sql(DATABASE_URL, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

test('export writes what the routes serve', async () => {
  const firm = await world.newFirm();
  await firm.invoice();
  for (const [name, ...options] of [
    ['journal.csv', '--format', 'CSV'],
    ['journal.hledger', '--format', 'hledger'],
    ['invoices.csv', '--records', 'invoices'],
  ]) {
    const stdout = await (await firm.fetch(`/exports/${name}`)).text();
    expect(stdout).toContain('INV-000001');
    expect(await quittance('export', '--tenant', firm.tenantId, ...options)).toEqual({ code: 0, stdout, stderr: '' });
  }
});

test.each([
  ['verify --tenant ten_unknown', 'There is no tenant ten_unknown.'],
  ['verify --tenant ten_unknown --head abc', '64 hexadecimal digits'],
  [`verify --head ${'0'.repeat(64)}`, 'add --tenant'],
  ['export --tenant ten_unknown', 'There is no tenant ten_unknown.'],
  ['export --tenant ten_unknown --records payments --format hledger', 'Cannot export payments as hledger'],
])('%s fails, and says why', async (line, reason) => {
  expect(await quittance(...line.split(' '))).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(reason) });
});
