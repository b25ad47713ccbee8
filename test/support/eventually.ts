import { setTimeout } from 'node:timers/promises';

/** Repeats a check until it stops throwing. The limit only matters when something is broken. */
export async function eventually<Result>(check: () => Result | Promise<Result>, limitMs = 60_000): Promise<Result> {
  const deadline = Date.now() + limitMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(25);
    }
  }
}
