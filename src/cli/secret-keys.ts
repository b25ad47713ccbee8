import type { Logger } from 'pino';
import type { Database } from '../platform/database/database';
import { encryptGroup } from '../platform/secrets/encrypt-group';
import { Keyring } from '../platform/secrets/keyring';
import { describeLoss, findSecretGroups, type SecretGroup, unreadableOf } from '../platform/secrets/secret-groups';
import { BadInputError } from '../platform/values/errors';
import type { SecretKeys } from '../platform/values/settings';
import { provideKeyFile, readKeyFile } from './secret-key-file';

/** Without `--yes`, so that whoever pastes it into a shell that lacks the servers' key first sees all that would go. */
const DISCARD = '`quittance secrets discard`';

/** The configured keys, as they are. An operator's own takes over from the local cluster's, which then only decrypts. */
export async function readKeyring({ current, spare, file }: SecretKeys): Promise<Keyring> {
  const selfMade = file ? await readKeyFile(file) : undefined;
  if (!selfMade) return new Keyring({ current, spare });
  return new Keyring(
    current ? { current, spare: [...spare, selfMade] } : { current: selfMade, spare, isSelfMade: true },
  );
}

/**
 * The keyring of a process that may store secrets. It encrypts those that are still in the clear. A key that does not
 * fit is refused. With no key at all, as after a restore, the books open and only the secrets wait.
 */
export async function openKeyring(database: Database, keys: SecretKeys, logger?: Logger): Promise<Keyring> {
  const groups = await findSecretGroups(database);
  if (keys.file && !keys.current && groups.every(({ fingerprint }) => !fingerprint)) await provideKeyFile(keys.file);
  const keyring = await readKeyring(keys);

  const unreadable = unreadableOf(groups, keyring);
  if (unreadable.length > 0 && keyring.fingerprints.length > 0) {
    throw new BadInputError(
      `${keys.current || !keys.file ? 'QUITTANCE_SECRET_KEY' : keys.file} is not the key that encrypted some stored secrets, which \`quittance secrets status\` lists. Set theirs in QUITTANCE_SECRET_KEY or QUITTANCE_SPARE_SECRET_KEYS. If it is lost, ${DISCARD} gives them up for good, and leaves the books whole.`,
    );
  }
  if (unreadable.length > 0) logger?.warn(describeUnreadable(unreadable, keys));

  for (const group of groups) {
    if (!group.fingerprint && keyring.encrypts(group.kind)) await encryptGroup(database, keyring, group);
  }
  return keyring;
}

export function describeUnreadable(unreadable: SecretGroup[], { file }: SecretKeys): string {
  const orFile = file ? `, or copy the old data directory's key to ${file}` : '';
  return `The books are whole, but the key to these secrets is missing:

${describeLoss(unreadable)}

Set that key as QUITTANCE_SECRET_KEY${orFile}, and they work again. If it is lost, run ${DISCARD} and do as each line says.`;
}
