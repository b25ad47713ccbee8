import { addTenant } from '../support/operator';
import { emptyDatabase, migratedDatabase, runCli, serve, sql, startProcess } from '../support/process';
import { ask } from './requests';

function refusal(reason: RegExp) {
  return { code: 1, stdout: '', stderr: expect.stringMatching(new RegExp(`^quittance: .*${reason.source}.*\n$`)) };
}

test('migrate applies each migration once', async () => {
  const DATABASE_URL = await emptyDatabase('owner');
  expect((await runCli(['migrate'], { DATABASE_URL })).stdout).toMatch(/^Applied /);
  expect(await runCli(['migrate'], { DATABASE_URL })).toEqual({
    code: 0,
    stdout: 'The database is up to date.\n',
    stderr: '',
  });
});

test('tenant create prints a working key, and the first start then makes no tenant', async () => {
  const DATABASE_URL = await emptyDatabase('owner');
  const options = ['--name', ' Café Zoë ', '--currency', 'eur', '--time-zone', 'europe/paris', '--json'];
  const created = JSON.parse((await runCli(['tenant', 'create', ...options], { DATABASE_URL })).stdout);
  expect(Object.keys(created)).toEqual(['tenantId', 'apiKey']);

  const { url, apiKey } = await serve({ DATABASE_URL });
  expect(apiKey).toBeUndefined();
  expect(await ask({ url, apiKey: created.apiKey }, '{ tenant { id name currency timeZone } }')).toEqual({
    tenant: { id: created.tenantId, name: 'Café Zoë', currency: 'EUR', timeZone: 'Europe/Paris' },
  });
});

test('every command refuses a database that is newer than the code', async () => {
  const DATABASE_URL = await migratedDatabase();
  await sql(DATABASE_URL, "INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Future9999999999999')");
  for (const command of [
    ['serve'],
    ['migrate'],
    ['tenant', 'create', '--name', 'Late'],
    ['verify'],
    ['export', '--tenant', 'any'],
  ]) {
    expect(await runCli(command, { DATABASE_URL })).toEqual(refusal(/newer than this version.*Future/));
  }
  expect(await sql(DATABASE_URL, 'SELECT FROM tenants')).toEqual([]);
});

describe('one clear line, with no password in it', () => {
  const DATABASE_URL = 'postgres://user:hunter2@localhost/books?host=/no/such/directory';

  test.each([
    [{ DATABASE_URL, PORT: 'eighty' }, /PORT must be/],
    [{ DATABASE_URL: 'mysql://user:hunter2@localhost/books' }, /DATABASE_URL must be/],
    [{ DATABASE_URL: 'postgres://user:hunter2#@localhost/books' }, /percent-encoded/],
    [{ DATABASE_URL }, /Cannot connect to DATABASE_URL \(books at /],
    [{ QUITTANCE_DATA_DIR: '/dev/null/data' }, /QUITTANCE_DATA_DIR/],
  ])('for %j', async (environment, reason) => {
    const result = await runCli(['serve'], environment);
    expect(result).toEqual(refusal(reason));
    expect(result.stderr).not.toContain('hunter2');
  });

  test.each([
    ['--name', ' ', /--name must be/],
    ['--currency', 'dollars', /not an ISO 4217/],
    ['--time-zone', 'Paris', /not an IANA time zone/],
    ['--time-zone', 'BST', /"BST" is an abbreviation.*Europe\/London/],
    ['--requests-per-minute', '1.5', /whole number/],
  ])('for tenant create %s %j', async (option, value, reason) => {
    expect(await runCli(['tenant', 'create', '--name', 'A', option, value], { DATABASE_URL })).toEqual(refusal(reason));
  });
});

test("TypeORM's CLI runs and reverts migrations, and sees every tenant's rows", async () => {
  const DATABASE_URL = await emptyDatabase('owner');
  const typeorm = (...args: string[]) =>
    startProcess('npm', ['run', 'typeorm', '--', ...args], { DATABASE_URL }).exited;

  expect(await typeorm('migration:run')).toMatchObject({ code: 0 });
  expect(await typeorm('migration:revert')).toMatchObject({ code: 0 });
  expect((await runCli(['migrate'], { DATABASE_URL })).stdout.match(/^Applied/gm)).toHaveLength(1);

  await addTenant(DATABASE_URL, { name: 'Visible' });
  expect((await typeorm('query', 'SELECT name FROM tenants')).stdout).toContain('Visible');
});
