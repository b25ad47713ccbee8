import { MINUTE_MS } from '../values/dates';
import { type Level, refilled, secondsUntil } from './buckets';

const LIFETIME_MS = 1_000;
/** A lease takes no more than the bucket regains in this time, so losing one costs others little. */
const MAX_REFILL_MS = 250;
/** Nor more than this part of what is left, so the last tokens are counted one by one. */
const MAX_SHARE = 1 / 16;

/** Where a principal stands after asking for tokens. */
export interface ChargeResult {
  isAdmitted: boolean;
  /** Its own bucket and its tenant's. */
  levels: [own: Level, shared: Level];
}

export function tokensIn([own, shared]: ChargeResult['levels']): number {
  return Math.max(0, Math.floor(Math.min(own.tokens, shared.tokens)));
}

export function secondsUntilAdmitted(count: number, { levels }: ChargeResult): number {
  return Math.max(1, ...levels.map((level) => secondsUntil(count, level)));
}

/**
 * What one server knows of one principal's buckets, and the tokens that it has taken from them in advance.
 * They are already paid for, so no number of servers can admit more than the buckets gave.
 */
export class Lease {
  private readonly drawnAt = performance.now();

  constructor(
    private readonly levels: ChargeResult['levels'],
    private tokens: number,
    private spent: number,
  ) {}

  /** Undefined if only the database can tell. */
  take(count: number): ChargeResult | undefined {
    const ageMs = performance.now() - this.drawnAt;
    if (ageMs > LIFETIME_MS) return undefined;
    if (count <= this.tokens) {
      this.tokens -= count;
      this.spent += count;
      return { isAdmitted: true, levels: this.levelsAfter(0) };
    }
    // Other servers only take, so the buckets hold no more than this.
    const levels = this.levelsAfter(ageMs);
    return count > tokensIn(levels) ? { isAdmitted: false, levels } : undefined;
  }

  /** Gives up the tokens that are left. Lapsed ones are lost: the bucket has regained them by now. */
  end(): { unspent: number; expectedDemand: number } {
    const ageMs = performance.now() - this.drawnAt;
    const unspent = ageMs > LIFETIME_MS ? 0 : this.tokens;
    this.tokens = 0;
    // Half a lifetime at the pace so far, but at most double, so that a short burst strands few tokens.
    return { unspent, expectedDemand: this.spent * Math.min(2, LIFETIME_MS / 2 / ageMs) || 0 };
  }

  private levelsAfter(elapsedMs: number): ChargeResult['levels'] {
    const withLease = ({ perMinute, tokens }: Level): Level =>
      refilled({ perMinute, tokens: tokens + this.tokens }, elapsedMs);
    return [withLease(this.levels[0]), withLease(this.levels[1])];
  }
}

export function leaseSize(expectedDemand: number, levels: ChargeResult['levels']): number {
  const quickRefill = (levels[0].perMinute * MAX_REFILL_MS) / MINUTE_MS;
  return Math.floor(Math.min(expectedDemand, quickRefill, tokensIn(levels) * MAX_SHARE));
}
