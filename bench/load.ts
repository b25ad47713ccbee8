import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** One keep-alive connection. It speaks just enough HTTP to cost far less than the server that it measures. */
export class Caller {
  private readonly socket: Socket;
  private chunks: Buffer[] = [];
  private bytesLeft = 0;
  private waiting?: { resolve(reply: string): void; reject(error: Error): void };

  constructor(url: string) {
    this.socket = connect({ host: '127.0.0.1', port: Number(new URL(url).port), noDelay: true });
    this.socket.on('data', (chunk) => this.receive(chunk));
    this.socket.on('error', (error) => this.waiting?.reject(error));
    this.socket.on('end', () => this.waiting?.reject(new Error('The server hung up')));
  }

  /** The reply's body. Any error or refusal ends the benchmark. The secret is a key's or a session's. */
  async send(secret: string, query: string, variables?: object): Promise<string> {
    const body = JSON.stringify({ query, variables });
    const credentials = secret.startsWith('qs_')
      ? `origin: http://bench\r\ncookie: quittance_session=${secret}`
      : `authorization: Bearer ${secret}`;
    const reply = await new Promise<string>((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.socket.write(
        `POST /graphql HTTP/1.1\r\nhost: bench\r\n${credentials}\r\ncontent-type: application/json\r\n` +
          `content-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
      );
    });
    if (reply.includes('"errors":') || reply.includes('"userErrors":[{')) throw new Error(reply.slice(0, 1_000));
    return reply.slice(reply.indexOf('\r\n\r\n') + 4);
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(chunk: Buffer): void {
    if (this.chunks.length === 0) {
      const headLength = chunk.indexOf('\r\n\r\n') + 4;
      this.bytesLeft = headLength + Number(/content-length: (\d+)/i.exec(chunk.toString('latin1', 0, headLength))?.[1]);
    }
    this.chunks.push(chunk);
    this.bytesLeft -= chunk.length;
    if (this.bytesLeft > 0) return;
    this.waiting?.resolve(Buffer.concat(this.chunks).toString());
    this.chunks = [];
  }
}

export interface Timing {
  perSecond: number;
  medianMs: number;
  p99Ms: number;
}

/** Shares the jobs among callers, each of which starts its next as soon as it has an answer. */
export async function drive<Job>(
  urls: string[],
  callerCount: number,
  jobs: Iterable<Job>,
  perform: (caller: Caller, job: Job) => Promise<unknown>,
): Promise<Timing> {
  const queue = jobs[Symbol.iterator]();
  const latenciesMs: number[] = [];
  const start = performance.now();
  await Promise.all(
    Array.from({ length: callerCount }, async (_, index) => {
      const caller = new Caller(urls[index % urls.length] ?? '');
      for (let next = queue.next(); !next.done; next = queue.next()) {
        const sent = performance.now();
        await perform(caller, next.value);
        latenciesMs.push(performance.now() - sent);
      }
      caller.close();
    }),
  );
  return timingOf(latenciesMs, performance.now() - start);
}

/** Hands out no more jobs once the time is up, so that a slow build cannot hold the benchmark for hours. */
export function* within<Job>(seconds: number, jobs: Iterable<Job>): Generator<Job> {
  const end = performance.now() + seconds * 1_000;
  for (const job of jobs) {
    yield job;
    if (performance.now() > end) return;
  }
}

/** The median time of one caller's requests, which are `count` unless they take over a second. */
export async function medianMs(
  url: string,
  count: number,
  send: (caller: Caller) => Promise<unknown>,
): Promise<number> {
  return (await drive([url], 1, within(1, range(count)), send)).medianMs;
}

/** Does the work while other callers send one request after another. */
export async function beside<Result>(
  url: string,
  callerCount: number,
  send: (caller: Caller, index: number) => Promise<unknown>,
  work: () => Promise<Result>,
): Promise<Result> {
  let isWorking = true;
  function* whileWorking(): Generator<number> {
    for (let index = 0; isWorking; index++) yield index;
  }
  const others = drive([url], callerCount, whileWorking(), send);
  const [result] = await Promise.all([work().finally(() => (isWorking = false)), others]);
  return result;
}

/** Waits for the server's background work. */
export async function until(what: string, isDone: () => Promise<boolean>): Promise<void> {
  for (const attempt of within(300, range(100_000))) {
    if (await isDone()) return;
    await sleep(Math.min(10 * attempt, 250));
  }
  throw new Error(`Gave up waiting until ${what}`);
}

export function timingOf(latenciesMs: number[], elapsedMs: number): Timing {
  return {
    perSecond: (latenciesMs.length / elapsedMs) * 1_000,
    medianMs: percentile(latenciesMs, 0.5),
    p99Ms: percentile(latenciesMs, 0.99),
  };
}

export function percentile(values: number[], fraction: number): number {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length * fraction)] ?? NaN;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function chunks<Item>(items: Item[], size: number): Item[][] {
  return range(Math.ceil(items.length / size)).map((index) => items.slice(index * size, (index + 1) * size));
}
