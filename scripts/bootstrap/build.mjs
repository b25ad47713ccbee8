import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.mjs';
import { fail, ROOT, run, say } from './shell.mjs';

const DIST = join(ROOT, 'dist');

const PARTS = {
  server: {
    sources: ['src', 'migrations', 'ormconfig.ts', 'tsconfig.json', 'package-lock.json', 'scripts/copy-fonts.mjs'],
    // Emptied first, because tsc would leave the output of a deleted source behind.
    outputs: ['src', 'migrations', 'fonts'],
    commands: [['node_modules/typescript/bin/tsc', '--noCheck'], ['scripts/copy-fonts.mjs']],
  },
  web: {
    sources: ['web', 'schema.graphql', 'src/platform/values', 'package-lock.json'],
    outputs: ['web'],
    // The second goes inside the first one's folder.
    commands: ['web', 'web/pay'].map((root) => ['node_modules/vite/bin/vite.js', 'build', root, '--logLevel', 'warn']),
  },
};

/** Builds the named parts into dist/. Without `force`, only those whose sources changed. */
export async function ensureBuilt({ parts = Object.keys(PARTS), force = false } = {}) {
  mkdirSync(DIST, { recursive: true });
  for (const name of parts) {
    const { sources, outputs, commands } = PARTS[name];
    const digest = digestOf(sources);
    const stamp = join(DIST, `.${name}-sources`);
    const isNeeded = () => force || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest;
    if (!isNeeded()) continue;
    await withLock(join(DIST, '.lock'), () => {
      if (!isNeeded()) return;
      say(`building the ${name}`);
      for (const output of [stamp, ...outputs.map((path) => join(DIST, path))]) {
        rmSync(output, { recursive: true, force: true });
      }
      if (!commands.every((command) => run([process.execPath, ...command]))) fail(`the ${name} did not build.`);
      if (name === 'server') chmodSync(join(DIST, 'src/cli/main.js'), 0o755);
      writeFileSync(stamp, digest);
    });
  }
}

/** Contents, not times: switching branches and cloning both make times meaningless. */
function digestOf(sources) {
  const hash = createHash('sha256');
  for (const file of sources.flatMap(filesUnder).sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}

function filesUnder(path) {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  return readdirSync(join(ROOT, path))
    .filter((name) => !['node_modules', 'generated'].includes(name) && !name.startsWith('.'))
    .flatMap((name) => filesUnder(join(path, name)));
}
