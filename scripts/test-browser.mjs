// npm run test:browser [-- JEST'S ARGUMENTS]: sets the checkout up, then drives the built pages in Chromium.
import { bootstrap } from './bootstrap/index.mjs';

await bootstrap({ programs: ['postgres', 'chromium'] });

process.argv.push('--config', 'jest.browser.config.js');
await import('jest/bin/jest');
