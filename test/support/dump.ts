import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';

/** Those of the texts that a dump of the database holds, as they are or as the hex of a bytea. */
export async function foundInDump(databaseUrl: string, texts: string[]) {
  const { stdout } = await promisify(execFile)(findPostgresProgram('pg_dump'), ['--data-only', databaseUrl], {
    maxBuffer: Infinity,
  });
  return texts.filter((text) => stdout.includes(text) || stdout.includes(Buffer.from(text).toString('hex')));
}
