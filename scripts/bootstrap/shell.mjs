import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';

export const ROOT = dirname(dirname(import.meta.dirname));

const STDERR = 2;

/** Set-up speaks on stderr, so that a command's own output can be piped. */
export function say(message) {
  console.error(`quittance: ${message}`);
}

export function fail(message) {
  say(message);
  process.exit(1);
}

/** Runs a set-up step in the checkout, and tells whether it succeeded. */
export function run([program, ...args]) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ['inherit', STDERR, STDERR] }).status === 0;
}

export function isOnPath(program) {
  return spawnSync('/bin/sh', ['-c', 'command -v "$0"', program]).status === 0;
}
