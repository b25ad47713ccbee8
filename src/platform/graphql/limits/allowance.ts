import { getHeapStatistics } from 'node:v8';
import pLimit, { type Limit } from 'p-limit';
import { BadInputError, UnavailableError } from '../../values/errors';

const MIB = 1_048_576;
const MAX_REQUEST_BYTES = 32 * MIB;
/** Per tenant. All tenants together get twice as much: a quarter of the heap, since the charges are estimates. */
const MAX_TENANT_BYTES = Math.max(MAX_REQUEST_BYTES, getHeapStatistics().heap_size_limit / 8);

/** What one row that was read, and one value in a reply, count beyond their text. */
export const ROW_BYTES = 256;
export const VALUE_BYTES = 128;
/** What each value of a `@Costly` field counts, so that a request has about 2,000 of them at most. */
export const COSTLY_BYTES = 16_384;

/** Enough to share round trips, and few enough that little is on its way when the allowance runs out. */
const MAX_READS_UNDER_WAY = 4;

// The heap belongs to the process, and so do these.
const heldByTenant = new Map<string, number>();
let heldInAll = 0;

export function bytesInFlight(): number {
  return heldInAll;
}

/** The memory that one request holds, counted as it grows. */
export class Allowance {
  private held = 0;
  private isReleased = false;
  private failure?: Error;
  private reads?: Limit;

  constructor(private readonly tenantId: string) {}

  /** How much more could be charged now. */
  get room(): number {
    return this.failure ? 0 : Math.min(MAX_REQUEST_BYTES - this.held, this.sharedRoom);
  }

  /** Runs a read that charges this allowance, unless the request has failed or ended by then. */
  inTurn<Result>(read: () => Promise<Result>): Promise<Result> {
    this.reads ??= pLimit(MAX_READS_UNDER_WAY);
    return this.reads(() => {
      if (this.isReleased) throw this.failure ?? new UnavailableError('The request has ended.');
      return read();
    });
  }

  /** Once this has thrown, it always does, so that the request winds down. */
  charge(bytes: number, limit = Infinity): void {
    if (bytes > Math.min(this.room, limit)) {
      this.failure ??=
        this.held + bytes > MAX_REQUEST_BYTES
          ? new BadInputError(
              `The reply would take more than ${MAX_REQUEST_BYTES / MIB} MiB to build. Ask for smaller pages or fewer fields.`,
            )
          : new UnavailableError('The server is holding too many large requests.');
      // Straight away, or the requests beside it would all fail too.
      this.release();
      throw this.failure;
    }
    this.held += bytes;
    if (!this.isReleased) this.share(bytes);
  }

  /** Returns what it held. */
  release(): number {
    if (!this.isReleased) this.share(-this.held);
    this.isReleased = true;
    return this.held;
  }

  private get sharedRoom(): number {
    return Math.min(MAX_TENANT_BYTES - (heldByTenant.get(this.tenantId) ?? 0), 2 * MAX_TENANT_BYTES - heldInAll);
  }

  private share(bytes: number): void {
    const held = (heldByTenant.get(this.tenantId) ?? 0) + bytes;
    if (held > 0) heldByTenant.set(this.tenantId, held);
    else heldByTenant.delete(this.tenantId);
    heldInAll += bytes;
  }
}
