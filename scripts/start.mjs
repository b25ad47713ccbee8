// npm start [-- COMMAND OR OPTIONS]: sets the checkout up, then runs `quittance`, by default `serve`.
import { bootstrap } from './bootstrap/index.mjs';

await bootstrap({ programs: process.env.DATABASE_URL ? [] : ['postgres'] });

if ((process.argv[2] ?? '-').startsWith('-')) process.argv.splice(2, 0, 'serve');
// In this process, so that signals reach the server.
await import('../dist/src/cli/main.js');
