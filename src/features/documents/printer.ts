import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import pLimit, { type Limit } from 'p-limit';
import { Piscina } from 'piscina';
import { getOrCreate } from '../../platform/values/collections';
import { UnavailableError } from '../../platform/values/errors';
import type { Paper } from './printable';

const MAX_WAITING = 256;
const MAX_WAITING_PER_TENANT = 32;
const IDLE_THREAD_MILLISECONDS = 60_000;
/** Always printable, so most documents are checked without a thread. */
const LATIN_1 = /[ -\xff]+|\s+/g;

export interface Printed<Document extends Paper> {
  printable: Document;
  pdf: Buffer;
}

/**
 * Renders PDFs on worker threads, so that a long document never holds up a request. A tenant's documents take turns on
 * one thread, which leaves the others to other tenants.
 */
class Printer {
  private threads?: Piscina;
  private readonly checks = pLimit(1);
  private readonly queues = new Map<string, { turns: Limit; length: number }>();
  private waiting = 0;

  /** Refuses if too many are waiting. */
  async print<Document extends Paper>(tenantId: string, load: () => Promise<Document>): Promise<Printed<Document>> {
    if (this.waiting >= MAX_WAITING || (this.queues.get(tenantId)?.length ?? 0) >= MAX_WAITING_PER_TENANT) {
      throw new UnavailableError('Too many PDFs are waiting to be rendered.');
    }
    return this.printInTurn(tenantId, load);
  }

  /**
   * For a caller that bounds its own demand. The document is loaded only when its turn comes, so a waiting one
   * holds neither memory nor a connection.
   */
  async printInTurn<Document extends Paper>(
    tenantId: string,
    load: () => Promise<Document>,
  ): Promise<Printed<Document>> {
    const queue = getOrCreate(this.queues, tenantId, () => ({ turns: pLimit(1), length: 0 }));
    queue.length++;
    this.waiting++;
    try {
      return await queue.turns(async () => {
        const printable = await load();
        return { printable, pdf: Buffer.from(await this.run<Uint8Array>('renderPdf', printable)) };
      });
    } finally {
      this.waiting--;
      if (--queue.length === 0) this.queues.delete(tenantId);
    }
  }

  /**
   * The characters of each text that no font has. The fonts stay on the threads, which free them when idle.
   * It does not wait for the tenant's turn: its caller holds a connection, and the documents in line need one.
   */
  async findUnprintable(texts: readonly string[]): Promise<string[][]> {
    const doubtful = texts.map((text) => [...new Set(text.replace(LATIN_1, ''))]);
    const all = [...new Set(doubtful.flat())].join('');
    const missing = new Set(all === '' ? [] : await this.checks(() => this.run<string[]>('findUnprintable', all)));
    return doubtful.map((characters) => characters.filter((character) => missing.has(character)));
  }

  private run<Result>(name: 'renderPdf' | 'findUnprintable', argument: unknown): Promise<Result> {
    this.threads ??= openThreads();
    return this.threads.run(argument, { name }) as Promise<Result>;
  }
}

function openThreads(): Piscina {
  return new Piscina({
    filename: join(__dirname, 'pdf', `thread${extname(__filename)}`),
    // What a thread loads as it starts.
    name: 'renderPdf',
    // A thread starts without its parent's compiler, so it needs its own when the server runs from source.
    execArgv: extname(__filename) === '.ts' ? ['--require', require.resolve('tsx/cjs')] : [],
    minThreads: 0,
    maxThreads: Math.min(4, Math.max(2, availableParallelism() - 1)),
    idleTimeout: IDLE_THREAD_MILLISECONDS,
    // The default is 48 MB for each thread, and rendering fills it at once.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
}

/** One for the process, as its limits are. Threads start on demand, and an idle one does not keep the process alive. */
export const printer = new Printer();
