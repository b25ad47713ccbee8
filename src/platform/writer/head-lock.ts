import { escapeLiteral } from 'pg';
import { applicationName, type Database } from '../database/database';
import { isLockTimeout } from '../database/errors';
import { POOLS } from '../database/pools';
import { GROUP } from '../database/scope';
import { MustWait } from '../database/shared-transaction';
import type { Transaction } from '../database/transaction';
import type { Services } from '../services';
import { present } from '../values/collections';
import { BookHead } from './book-head.entity';

const MAX_HOLD_SECONDS = 10;
/** With the 2-second lock time-out, long enough to outlast a stalled writer. */
const MAX_LOCK_ATTEMPTS = 8;

// Always true. A database that is set to acknowledge commits early could lose a payment that we have confirmed.
const IS_MADE_DURABLE =
  "CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) = 'on' ELSE true END";
const WAITING = `AND ${IS_MADE_DURABLE} FOR NO KEY UPDATE`;
const AT_ONCE = `${WAITING} SKIP LOCKED`;

/** Makes this transaction the tenant's only writer. Later statements see all that earlier writers did. */
export async function lockHead(transaction: Transaction, mayWait: boolean): Promise<BookHead> {
  const table = transaction.table(BookHead);
  const [head] = await transaction.paired<object>(
    table.lookUp('tenantId', [transaction.tenantId], mayWait ? WAITING : AT_ONCE),
  );
  if (!head && !mayWait) throw new MustWait();
  return table.hydrate(present(head));
}

/** Gives a transaction from another pool a writer's name and time limits, so that it can be ended if it stalls. */
export function becomeWriter(transaction: Transaction): void {
  const { settings, idleInTransactionTimeoutMs } = POOLS.write;
  transaction.sendAhead(
    `SET LOCAL application_name = ${escapeLiteral(applicationName('write', transaction.tenantId))}`,
  );
  transaction.sendAhead(`SET LOCAL lock_timeout = '${settings.lock_timeout}'`);
  transaction.sendAhead(`SET LOCAL idle_in_transaction_session_timeout = ${idleInTransactionTimeoutMs}`);
}

/** Tries the work again for as long as a stalled writer could keep the lock from it. */
export async function outlastStalledWriters<Result>(
  { database, logger }: Pick<Services, 'database' | 'logger'>,
  tenantId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!isLockTimeout(error) || attempt === MAX_LOCK_ATTEMPTS) throw error;
      if (await evictStalledWriters(database, tenantId)) logger.warn({ tenantId }, 'ended a stalled writer');
    }
  }
}

/**
 * Ends any writer's transaction that has kept this tenant too long. No time-out does that
 * for a server that froze while it was sending a statement or receiving a result. Other tenants'
 * writers that are stuck in that way go too, since their callers may be queueing for a connection to wait on.
 */
async function evictStalledWriters(database: Database, tenantId: string): Promise<number> {
  // A group's name does not list its tenants. But no group that is well takes so long.
  const names = [tenantId, GROUP].map((each) => applicationName('write', each));
  const evicted = await database.administer(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = current_database() AND starts_with(application_name, $1) AND CASE
       WHEN application_name = ANY ($2) THEN xact_start
       WHEN state = 'active' AND wait_event_type = 'Client' THEN state_change
     END < now() - make_interval(secs => $3)`,
    [applicationName('write', ''), names, MAX_HOLD_SECONDS],
  );
  return evicted.length;
}
