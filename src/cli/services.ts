import type { Logger } from 'pino';
import '../features';
import { announceSmtp } from '../features/email/smtp-presence';
import { allPrincipals } from '../platform/access/principals';
import { Database } from '../platform/database/database';
import { migrate } from '../platform/database/migrate';
import { WakeUps } from '../platform/jobs/wake-ups';
import { Quotas } from '../platform/quotas/quotas';
import type { Services } from '../platform/services';
import type { Clock } from '../platform/values/dates';
import type { Settings } from '../platform/values/settings';
import { Writer } from '../platform/writer/writer';
import { readConfiguration } from './configuration';
import { withDatabaseUrl } from './database-access';
import { NO_LOG } from './logger';
import { reportStep } from './progress';
import { openKeyring } from './secret-keys';

export interface OpenServices extends Services {
  /** Finishes the commands under way, then closes the database. Stop the server and the worker first. */
  close(): Promise<void>;
}

/** The database must be migrated. */
export async function openServices(
  databaseUrl: string,
  settings: Settings,
  logger: Logger,
  clock: Clock = () => new Date(),
): Promise<OpenServices> {
  const database = await Database.open({ url: databaseUrl, transactionPooling: settings.transactionPooling });
  const keyring = await openKeyring(database, settings.secretKeys, logger).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  const writer = new Writer({ database, keyring, logger, clock });
  const wakeUps = new WakeUps(database, logger);
  writer.on('committed', ({ tenantId, eventTypes }) => wakeUps.announceEvents(tenantId, eventTypes));
  const host = settings.host.includes(':') ? `[${settings.host}]` : settings.host;
  const services: OpenServices = {
    database,
    writer,
    principals: allPrincipals({ database, writer, clock }),
    quotas: new Quotas(database),
    wakeUps,
    keyring,
    logger,
    clock,
    settings,
    publicUrl: settings.publicUrl ?? `http://${host}:${settings.port}`,
    async close(): Promise<void> {
      await writer.idle();
      await smtpAnnouncer?.stop();
      await wakeUps.close();
      await database.close();
    },
  };
  const smtpAnnouncer = settings.mail && announceSmtp(services);
  return services;
}

/** For a short command: the services on the migrated database, for as long as the work takes. */
export function withServices(work: (services: Services) => Promise<void>, changes?: Partial<Settings>): Promise<void> {
  return withDatabaseUrl(async (url) => {
    await migrate(url, { report: reportStep });
    const services = await openServices(url, { ...readConfiguration(), ...changes }, NO_LOG);
    await work(services).finally(() => services.close());
  });
}
