/** @type {import("jest").Config} */
module.exports = {
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/examples/'],
  // With `isolatedModules` in tsconfig.json, ts-jest only transpiles. Its advice 151001, to set
  // `esModuleInterop`, is mistaken: `module: node20` implies it.
  transform: { '\\.ts$': ['ts-jest', { diagnostics: { ignoreCodes: [151001] } }] },
  runtime: '<rootDir>/test/support/runtime.js',
  // Jest would go through every global before and after each file, to free a sandbox that holds next to nothing.
  testEnvironmentOptions: { globalsCleanup: 'off' },
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  // Tests wait for conditions, so the limit only matters when one hangs.
  testTimeout: 120_000,
  // One more than two cores, since tests also wait for time-outs and for jobs' pauses. Each compiles the server anew.
  maxWorkers: 3,
  // Workers exit together, and each has a large heap to free. Jest's half second would report that as a leak.
  workerGracefulExitTimeout: 10_000,
};
