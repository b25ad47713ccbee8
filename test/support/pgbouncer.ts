import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { borrowedAccount } from '../../src/platform/database/local-cluster/account';

/** Whether this run puts each world's servers behind a PgBouncer. */
export const isBehindPgBouncer = Boolean(process.env.TEST_PGBOUNCER);

/** PgBouncer in transaction mode, with fewer connections than one server opens, which it lends in turn. */
export async function startPgBouncer(databaseUrl: string) {
  const { host, port, user, password, database } = new Client(databaseUrl);
  const directory = mkdtempSync('/tmp/quittance-pgbouncer-');
  const configuration = join(directory, 'pgbouncer.ini');
  // Like PostgreSQL, it does not run as root.
  const account = borrowedAccount(configuration);
  if (account) chownSync(directory, account.uid, account.gid);
  const settings = `
    [databases]
    ${database} = host=${host} port=${port} user=${user} ${password ? `password='${password}'` : ''}
    [pgbouncer]
    pool_mode = transaction
    default_pool_size = 8
    server_round_robin = 1
    auth_type = any
    unix_socket_dir = ${directory}
  `;
  writeFileSync(configuration, settings.replace(/^ +/gm, ''));

  const child = spawn('pgbouncer', [configuration], { ...account, cwd: directory });
  const exited = once(child, 'close');
  let log = '';
  await new Promise<void>((resolve, reject) => {
    child.stderr.on('data', (text) => (log += text).includes('process up') && resolve());
    exited.then(() => reject(new Error(`PgBouncer did not start:\n${log}`)), reject);
  });
  return {
    url: `postgresql://${user}@localhost:6432/${database}?host=${directory}`,
    async stop() {
      // In later versions SIGTERM waits for the clients to leave.
      child.kill('SIGKILL');
      await exited;
      rmSync(directory, { recursive: true });
    },
  };
}
