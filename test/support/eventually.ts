import { setTimeout } from 'node:timers/promises';

/** A check can cost as much as the work that it waits for. */
const LONGEST_PAUSE_MS = 128;

/** Repeats a check, soon at first, until it stops throwing. The limit only matters when something is broken. */
export async function eventually<Result>(check: () => Result | Promise<Result>, limitMs = 60_000): Promise<Result> {
  const deadline = Date.now() + limitMs;
  for (let pauseMs = 4; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(pauseMs);
    }
  }
}
