import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import { type LocalCluster, openLocalCluster } from '../src/platform/database/local-cluster';
import { migrate } from '../src/platform/database/migrate';
import { StripeStandIn } from '../test/stripe/stand-in/stand-in';

export const THIS_BUILD = join(__dirname, '..');
const CLI = 'dist/src/cli/main.js';
const SECRET_KEY = randomBytes(32).toString('base64');
const REPORT_MEMORY = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;

export interface Program {
  /** Resolves with its peak memory in megabytes, or rejects if it fails. */
  finished: Promise<number>;
  stop(): Promise<number>;
}

export interface Server extends Program {
  url: string;
}

export interface LabOptions {
  /** Below 1, scenarios shrink. That shows whether they work, and their figures mean little. */
  scale: number;
  /** The lines that `operations` and `mutations` time. */
  lines: RegExp;
  /** Another built checkout to compare with. */
  against?: string;
}

/** A throw-away cluster with the settings that `npm start` uses, and the processes that run against it. */
export class Lab {
  private readonly children = new Set<ChildProcess>();
  private readonly receivers: HttpServer[] = [];
  private made = 0;

  private constructor(
    readonly options: LabOptions,
    readonly directory: string,
    private readonly cluster: LocalCluster,
    /** Every process calls this in place of Stripe. */
    readonly stripe: StripeStandIn,
  ) {}

  static async open(options: LabOptions): Promise<Lab> {
    const directory = mkdtempSync('/tmp/quittance-bench-');
    const cluster = await openLocalCluster({ dataDirectory: directory });
    return new Lab(options, directory, cluster, await new StripeStandIn().start());
  }

  async close(): Promise<void> {
    for (const child of this.children) child.kill('SIGKILL');
    for (const receiver of this.receivers) receiver.close().closeAllConnections();
    await Promise.all([this.cluster.close(), this.stripe.close()]);
    rmSync(this.directory, { recursive: true });
  }

  scaled(count: number): number {
    return Math.ceil(count * this.options.scale);
  }

  async emptyDatabase(): Promise<string> {
    const url = new URL(this.cluster.url);
    url.pathname = `bench_${++this.made}`;
    await sql(this.cluster.url, `CREATE DATABASE ${url.pathname.slice(1)}`);
    return url.href;
  }

  async migratedDatabase(): Promise<string> {
    const url = await this.emptyDatabase();
    await migrate(url);
    return url;
  }

  /** `quittance serve` with its defaults, logs and worker included. */
  serve(databaseUrl: string, environment: Record<string, string> = {}, build = THIS_BUILD): Promise<Server> {
    return this.listen([join(build, CLI), 'serve'], {
      DATABASE_URL: databaseUrl,
      PORT: '0',
      QUITTANCE_WEBHOOK_ALLOW_CIDRS: '127.0.0.1/32',
      ...environment,
    });
  }

  /** Runs a `quittance` command to its end, and gives its peak memory in megabytes. */
  run(databaseUrl: string, ...args: string[]): Promise<number> {
    return this.start([join(THIS_BUILD, CLI), ...args], { DATABASE_URL: databaseUrl }, '/dev/null').finished;
  }

  /** What a `quittance` command of that build prints. */
  async output(build: string, databaseUrl: string, ...args: string[]): Promise<string> {
    const file = join(this.directory, `${++this.made}.txt`);
    await this.start([join(build, CLI), ...args], { DATABASE_URL: databaseUrl }, file).finished;
    return readFileSync(file, 'utf8');
  }

  /** The URL of a new receiver of webhooks. */
  async receive(statusFor: (request: IncomingMessage) => number): Promise<string> {
    const receiver = createServer((request, response) => {
      response.statusCode = statusFor(request);
      request.resume().on('end', () => response.end());
    }).listen(0, '127.0.0.1');
    this.receivers.push(receiver);
    await once(receiver, 'listening');
    return `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  }

  /** Starts a Node program, and waits for it to print "ready at <url>". */
  async listen(args: string[], environment: Record<string, string> = {}): Promise<Server> {
    const log = join(this.directory, `${++this.made}.log`);
    const program = this.start(args, environment, log);
    for (;;) {
      const url = /ready at (\S+)/.exec(readFileSync(log, 'utf8'))?.[1];
      if (url) return { ...program, url };
      await Promise.race([sleep(50), program.finished]);
    }
  }

  private start(args: string[], environment: Record<string, string>, output: string): Program {
    const child = spawn(process.execPath, ['--import', REPORT_MEMORY, ...args], {
      env: {
        PATH: process.env.PATH,
        NODE_OPTIONS: process.env.NODE_OPTIONS,
        QUITTANCE_SECRET_KEY: SECRET_KEY,
        QUITTANCE_STRIPE_API_URL: this.stripe.url,
        ...environment,
      },
      stdio: ['ignore', openSync(output, 'a'), 'pipe'],
    });
    this.children.add(child);
    let errors = '';
    child.stderr?.on('data', (text) => (errors += String(text)));
    const finished = once(child, 'close').then(([code]) => {
      this.children.delete(child);
      if (code) throw new Error(`${args.join(' ')} failed:\n${errors}`);
      return Number(/peak (\d+)/.exec(errors)?.[1]) / 1_024;
    });
    return { finished, stop: () => (child.kill(), finished) };
  }
}

export async function sql<Row extends object>(url: string, text: string, values?: unknown[]): Promise<Row[]> {
  const client = new Client(url);
  await client.connect();
  return (await client.query<Row>(text, values).finally(() => client.end())).rows;
}
