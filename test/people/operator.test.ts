import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { Browser, invite, join, PASSWORD, tokenIn } from '../support/people';
import { runCli } from '../support/process';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';

const NEW_PASSWORD = 'walnut ferry crimson ladder';
const world = useWorld();
const quittance = (...args: string[]) =>
  runCli(args, { ...world.environment, QUITTANCE_PUBLIC_URL: 'https://books.example.com' });

test('the operator invites an admin and resets their password, with no email', async () => {
  const firm = await world.newFirm();
  const { stdout } = await quittance('user', 'invite', '--email', ' Owner@Example.com');
  const browser = new Browser(firm.url);
  const token = tokenIn(/https:\/\/books.example.com\/invitation#\w+/.exec(stdout)![0]);
  const { user } = await browser.post('accept-invitation', { token, name: 'Owner', password: PASSWORD });
  expect(user).toMatchObject({ email: 'owner@example.com', role: 'ADMIN' });

  const { tenantId } = await world.newFirm();
  const reset = (...args: string[]) => quittance('user', 'reset-password', '--email', user.email, '--json', ...args);
  const [unsure, mistaken, made, listed] = await Promise.all([
    reset(),
    reset('--tenant', tenantId),
    reset('--tenant', firm.tenantId),
    quittance('user', 'list', '--tenant', firm.tenantId, '--json'),
  ]);
  expect(unsure).toMatchObject({ code: 1, stderr: expect.stringContaining('Give --tenant') });
  expect(mistaken).toMatchObject({ code: 1, stderr: expect.stringContaining('has nobody at owner@example.com') });
  expect(JSON.parse(listed.stdout)).toEqual([{ ...user, status: 'ACTIVE', hasCodes: false }]);
  const chosen = { token: tokenIn(JSON.parse(made.stdout).url), password: NEW_PASSWORD };
  expect(await new Browser(firm.url).post('reset-password', chosen)).toMatchObject({ isSignedIn: true, user });
  expect(await browser.state()).toMatchObject({ signedIn: false, canEmail: false });
});

test('neither a dump nor the log holds a password or a token', async () => {
  const firm = await world.newFirm();
  const { browser, user } = await join(firm, 'ADMIN');
  const { token } = await invite(firm);
  await browser.post('sign-in', { email: user.email, password: 'a mistyped password' });
  await browser.post('change-password', { currentPassword: PASSWORD, password: NEW_PASSWORD });
  const secrets = [PASSWORD, NEW_PASSWORD, 'a mistyped password', token, firm.apiKey, ...browser.cookies.values()];

  const dump = String(execFileSync(findPostgresProgram('pg_dump'), [world.databaseUrl]));
  expect(dump).toContain(user.email);
  const everything = dump + JSON.stringify(world.server.logs);
  // A token's random part alone, and as PostgreSQL spells bytes.
  const spellings = secrets.flatMap((secret) => [secret.slice(-32), Buffer.from(secret).toString('hex')]);
  expect(spellings.filter((spelling) => everything.includes(spelling))).toEqual([]);
});

// `quittance backup` refuses to run on Citus.
testUnlessOnCitus('a backup holds no session', async () => {
  await join(await world.newFirm(), 'ADMIN');
  const directory = mkdtempSync(`${tmpdir()}/quittance-people-`);
  await runCli(['backup', `${directory}/books.dump`], { ...world.environment, DATABASE_URL: world.databaseUrl });
  const listing = String(execFileSync(findPostgresProgram('pg_restore'), ['--list', `${directory}/books.dump`]));
  rmSync(directory, { recursive: true });
  expect(listing.match(/(?<=TABLE DATA public )(users|sessions)\b/g)).toEqual(['users']);
});
