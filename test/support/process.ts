import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import { migrate } from '../../src/platform/database/migrate';
import { citusWorkers, createMigratedDatabase } from './databases';
import { NO_STRIPE } from './no-stripe';

export const ROOT = join(__dirname, '../..');
export const CLI = join(ROOT, 'dist/src/cli/main.js');
const START_CACHE = join(process.env.TEST_DIRECTORY!, 'start-cache');

/** Node's options for a command that starts quickly. */
export const QUICKLY = [...process.env.TEST_V8_FLAGS!.split(' '), '--require', join(__dirname, 'quick-start.js')];

type Environment = Record<string, string>;

const running = new Set<ChildProcess>();
const leftovers: string[] = [];

// A file that imports this one tests the built command, and leaves nothing behind.
beforeAll(() => {
  if (existsSync(START_CACHE)) return; // A command has run already.
  execFileSync(process.execPath, [join(ROOT, 'scripts/build.mjs'), '--if-changed'], { stdio: 'pipe' });
}, 600_000);
afterAll(async () => {
  await stopProcesses();
  for (const statement of leftovers.reverse()) await sql(process.env.TEST_DATABASE_URL!, statement);
});

/** Starts a program that sees none of the developer's own settings. */
export function startProcess(program: string, args: string[], environment: Environment = {}) {
  const { PATH, HOME } = process.env;
  const child = spawn(program, args, { cwd: ROOT, env: { PATH, HOME, PORT: '0', ...NO_STRIPE, ...environment } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  running.add(child);
  const exited = once(child, 'close').then(([code]) => {
    running.delete(child);
    return { code: code as number | null, ...output };
  });
  return {
    child,
    output,
    exited,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
    async waitForOutput(pattern: RegExp) {
      for (;;) {
        const match = pattern.exec(output.stdout);
        if (match) return match;
        if (!running.has(child)) throw new Error(`Exited without printing ${pattern}:\n${output.stderr}`);
        await sleep(20);
      }
    },
  };
}

export function stopProcesses() {
  return Promise.all([...running].map((child) => child.kill('SIGTERM') && once(child, 'close')));
}

/** Starts `quittance`. With options for Node it starts unaided, since bytecode suits only those it was made with. */
export function startCli(args: string[], environment: Environment) {
  const preload = environment.NODE_OPTIONS ? [] : QUICKLY;
  return startProcess(process.execPath, [...preload, CLI, ...args], { TEST_START_CACHE: START_CACHE, ...environment });
}

/** Runs `quittance` to its end. */
export function runCli(args: string[], environment: Environment) {
  return startCli(args, environment).exited;
}

/** Runs `quittance serve` on a free port until it is ready. Only a first start has an `apiKey`, got as it advises. */
export async function serve(environment: Environment, ...options: string[]) {
  const server = startCli(['serve', ...options], environment);
  const [, url] = await server.waitForOutput(/ready at (\S+)[^]*Database/);
  const command = /quittance (tenant admin-key .*)/.exec(server.output.stdout)?.[1];
  const { stdout } = command ? await runCli(command.split(' '), environment) : server.output;
  return { ...server, url: url!, apiKey: /qk_\w+/.exec(stdout)?.[0] };
}

/** The URL of a new database with no tables, for a superuser or for a role that only owns it. */
export async function emptyDatabase(role: 'superuser' | 'owner' = 'superuser') {
  const administrator = process.env.TEST_DATABASE_URL!;
  const name = `cli_${randomBytes(6).toString('hex')}`;
  const url = new URL(administrator);
  url.pathname = name;
  if (role === 'owner') {
    await sql(administrator, `CREATE ROLE ${name} LOGIN PASSWORD '${name}'`);
    leftovers.push(`DROP ROLE ${name}`);
    url.username = url.password = name;
  }
  await sql(administrator, `CREATE DATABASE ${name} ${role === 'owner' ? `OWNER ${name}` : ''}`);
  leftovers.push(`DROP DATABASE ${name} WITH (FORCE)`);
  return url.href;
}

/** The URL of a new database with every table and no tenant, for a superuser. A copy is far quicker than the migrations. */
export async function migratedDatabase() {
  // There the template is sharded, and could not be backed up.
  if (citusWorkers().length > 0) {
    const url = await emptyDatabase();
    await migrate(url);
    return url;
  }
  const name = `cli_${randomBytes(6).toString('hex')}`;
  leftovers.push(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
  return createMigratedDatabase(name);
}

export async function sql(url: string, statement: string) {
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(statement)).rows;
  } finally {
    await client.end();
  }
}
