import { ensureBuilt } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { ensurePrograms } from './programs.mjs';

export { ensurePrograms };

/** Takes a checkout from a fresh clone to ready, skipping what is already done. It needs only Node. */
export async function bootstrap({ programs = [] } = {}) {
  ensureDependencies();
  await ensureBuilt();
  ensurePrograms(programs);
}
