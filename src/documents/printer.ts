import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { Piscina } from 'piscina';
import type { Printable } from './printable';

const MAX_WAITING = 256;
const MAX_WAITING_PER_TENANT = 32;
const IDLE_THREAD_MILLISECONDS = 60_000;

export class PrinterBusyError extends Error {
  constructor() {
    super('Too many PDFs are waiting to be rendered. Try again in a moment.');
  }
}

/**
 * Renders PDFs on worker threads, so that a long document never holds up a request. A tenant's documents take turns on
 * one thread, which leaves the others to other tenants.
 */
export class PdfPrinter {
  private readonly threads = new Piscina<Printable, Uint8Array>({
    filename: join(__dirname, 'pdf', `render${extname(__filename)}`),
    name: 'renderPdf',
    // A thread starts without its parent's compiler, so it needs its own when the server runs from source.
    execArgv: extname(__filename) === '.ts' ? ['--require', require.resolve('tsx/cjs')] : [],
    minThreads: 0,
    maxThreads: Math.min(4, Math.max(2, availableParallelism() - 1)),
    idleTimeout: IDLE_THREAD_MILLISECONDS,
  });
  private readonly queues = new Map<string, { last: Promise<unknown>; length: number }>();
  private waiting = 0;

  async print(tenantId: string, printable: Printable): Promise<Buffer> {
    const queue = this.queues.get(tenantId) ?? { last: Promise.resolve(), length: 0 };
    if (this.waiting >= MAX_WAITING || queue.length >= MAX_WAITING_PER_TENANT) throw new PrinterBusyError();

    const rendering = queue.last.then(() => this.threads.run(printable));
    queue.last = Promise.allSettled([rendering]);
    queue.length++;
    this.waiting++;
    this.queues.set(tenantId, queue);
    try {
      return Buffer.from(await rendering);
    } finally {
      this.waiting--;
      if (--queue.length === 0) this.queues.delete(tenantId);
    }
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }
}
