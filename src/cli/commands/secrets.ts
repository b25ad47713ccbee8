import { Command } from 'commander';
import type { Database } from '../../platform/database/database';
import { encryptGroup } from '../../platform/secrets/encrypt-group';
import type { Keyring } from '../../platform/secrets/keyring';
import {
  describeLoss,
  discard,
  findSecretGroups,
  type SecretGroup,
  unreadableOf,
} from '../../platform/secrets/secret-groups';
import { present } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import { readConfiguration } from '../configuration';
import { withDatabase, withExistingBooks } from '../database-access';
import { describeUnreadable, openKeyring, readKeyring } from '../secret-keys';

export const secretsCommand = new Command('secrets').description('look after the stored secrets and their key');
secretsCommand
  .command('status')
  .description('count the secrets under each key, and name those that cannot be read')
  .action(() => withExistingBooks(showStatus));
secretsCommand
  .command('rotate')
  .description('encrypt every secret under QUITTANCE_SECRET_KEY, reading with QUITTANCE_SPARE_SECRET_KEYS')
  .action(() => withDatabase(rotate));
secretsCommand
  .command('discard')
  .description('give up the secrets whose key is lost, so that they can be entered again')
  .option('--yes', 'do it, and do not only list them')
  .action(({ yes = false }: { yes?: boolean }) => withDatabase((database) => discardUnreadable(database, yes)));

async function showStatus(database: Database): Promise<void> {
  const { secretKeys } = readConfiguration();
  const keyring = await readKeyring(secretKeys);
  const groups = await findSecretGroups(database);
  const counts = new Map<string, number>();
  for (const { kind, fingerprint, count } of groups) {
    const label = `${kind.name}, ${describeKey(fingerprint, keyring)}`;
    counts.set(label, count + (counts.get(label) ?? 0));
  }
  for (const [label, count] of counts) console.log(`${label}: ${count}`);
  const unreadable = unreadableOf(groups, keyring);
  console.log(`\n${unreadable.length > 0 ? describeUnreadable(unreadable, secretKeys) : 'No key is missing.'}`);
}

function describeKey(fingerprint: string, { currentFingerprint, fingerprints }: Keyring): string {
  if (!fingerprint) return 'in the clear';
  if (fingerprint === currentFingerprint) return `under the current key ${fingerprint}`;
  return `under the ${fingerprints.includes(fingerprint) ? 'spare' : 'missing'} key ${fingerprint}`;
}

async function rotate(database: Database): Promise<void> {
  const { secretKeys } = readConfiguration();
  if (!secretKeys.current) {
    throw new BadInputError('Set QUITTANCE_SECRET_KEY to the new key, and QUITTANCE_SPARE_SECRET_KEYS to the old one.');
  }
  const keyring = await openKeyring(database, secretKeys);
  const findStale = async (): Promise<SecretGroup[]> =>
    (await findSecretGroups(database)).filter(({ fingerprint }) => fingerprint !== keyring.currentFingerprint);

  let count = 0;
  for (const group of await findStale()) count += await encryptGroup(database, keyring, group);
  const left = await findStale();
  if (left.length > 0) {
    const names = new Set(left.map(({ kind, tenantId }) => `${kind.name} of ${tenantId}`));
    throw new BadInputError(
      `Still under another key: ${[...names].join(', ')}. Give every server the new key as QUITTANCE_SECRET_KEY, and run this again. What stays even then is damaged: remove the old key, and run \`quittance secrets discard\`.`,
    );
  }
  console.log(`Encrypted ${count} anew. Every secret is under the key ${present(keyring.currentFingerprint)}.`);
  console.log('Only earlier backups need the old key now.');
}

async function discardUnreadable(database: Database, isConfirmed: boolean): Promise<void> {
  const { secretKeys } = readConfiguration();
  const unreadable = unreadableOf(await findSecretGroups(database), await readKeyring(secretKeys));
  if (unreadable.length === 0) {
    console.log('Every secret can be read. Nothing was discarded.');
    return;
  }
  if (!isConfirmed) {
    console.log(`The keys that this command was given do not open:\n\n${describeLoss(unreadable)}\n`);
    throw new BadInputError('Nothing was changed. To discard these for good, add --yes.');
  }
  for (const group of unreadable) {
    await database.run('background', group.tenantId, (transaction) => discard(transaction, group));
  }
  // What replaces a secret is encrypted at once, and the local cluster may now make itself a key.
  await openKeyring(database, secretKeys);
  console.log(`Discarded:\n\n${describeLoss(unreadable)}\n\nRestart any server that has no key.`);
}
