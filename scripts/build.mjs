// npm run build [-- [--if-changed] [server] [web]]
import { parseArgs } from 'node:util';
import { ensureBuilt } from './bootstrap/build.mjs';
import { ensureDependencies } from './bootstrap/dependencies.mjs';

const { values, positionals } = parseArgs({ options: { 'if-changed': { type: 'boolean' } }, allowPositionals: true });

// `prepare` runs inside an install, which must not start another.
if (process.env.npm_lifecycle_event === 'build') ensureDependencies();
await ensureBuilt({ parts: positionals.length > 0 ? positionals : undefined, force: !values['if-changed'] });
