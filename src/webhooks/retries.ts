const MINUTE = 60;
const HOUR = 60 * MINUTE;

/** The schedule that Standard Webhooks suggests. */
export const DEFAULT_RETRY_SECONDS = [
  5,
  5 * MINUTE,
  30 * MINUTE,
  2 * HOUR,
  5 * HOUR,
  10 * HOUR,
  14 * HOUR,
  20 * HOUR,
  24 * HOUR,
];

const JITTER = 0.1;
const MAX_RETRY_AFTER_MS = 24 * HOUR * 1000;

/** When to try again after this many failures in a row. Null once the schedule has run out. */
export function nextAttemptTime(
  retrySeconds: readonly number[],
  failureCount: number,
  now: Date,
  retryAfter?: string,
): Date | null {
  const seconds = retrySeconds[failureCount - 1];
  if (seconds === undefined) return null;
  const delayMs = Math.max(seconds * 1000, Math.min(requestedDelayMs(retryAfter ?? '', now), MAX_RETRY_AFTER_MS));
  return new Date(now.getTime() + delayMs * (1 + JITTER * Math.random()));
}

/** Retry-After holds either seconds or a date. */
function requestedDelayMs(header: string, now: Date): number {
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now.getTime()) || 0;
}
