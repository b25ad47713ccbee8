// The key that the local cluster makes for itself.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { KEY_BYTES } from '../platform/secrets/keyring';
import { BadInputError } from '../platform/values/errors';
import { A_SECRET_KEY, parseSecretKey } from './configuration';
import { flushDirectory } from './flush-directory';

export async function readKeyFile(file: string): Promise<Buffer | undefined> {
  if (!existsSync(file)) return undefined;
  const key = parseSecretKey((await readFile(file, 'utf8')).trim());
  if (!key) throw new BadInputError(`${file} must hold ${A_SECRET_KEY}.`);
  return key;
}

/** The file appears whole and on disk. Of several processes that start together, the first one's stays. */
export async function provideKeyFile(file: string): Promise<void> {
  if (existsSync(file)) return;
  const draft = `${file}.${randomBytes(4).toString('hex')}.partial`;
  try {
    await writeFile(draft, `${randomBytes(KEY_BYTES).toString('base64')}\n`, { mode: 0o600, flush: true });
    await link(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    await rm(draft, { force: true });
  }
  await flushDirectory(dirname(file));
}
