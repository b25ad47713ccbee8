// npm test [-- JEST'S ARGUMENTS]: sets the checkout up, then runs Jest.
import { bootstrap, ensurePrograms } from './bootstrap/index.mjs';

await bootstrap({ programs: ['postgres'] });
// Without these only the tests that use them fail, which is better than running none.
ensurePrograms(['curl', 'hledger', 'nginx', 'openssl', 'pdftotext', 'pgbouncer', 'python3', 'zbarimg'], {
  optional: true,
});

await import('jest/bin/jest');
