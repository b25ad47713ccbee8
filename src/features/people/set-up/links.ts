import { create } from '../../../platform/database/entity';
import type { Transaction } from '../../../platform/database/transaction';
import type { Services } from '../../../platform/services';
import { HOUR_MS } from '../../../platform/values/dates';
import { makeSecret } from '../../access/secrets';
import { hasActiveAdmin } from '../user-changes';
import { SetUpLink } from './link.entity';

export const SET_UP_SECRET = 'qu';
const LIFETIME_MS = 24 * HOUR_MS;

/** Gives a link's URL if the database has only one tenant, in which nothing has happened yet. */
export async function offerSetUp({ database, clock, publicUrl }: Services): Promise<string | undefined> {
  const [only, another] = await database.runAcrossTenants('background', (transaction) =>
    transaction.query<{ tenantId: string; isNew: boolean }>(
      'SELECT tenant_id AS "tenantId", event_sequence = 0 AS "isNew" FROM book_heads LIMIT 2',
    ),
  );
  if (!only?.isNew || another) return undefined;

  const { tenantId } = only;
  const { secret, secretHash } = makeSecret(tenantId, SET_UP_SECRET);
  const link = create(SetUpLink, { tenantId, secretHash, expiresAt: new Date(clock().getTime() + LIFETIME_MS) });
  await database.run('background', tenantId, (transaction) => transaction.insert(SetUpLink, [link]));
  return `${publicUrl}/set-up#${secret}`;
}

/** Every link stops working once the tenant has an admin, by whatever way they joined. The last one cannot leave. */
export async function isUsable(transaction: Transaction, { expiresAt }: SetUpLink, now: Date): Promise<boolean> {
  return expiresAt > now && !(await hasActiveAdmin(transaction));
}
