import { randomUUID } from 'node:crypto';
import { present } from '../../src/platform/values/collections';
import type { Figures } from '../figures';
import { install, type Installation, unpaid } from '../installation';
import { type Lab, THIS_BUILD } from '../lab';
import { Caller, drive, percentile, range } from '../load';
import { settle } from '../requests';

const PASSWORD = 'plum kettle orbit sandal';
const INVITE = `mutation ($key: String!, $email: String!) {
  inviteUser(idempotencyKey: $key, input: { email: $email, role: WRITER }) { invitationUrl } }`;
const GOAL = { atMost: 1.1 };
const TENANTS_OF_AN_ADDRESS = 3;

type Attempt = () => Promise<unknown>;

/** A session's requests against a key's, and a refused sign-in for an address with accounts against one with none. */
export async function sessions(lab: Lab, figures: Figures): Promise<void> {
  const installation = await install(lab, 'sessions', THIS_BUILD);
  const { url } = installation.server;
  const secrets = { key: installation.firm.apiKey, session: await join(url, installation.firm, 'clerk@example.com') };
  const firms = [installation.firm];
  while (firms.length < TENANTS_OF_AN_ADDRESS) {
    const created = await lab.output(THIS_BUILD, installation.url, 'tenant', 'create', '--json', '--name', 'Another');
    firms.push(JSON.parse(created) as Installation['firm']);
  }
  await drive([url], 4, range(lab.scaled(4_000)), (caller, turn) =>
    caller.send(turn % 2 ? secrets.key : secrets.session, '{ __typename }'),
  );

  async function compare(
    name: string,
    count: number,
    prepare: (caller: Caller, secret: string) => Attempt,
  ): Promise<void> {
    const caller = new Caller(url);
    const attempts = {
      [`${name} by key`]: prepare(caller, secrets.key),
      [`${name} by session`]: prepare(caller, secrets.session),
    };
    await recordInTurns(figures, count, attempts);
    caller.close();
  }

  await figures.repeat(async () => {
    await compare('An empty query', lab.scaled(3_000), (caller, secret) => () => caller.send(secret, '{ __typename }'));
    const settlements = await unpaid(installation, 2 * lab.scaled(200));
    await compare(
      'A settlement',
      settlements.length / 2,
      (caller, apiKey) => () => settle(caller, { ...present(settlements.pop()), firm: { apiKey } }),
    );

    // New addresses in each run, which stay within their allowances of guesses.
    const [known, unknown] = [`${randomUUID()}@example.com`, `${randomUUID()}@example.com`];
    for (const firm of firms) await join(url, firm, known);
    const guess = (email: string) => () => post(url, 'sign-in', { email, password: 'not the password' }, 401);
    await recordInTurns(figures, 15, { 'A wrong password': guess(known), 'An unknown address': guess(unknown) });
  });

  for (const name of ['An empty query', 'A settlement'])
    figures.compare(`${name} by session, median ms`, `${name} by key, median ms`, GOAL);
  figures.compare('A wrong password, median ms', 'An unknown address, median ms', GOAL);
  await installation.server.stop();
}

/** Request by request, and each first in turn, so that a change in the machine's speed meets both. */
async function recordInTurns(figures: Figures, count: number, attempts: Record<string, Attempt>): Promise<void> {
  const sides = Object.entries(attempts).map(([name, attempt]) => ({ name, attempt, samplesMs: Array<number>() }));
  for (const turn of range(count)) {
    for (const { attempt, samplesMs } of turn % 2 ? sides.toReversed() : sides) {
      const start = performance.now();
      await attempt();
      samplesMs.push(performance.now() - start);
    }
  }
  for (const { name, samplesMs } of sides) figures.record(`${name}, median ms`, percentile(samplesMs, 0.5));
}

/** Gives the secret of a new person's session. */
async function join(url: string, { apiKey }: Installation['firm'], email: string): Promise<string> {
  const caller = new Caller(url);
  const invitation = await caller.send(apiKey, INVITE, { key: randomUUID(), email }).finally(() => caller.close());
  const token = /#(\w+)/.exec(invitation)?.[1];
  const { headers } = await post(url, 'accept-invitation', { token, name: 'Clerk', password: PASSWORD }, 200);
  return present(/qs_\w+/.exec(String(headers.get('set-cookie')))?.[0]);
}

async function post(url: string, route: string, body: object, status: number): Promise<Response> {
  const headers = { origin: url, 'content-type': 'application/json' };
  const response = await fetch(`${url}/auth/${route}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (response.status !== status) throw new Error(`${route}: ${text}`);
  return response;
}
