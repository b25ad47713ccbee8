import { execFileSync } from 'node:child_process';

/** The tests keep every core busy, and run much code seldom, so V8's work in the background does not pay. */
const FLAGS = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=64',
  '--initial-old-space-size=1000',
  '--single-threaded-gc',
  '--no-flush-bytecode',
  '--interrupt-budget=600000',
  '--no-wasm-dynamic-tiering',
  '--no-wasm-tier-up',
];

/** For Jest's workers and the commands that they start. Flags come and go, and Node does not start with one that it lacks. */
export function tuneV8() {
  const options = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });
  const known = FLAGS.filter((flag) => options.includes(`  --${/^--(?:no-)?([^=]+)/.exec(flag)![1]} (`));
  process.execArgv.push(...known);
  process.env.TEST_V8_FLAGS = known.join(' ');
}
