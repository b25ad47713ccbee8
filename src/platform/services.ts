import type { Logger } from 'pino';
import type { PrincipalSource } from './access/principals';
import type { Database } from './database/database';
import type { WakeUps } from './jobs/wake-ups';
import type { Quotas } from './quotas/quotas';
import type { Keyring } from './secrets/keyring';
import type { Clock } from './values/dates';
import type { Settings } from './values/settings';
import type { Writer } from './writer/writer';

/** What one process shares between its API, its routes and its worker. */
export interface Services {
  readonly database: Database;
  readonly writer: Writer;
  readonly principals: PrincipalSource;
  readonly quotas: Quotas;
  readonly wakeUps: WakeUps;
  readonly keyring: Keyring;
  readonly logger: Logger;
  readonly clock: Clock;
  readonly settings: Settings;
  /** Where links lead, with no slash at the end. Unless it is configured, it is known once the server listens. */
  publicUrl: string;
}
