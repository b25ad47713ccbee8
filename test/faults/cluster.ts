import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { StripeStandIn } from '../stripe/stand-in/stand-in';
import { ALLOW_LOOPBACK } from '../support/receiver';
import { Disk } from './disk';
import { type DatabaseProxy, Postgres } from './postgres';
import { intercept, type Link, type Moment, Proxy } from './proxy';
import { RELEASED_DUMP } from './stories/released';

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
    const env = { ...this.cluster.environment, DATABASE_URL: this.database.url, QUITTANCE_LOG_LEVEL: logLevel };
    const options = this.command === 'serve' ? ['--no-worker'] : [];
    const child = (this.child = spawn(process.execPath, [CLI, this.command, ...options], { env }));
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

/** Acts on the first of these processes whose traffic with PostgreSQL comes to the moment. */
export async function strike(members: Member[], moment: Moment, act: (member: Member) => void) {
  const memberOf = ({ proxy }: Link) => members.find(({ database }) => database === proxy)!;
  const proxies = members.map(({ database }) => database);
  const link = await intercept(proxies, moment, (link) => act(memberOf(link)));
  return { link, member: memberOf(link) };
}

/** PostgreSQL, two servers, two workers and a stand-in for Stripe. */
export class Cluster {
  readonly postgres = new Postgres();
  readonly disk = new Disk(this.postgres);
  readonly stripe = new StripeStandIn();
  readonly secretKey = randomBytes(32);
  readonly servers: Member[] = [];
  readonly workers: Member[] = [];
  /** What the processes logged as errors, and how often. */
  readonly loggedErrors = new Map<string, number>();

  /** `onDeath` hears of any process that ends without being killed. */
  constructor(readonly onDeath: (error: Error) => void) {}

  get environment() {
    return {
      ...SETTINGS,
      DATABASE_URL: this.postgres.url,
      QUITTANCE_SECRET_KEY: this.secretKey.toString('base64'),
      QUITTANCE_STRIPE_API_URL: this.stripe.url,
    };
  }

  /** On the books that the released version wrote. */
  async start() {
    await Promise.all([this.postgres.create(), this.stripe.start()]);
    await this.postgres.restore(RELEASED_DUMP);
    await this.run('migrate');
    await this.disk.install();
    await Promise.all([
      this.add('serve', this.servers),
      this.add('serve', this.servers),
      this.add('worker', this.workers),
      this.add('worker', this.workers),
    ]);
  }

  /** What a short `quittance` command prints. It throws if the command fails. */
  async run(...args: string[]) {
    return (await promisify(execFile)(process.execPath, [CLI, ...args], { env: this.environment })).stdout;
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
