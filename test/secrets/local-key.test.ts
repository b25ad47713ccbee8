// The key that the local cluster makes for itself, on books from the first release.
import { randomBytes } from 'node:crypto';
import { chmodSync, copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import released from '../releases/format-1-stripe.json';
import { Account, Intent, SECRET } from '../stripe/account';
import { foundInBackup } from '../support/dump';
import { Firm } from '../support/firm';
import { runCli, serve, stopProcesses } from '../support/process';

const API_KEY = 'rk_test_movesMoney0123456789';
const scratch = mkdtempSync('/tmp/quittance-key-');
chmodSync(scratch, 0o711);
afterAll(() => stopProcesses().then(() => rmSync(scratch, { recursive: true })));

const [first, second] = ['first', 'second'].map((name) => ({
  env: { QUITTANCE_DATA_DIR: join(scratch, name) },
  keyFile: join(scratch, name, 'secret.key'),
})) as [Place, Place];
const backup = join(scratch, 'books.dump');

interface Place {
  env: Record<string, string>;
  keyFile: string;
}

async function quittance(command: string, env: Record<string, string>) {
  const { code, stdout, stderr } = await runCli(command.split(' '), env);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return stdout;
}

async function serveReleasedFirm({ env }: Place) {
  const server = await serve(env, '--no-worker');
  const firm = new Firm(server.url, released.apiKey, released.tenantId);
  const stripe = new Account(firm, `${server.url}/stripe/${firm.tenantId}`);
  expect((await stripe.post({ ...new Intent().succeeded(), type: 'other' })).status).toBe(200);
  return { server, firm };
}

test('it covers only the new kinds of secret, and a backup says where it is and does not hold it', async () => {
  expect(await quittance(`restore ${join(__dirname, '../releases/format-1-stripe.dump')}`, first.env)).not.toContain(
    'missing',
  );
  const { server, firm } = await serveReleasedFirm(first);
  expect(statSync(first.keyFile).mode & 0o777).toBe(0o600);
  await firm.mutate('configureStripe', { apiKey: API_KEY, livemode: false });

  expect(await quittance(`backup ${backup}`, first.env)).toContain(`which is in ${first.keyFile}`);
  const key = readFileSync(first.keyFile, 'utf8').trim();
  expect(Buffer.from(key, 'base64')).toHaveLength(32);
  const texts = [SECRET, API_KEY, key, Buffer.from(key, 'base64').toString('hex')];
  expect(await foundInBackup(backup, texts)).toEqual([SECRET]);
  await server.stop();
});

test("restored elsewhere, only Stripe's API key waits for it, and no other key is made in its place", async () => {
  const advice = await quittance(`restore ${backup}`, second.env);
  expect(advice.match(/^ {2}- .*?,/gm)).toEqual(["  - Stripe's API key,"]);
  expect(advice).toContain(second.keyFile);
  const { firm } = await serveReleasedFirm(second);
  expect(existsSync(second.keyFile)).toBe(false);
  const saving = firm.mutate('configureStripe', { apiKey: API_KEY, livemode: false });
  await expect(saving).rejects.toThrow('set QUITTANCE_SECRET_KEY to 32 random bytes in base64');

  copyFileSync(first.keyFile, second.keyFile);
  expect(await quittance('secrets status', second.env)).toContain('No key is missing');
});

test("an operator's own key takes over from it, and covers every secret", async () => {
  const env = { ...second.env, QUITTANCE_SECRET_KEY: randomBytes(32).toString('base64') };
  await quittance('secrets rotate', env);
  rmSync(second.keyFile);
  expect(await quittance('secrets status', env)).not.toMatch(/in the clear|the (missing|spare) key/);
});
