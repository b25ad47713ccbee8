/** @type {import("jest").Config} */
module.exports = {
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/examples/'],
  // With `isolatedModules` in tsconfig.json, ts-jest only transpiles. Its advice 151001, to set
  // `esModuleInterop`, is mistaken: `module: node20` implies it.
  transform: { '\\.ts$': ['ts-jest', { diagnostics: { ignoreCodes: [151001] } }] },
  runtime: '<rootDir>/test/support/runtime.js',
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  // Tests wait for conditions, so the limit only matters when one hangs.
  testTimeout: 120_000,
  // One more than two cores, since tests also wait for time-outs and for the disk.
  maxWorkers: 3,
};
