/** @type {import("jest").Config} */
module.exports = {
  ...require('./jest.config'),
  testMatch: ['<rootDir>/test/browser/*.browser.ts'],
  // One test walks through dozens of pages.
  testTimeout: 600_000,
  // Each has a Chromium, which keeps a core busy.
  maxWorkers: 2,
};
