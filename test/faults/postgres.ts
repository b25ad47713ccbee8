import { execFile } from 'node:child_process';
import { appendFileSync, chownSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Pool } from 'pg';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { createCluster } from '../../src/platform/database/local-cluster/create';
import { failedWith } from '../../src/platform/database/local-cluster/errors';
import {
  connectionUrl,
  DATABASE,
  PORT,
  prepareLayout,
  SUPERUSER,
} from '../../src/platform/database/local-cluster/layout';
import { acquireLease } from '../../src/platform/database/local-cluster/lease';
import { isRunning, processOptions, readPostmaster } from '../../src/platform/database/local-cluster/postmaster';
import { eventually } from '../support/eventually';
import type { Reply } from '../support/firm';
import { Proxy } from './proxy';

export type DatabaseProxy = Proxy & { url: string; directory: string };

/** A throw-away cluster that may be crashed. Only its owner can reach its socket, or those of its proxies. */
export class Postgres {
  // Named so that the next Jest run removes it, should this process be killed.
  private readonly directory = mkdtempSync(`/tmp/quittance-jest-${process.pid}-`);
  private readonly layout = prepareLayout(this.directory);
  readonly url = connectionUrl(this.layout, DATABASE);
  readonly socket = { path: socketIn(this.layout.socketDirectory) };
  private readonly pool = new Pool({
    connectionString: this.url,
    application_name: 'fault test',
    allowExitOnIdle: true,
  });

  constructor() {
    this.pool.on('error', () => undefined);
  }

  async create() {
    createCluster(this.layout);
    // Frequent checkpoints keep recovery from a crash short.
    appendFileSync(join(this.layout.clusterDirectory, 'postgresql.conf'), 'checkpoint_timeout = 30s\n');
    await this.start();
  }

  /** Unlike `quittance restore`, it holds no webhooks or schedules back. */
  async restore(dump: string) {
    const options = ['--no-owner', '--no-privileges', `--dbname=${this.url}`];
    await promisify(execFile)(findPostgresProgram('pg_restore'), [...options, dump]);
  }

  /** Starts as a streaming standby of the cluster behind this proxy. */
  async follow(primary: DatabaseProxy) {
    const source = ['--host', primary.directory, '--username', SUPERUSER, '--checkpoint=fast'];
    const target = ['--pgdata', this.layout.clusterDirectory, '--write-recovery-conf'];
    this.makePrivateDirectory(this.layout.clusterDirectory);
    await promisify(execFile)(
      findPostgresProgram('pg_basebackup'),
      [...source, ...target],
      processOptions(this.layout),
    );
    // The primary keeps its socket in its data directory, so the copy has that socket's lock file.
    rmSync(`${socketIn(this.layout.clusterDirectory)}.lock`);
    await this.start();
  }

  async start() {
    await (await acquireLease(this.layout)).end();
  }

  /** SIGKILL for all its processes. */
  async crash() {
    const children = await this.sql('SELECT pid FROM pg_stat_activity');
    for (const { pid } of [readPostmaster(this.layout)!, ...children]) signal(pid, 'SIGKILL');
    await this.stopped();
  }

  /** Stops at once, and deletes the data. */
  async destroy() {
    if (isRunning(this.layout)) signal(readPostmaster(this.layout)!.pid, 'SIGQUIT');
    await this.stopped();
    rmSync(this.directory, { recursive: true, force: true });
  }

  async sql(text: string, values?: unknown[]): Promise<Reply[]> {
    return (await this.pool.query(text, values)).rows;
  }

  async proxy(name: string): Promise<DatabaseProxy> {
    const directory = mkdtempSync(`/tmp/quittance-jest-${process.pid}-${name}-`);
    if (this.layout.account) chownSync(directory, this.layout.account.uid, this.layout.account.gid);
    const proxy = await Proxy.start({ path: socketIn(directory), writableAll: true }, this.socket);
    proxy.once('closed', () => rmSync(directory, { recursive: true, force: true }));
    const url = connectionUrl({ ...this.layout, socketDirectory: directory }, DATABASE);
    return Object.assign(proxy, { url, directory });
  }

  private makePrivateDirectory(directory: string) {
    mkdirSync(directory, { mode: 0o700 });
    if (this.layout.account) chownSync(directory, this.layout.account.uid, this.layout.account.gid);
  }

  private stopped() {
    return eventually(() => {
      if (isRunning(this.layout)) throw new Error('PostgreSQL is still running');
    });
  }
}

function socketIn(directory: string) {
  return join(directory, `.s.PGSQL.${PORT}`);
}

function signal(pid: number, name: NodeJS.Signals) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (!failedWith(error, 'ESRCH')) throw error;
  }
}
