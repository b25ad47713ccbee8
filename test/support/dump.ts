import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';

/** Those of the texts that a dump of the database holds, as they are or as the hex of a bytea. */
export function foundInDump(databaseUrl: string, texts: string[]) {
  return foundInOutput('pg_dump', ['--data-only', databaseUrl], texts);
}

/** The same for a file of `quittance backup`, which is compressed. */
export function foundInBackup(file: string, texts: string[]) {
  return foundInOutput('pg_restore', ['--file=-', file], texts);
}

async function foundInOutput(program: 'pg_dump' | 'pg_restore', args: string[], texts: string[]) {
  const { stdout } = await promisify(execFile)(findPostgresProgram(program), args, { maxBuffer: Infinity });
  return texts.filter((text) => stdout.includes(text) || stdout.includes(Buffer.from(text).toString('hex')));
}

/** The lines that define the database's tables, indexes, rules and functions. */
export async function definitionsIn(databaseUrl: string) {
  const args = ['--schema-only', '--no-owner', '--no-privileges', databaseUrl];
  const { stdout } = await promisify(execFile)(findPostgresProgram('pg_dump'), args, { maxBuffer: Infinity });
  return stdout.split('\n').filter((line) => !line.startsWith('\\'));
}
