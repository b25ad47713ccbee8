import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { HOLD_NOTICE } from '../../platform/jobs/outbound-hold';
import { findSecretGroups, unreadableOf } from '../../platform/secrets/secret-groups';
import type { SecretKeys } from '../../platform/values/settings';
import { backUp } from '../backup/backup';
import { restore } from '../backup/restore';
import { readConfiguration } from '../configuration';
import { whileOpen, withDatabaseUrl } from '../database-access';
import { clearProgress, showProgress } from '../progress';
import { describeUnreadable, readKeyring } from '../secret-keys';

export const backupCommand = new Command('backup')
  .description('save all tenants to a new file, while servers go on running')
  .argument('<file>', "in pg_dump's custom format")
  .action(async (file: string) => {
    showProgress(`Saving to ${file}`);
    await withDatabaseUrl((url) => backUp(url, file)).finally(clearProgress);
    console.log(`Saved ${file}. It holds every tenant's books and secrets: keep it private.`);
    console.log(whereTheKeyIs(readConfiguration().secretKeys));
  });

export const restoreCommand = new Command('restore')
  .description('load a backup into a database without books, and hold its email and webhooks')
  .argument('<file>', 'made by quittance backup')
  .action(async (file: string) => {
    showProgress(`Restoring ${file}`);
    const { secretKeys } = readConfiguration();
    const keyring = await readKeyring(secretKeys);
    const groups = await withDatabaseUrl(async (url) => {
      await restore(url, file);
      return whileOpen(url, findSecretGroups);
    }).finally(clearProgress);
    console.log(`Restored ${file}.\n\n${HOLD_NOTICE}`);
    const unreadable = unreadableOf(groups, keyring);
    if (unreadable.length > 0) console.log(`\n${describeUnreadable(unreadable, secretKeys)}`);
  });

function whereTheKeyIs({ current, file }: SecretKeys): string {
  // A scheduled backup needs no key, so the servers may have one that it was not given.
  const variable = current ? 'QUITTANCE_SECRET_KEY' : "the servers' QUITTANCE_SECRET_KEY, if they have one";
  const place = file && existsSync(file) ? `${file}, and in ${variable}` : variable;
  return `It does not hold the key to encrypted secrets, which is in ${place}. Keep a copy of that apart.`;
}
