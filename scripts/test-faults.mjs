// npm run test:faults [-- OPTIONS]: sets the checkout up, then runs the fault test. `--help` lists the options.
import { ensureBuilt } from './bootstrap/build.mjs';
import { ensureDependencies } from './bootstrap/dependencies.mjs';
import { ensurePrograms } from './bootstrap/index.mjs';

ensureDependencies();
await ensureBuilt({ parts: ['server'] });
ensurePrograms(['postgres']);

// In this process, so that signals reach the test and it can clean up.
const tsx = await import('tsx/cjs/api');
tsx.require('../test/faults/main.ts', import.meta.url);
