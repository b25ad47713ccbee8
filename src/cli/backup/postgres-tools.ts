import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { whenAdmitted } from '../../platform/database/elastic-pool';
import { listPostgresInstallations } from '../../platform/database/local-cluster/binaries';
import { BadInputError } from '../../platform/values/errors';
import { readConfiguration } from '../configuration';
import { tlsSettingsLike } from './tls';

export interface PostgresTools {
  /** Answers a query on a connection with the same settings as the programs get. */
  administer<Row>(sql: string, values?: unknown[]): Promise<Row[]>;
  /** Runs a program against the database, and gives its standard output. */
  run(program: 'pg_dump' | 'pg_restore', args: string[]): Promise<string>;
}

/** Opens every tenant's rows to a role that row-level security binds. */
const MAINTENANCE = '-c quittance.maintenance=on';
/** The programs print PostgreSQL's message, without its code. */
const NO_FREE_CONNECTION = /FATAL: .*(too many (clients|connections)|remaining connection slots)/;
const REFUSED_BY_PGBOUNCER = /unsupported startup parameter/;
const NOT_DIRECT =
  'Backing up and restoring need a direct connection. Point DATABASE_URL at PostgreSQL itself, not at a pooler, and unset QUITTANCE_TRANSACTION_POOLING.';

export async function withPostgresTools(url: string, work: (tools: PostgresTools) => Promise<unknown>): Promise<void> {
  const [address = '', query] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  parameters.set('options', `${parameters.get('options') ?? process.env.PGOPTIONS ?? ''} ${MAINTENANCE}`);
  const client = await whenAdmitted(() => connect(`${address}?${parameters.toString()}`));
  const directory = await mkdtemp(join(tmpdir(), 'quittance-tools-'));

  // An interrupted program fails like any other, so that the caller tidies up after it.
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    const major = await checkConnection(client);
    const options = { env: await environmentFor(client, parameters, directory), signal: interruption.signal };
    await work({
      administer: async <Row>(sql: string, values?: unknown[]) => (await client.query(sql, values)).rows as Row[],
      async run(program, args) {
        try {
          const start = (): Promise<{ stdout: string }> =>
            promisify(execFile)(pathOf(program, major), ['--no-password', ...args], options);
          return (await whenAdmitted(start, (error) => NO_FREE_CONNECTION.test(String(error)))).stdout;
        } catch (error) {
          throw explain(program, major, error as NodeJS.ErrnoException & { stderr?: string });
        }
      },
    });
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    await rm(directory, { recursive: true });
    await client.end();
  }
}

async function connect(url: string): Promise<Client> {
  const client = new Client(url);
  // The connection idles while a program runs. Losing it then is no reason to crash.
  client.on('error', () => undefined);
  await client.connect().catch((error: unknown) => {
    throw REFUSED_BY_PGBOUNCER.test(String(error)) ? new BadInputError(NOT_DIRECT) : error;
  });
  return client;
}

/** Gives the server's major version. A pooler may drop the setting, without which pg_dump fails. */
async function checkConnection(client: Client): Promise<number> {
  const { rows } = await client.query<{ major: number }>(`
    SELECT current_setting('server_version_num')::integer / 10000 AS major
    WHERE current_setting('quittance.maintenance', true) = 'on'`);
  if (rows[0] && !readConfiguration().transactionPooling) return rows[0].major;
  throw new BadInputError(NOT_DIRECT);
}

/** Not on the command line, where every user of the machine could read the password. */
async function environmentFor(
  client: Client,
  parameters: URLSearchParams,
  directory: string,
): Promise<NodeJS.ProcessEnv> {
  const settings = {
    PGHOST: client.host,
    PGPORT: String(client.port),
    PGUSER: client.user,
    PGPASSWORD: client.password,
    PGDATABASE: client.database,
    PGOPTIONS: parameters.get('options'),
    ...(await tlsSettingsLike(client, parameters, directory)),
  };
  const given = Object.entries(settings).filter((setting): setting is [string, string] => Boolean(setting[1]));
  return { ...process.env, ...Object.fromEntries(given) };
}

/** The server's own version if it is installed: an older pg_dump refuses, and a newer one writes newer SQL. */
function pathOf(program: string, major: number): string {
  const installation = listPostgresInstallations().findLast((candidate) => candidate.major >= major);
  return installation ? join(installation.binDirectory, program) : program;
}

function explain(program: string, major: number, error: NodeJS.ErrnoException & { stderr?: string }): Error {
  if (error.code === 'ENOENT') {
    return new BadInputError(`${program} is not installed. Install PostgreSQL ${major}'s client programs.`);
  }
  return new Error(error.name === 'AbortError' ? 'Interrupted.' : error.stderr?.trim() || `${program} was killed.`);
}
