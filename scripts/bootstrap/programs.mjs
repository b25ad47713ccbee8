import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { fail, isOnPath, run, say } from './shell.mjs';

/** The system programs that this checkout may need, and each one's package. */
const PROGRAMS = {
  postgres: { apt: 'postgresql', brew: 'postgresql@17', conda: 'postgresql' },
  curl: { apt: 'curl', brew: 'curl', conda: 'curl' },
  hledger: { apt: 'hledger', brew: 'hledger' },
  pdftotext: { apt: 'poppler-utils', brew: 'poppler', conda: 'poppler' },
  python3: { apt: 'python3', brew: 'python', conda: 'python' },
  pgbouncer: { apt: 'pgbouncer', brew: 'pgbouncer' },
  nginx: { apt: 'nginx', brew: 'nginx', conda: 'nginx' },
  openssl: { apt: 'openssl', brew: 'openssl', conda: 'openssl' },
  chromium: { apt: 'chromium', brew: 'chromium' },
  zbarimg: { apt: 'zbar-tools', brew: 'zbar', conda: 'zbar' },
};

/**
 * Installs whichever of these programs are missing, and puts them on this process's PATH. If that
 * fails it prints the command to run, and exits unless they are `optional`. Build the server first.
 */
export function ensurePrograms(names, { optional = false } = {}) {
  const privateBin = join(binaries().privateProgramsDirectory(), 'bin');
  process.env.PATH = [process.env.PATH, '/usr/sbin', privateBin].join(delimiter);
  let missing = names.filter(isMissing);
  if (missing.length === 0) return;
  for (const installer of [apt(), homebrew(), conda()]) {
    const packages = missing.flatMap((name) => PROGRAMS[name][installer?.name] ?? []);
    if (packages.length === 0) continue;
    const command = [...installer.install, ...packages];
    say(`not found: ${missing.join(', ')}. Installing with: ${command.join(' ')}`);
    if (installer.refresh) run(installer.refresh);
    run(command);
    missing = missing.filter(isMissing);
  }
  if (missing.length > 0) (optional ? say : fail)(`could not install ${missing.join(', ')}. ${advice(missing)}`);
}

function isMissing(name) {
  return name === 'postgres' ? binaries().listPostgresInstallations().length === 0 : !isOnPath(name);
}

/** The server's own search, so that set-up and server agree on what counts as installed. */
function binaries() {
  return createRequire(import.meta.url)('../../dist/src/platform/database/local-cluster/binaries.js');
}

function apt() {
  const isRoot = process.getuid() === 0;
  if (!isOnPath('apt-get') || !(isRoot || canSudo())) return undefined;
  const aptGet = [...(isRoot ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  return {
    name: 'apt',
    refresh: [...aptGet, 'update'],
    install: [...aptGet, '-o', 'DPkg::Lock::Timeout=300', 'install', '--no-install-recommends'],
  };
}

function canSudo() {
  return isOnPath('sudo') && (process.stdin.isTTY || spawnSync('sudo', ['-n', 'true']).status === 0);
}

function homebrew() {
  return isOnPath('brew') ? { name: 'brew', install: ['brew', 'install'] } : undefined;
}

function conda() {
  const program = ['micromamba', 'mamba', 'conda'].find(isOnPath);
  if (!program) return undefined;
  const prefix = binaries().privateProgramsDirectory();
  const verb = existsSync(join(prefix, 'conda-meta')) ? 'install' : 'create';
  return {
    name: 'conda',
    install: [program, verb, '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'],
  };
}

function advice(missing) {
  const packages = (installer) => missing.map((name) => PROGRAMS[name][installer]).join(' ');
  const version = missing.includes('postgres') ? 'PostgreSQL must be version 15 or later. ' : '';
  if (process.platform === 'darwin') return `${version}Run: brew install ${packages('brew')}`;
  if (isOnPath('apt-get')) return `${version}Run: sudo apt-get install ${packages('apt')}`;
  return `${version}Use your system's package manager, or run: brew install ${packages('brew')}`;
}
