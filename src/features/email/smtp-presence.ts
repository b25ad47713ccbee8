// Processes on one database may differ in their settings. One without SMTP must not decide that no mail can be sent.
import { Poller } from '../../platform/database/poller';
import type { Services } from '../../platform/services';
import { HOUR_MS } from '../../platform/values/dates';

/** Outlasts a weekend's outage. After that, the settings are taken to have been removed on purpose. */
const ABSENCE_LIMIT_MS = 72 * HOUR_MS;

/** Tells the other processes, until it is stopped, that this one has SMTP settings. */
export function announceSmtp({ database, clock, logger }: Services): Poller {
  const announce = async (): Promise<void> => {
    await database.administer(
      `INSERT INTO smtp_presence (seen_at) VALUES ($1)
       ON CONFLICT (is_only_row) DO UPDATE SET seen_at = greatest(smtp_presence.seen_at, $1)`,
      [clock()],
    );
  };
  const poller = new Poller(announce, { task: 'announce the SMTP settings', logger, intervalMs: HOUR_MS });
  poller.nudge();
  return poller;
}

/** Whether this process has SMTP settings, or another that ran lately. */
export async function anyoneHasSmtp({ database, settings, clock }: Services): Promise<boolean> {
  if (settings.mail) return true;
  const since = new Date(clock().getTime() - ABSENCE_LIMIT_MS);
  return (await database.administer('SELECT FROM smtp_presence WHERE seen_at > $1', [since])).length > 0;
}
