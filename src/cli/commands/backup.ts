import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { HOLD_NOTICE } from '../../platform/jobs/outbound-hold';
import { findHoldings, unreadableOf } from '../../platform/secrets/holdings';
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
    for (const place of placesOfKeys(readConfiguration().secretKeys)) {
      console.log(`It does not hold the key in ${place}, which its encrypted secrets need. Keep a copy of that apart.`);
    }
  });

export const restoreCommand = new Command('restore')
  .description('load a backup into a database without books, and hold its email and webhooks')
  .argument('<file>', 'made by quittance backup')
  .action(async (file: string) => {
    showProgress(`Restoring ${file}`);
    const keyring = await readKeyring(readConfiguration().secretKeys);
    const holdings = await withDatabaseUrl(async (url) => {
      await restore(url, file);
      return whileOpen(url, findHoldings);
    }).finally(clearProgress);
    console.log(`Restored ${file}.\n\n${HOLD_NOTICE}`);
    const unreadable = unreadableOf(holdings, keyring);
    if (unreadable.length > 0) console.log(`\n${describeUnreadable(unreadable)}`);
  });

function placesOfKeys({ current, file }: SecretKeys): string[] {
  return [...(current ? ['QUITTANCE_SECRET_KEY'] : []), ...(file && existsSync(file) ? [file] : [])];
}
