import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { ALLOW_LOOPBACK } from '../support/receiver';
import { type DatabaseProxy, Postgres } from './postgres';
import { Proxy } from './proxy';

const CLI = join(__dirname, '../../dist/src/cli/main.js');
const LOOPBACK = '127.0.0.1';
const ERROR_LEVEL = 50;

const SETTINGS = {
  ...ALLOW_LOOPBACK,
  PORT: '0',
  // The default schedule would make the test wait for hours.
  QUITTANCE_WEBHOOK_RETRY_SECONDS: [1, 2, ...Array<number>(18).fill(5)].join(),
};

/** A real `quittance serve` or `quittance worker`, with a proxy to the database and one from the clients. */
export class Member {
  private child?: ChildProcess;

  constructor(
    private readonly cluster: Cluster,
    private readonly command: 'serve' | 'worker',
    readonly database: DatabaseProxy,
    readonly front: Proxy,
  ) {}

  get url() {
    return `http://${LOOPBACK}:${this.front.port}`;
  }

  async start() {
    // A worker says only in its log that it is ready. A server's would have a line for each change.
    const logLevel = this.command === 'worker' ? 'info' : 'error';
    const env = { ...SETTINGS, DATABASE_URL: this.database.url, QUITTANCE_LOG_LEVEL: logLevel };
    const child = (this.child = spawn(process.execPath, [CLI, this.command], { env }));
    child.once('exit', (code) => {
      if (this.child === child) this.cluster.onDeath(new Error(`quittance ${this.command} exited with code ${code}`));
    });
    await new Promise<void>((resolve) => {
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on('line', (line) => {
          const port = /ready at \S+:(\d+)/.exec(line)?.[1];
          if (port) this.front.target = { host: LOOPBACK, port: Number(port) };
          if (port || line.includes('the worker is ready')) resolve();
          if (line.startsWith('{')) this.cluster.noteLog(line);
          else if (input === child.stderr) console.error(line);
        });
      }
    });
  }

  signal(name: 'SIGSTOP' | 'SIGCONT') {
    this.child?.kill(name);
  }

  /** SIGKILL also ends a process that is frozen. */
  async kill() {
    const { child } = this;
    this.child = this.front.target = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }
}

/** PostgreSQL, two servers and a worker. */
export class Cluster {
  readonly postgres = new Postgres();
  readonly servers: Member[] = [];
  readonly workers: Member[] = [];
  /** What the processes logged as errors, and how often. */
  readonly loggedErrors = new Map<string, number>();

  /** `onDeath` hears of any process that ends without being killed. */
  constructor(readonly onDeath: (error: Error) => void) {}

  async start() {
    await this.postgres.create();
    await this.run('migrate');
    await Promise.all([
      this.add('serve', this.servers),
      this.add('serve', this.servers),
      this.add('worker', this.workers),
    ]);
  }

  /** What a short `quittance` command prints. It throws if the command fails. */
  async run(...args: string[]) {
    const env = { DATABASE_URL: this.postgres.url };
    return (await promisify(execFile)(process.execPath, [CLI, ...args], { env })).stdout;
  }

  noteLog(line: string) {
    const { level, msg, err } = JSON.parse(line);
    const text = `${msg}: ${err?.message}`;
    if (level >= ERROR_LEVEL) this.loggedErrors.set(text, (this.loggedErrors.get(text) ?? 0) + 1);
  }

  async destroy() {
    for (const member of [...this.servers, ...this.workers]) {
      await member.kill();
      member.front.close();
      member.database.close();
    }
    await this.postgres.destroy();
  }

  private async add(command: 'serve' | 'worker', members: Member[]) {
    const front = await Proxy.start({ host: LOOPBACK, port: 0 });
    const member = new Member(this, command, await this.postgres.proxy(command), front);
    members.push(member);
    await member.start();
  }
}
