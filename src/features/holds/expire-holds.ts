// A hold lapses without this job. It stores the fact and emits the event, and so keeps reading what is available short.
import { serverTask } from '../../platform/access/principal';
import { queryWithGenericPlan } from '../../platform/database/planner';
import { type Job, queryAllTenants } from '../../platform/jobs/job';
import { pluck } from '../../platform/values/collections';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { closeHold } from './close-hold';
import { holdSnapshot } from './hold-snapshot';
import { Hold } from './hold.entity';

/** Each may have a thousand entries, and the tenant's lock is held meanwhile. */
const HOLDS_PER_COMMIT = 50;
const EXPIRING = 'holds WHERE closed_at IS NULL AND expires_at IS NOT NULL';
const SOONEST = `SELECT id, expires_at AS "expiresAt" FROM ${EXPIRING} AND tenant_id = $1`;

export const expireHolds: Job = {
  name: 'expire-holds',
  wakeOn: ['hold.placed'],
  pauseMs: () => 1_000,

  findDue: ({ database }) =>
    queryAllTenants(database, `SELECT tenant_id AS "tenantId", min(expires_at) AS "when" FROM ${EXPIRING} GROUP BY 1`),

  async run({ database, writer, clock }, { tenantId }) {
    const [next] = await database.run('background', tenantId, (transaction) =>
      queryWithGenericPlan<{ expiresAt: Date }>(transaction, `${SOONEST} ORDER BY expires_at LIMIT 1`, [tenantId]),
    );
    if (!next || next.expiresAt > clock()) return next?.expiresAt;
    const { result } = await writer.submit(serverTask(tenantId, 'scheduler'), expireLapsedHolds, {});
    // Otherwise it pauses first, so that holds which lapse one after another share a commit.
    return result?.hasMore ? 'now' : clock();
  },
};

export const expireLapsedHolds: Operation<object, { hasMore: boolean }> = {
  name: 'expireHolds',
  returns: {},

  async decide(books) {
    const { transaction } = books;
    const lapsed = await queryWithGenericPlan<{ id: string }>(
      transaction,
      `${SOONEST} AND expires_at <= $2 ORDER BY expires_at LIMIT ${HOLDS_PER_COMMIT}`,
      [transaction.tenantId, books.now],
    );
    // Unlike a result, the server's own refusal is not stored.
    if (lapsed.length === 0) throw new Refusal('NOT_FOUND', [], 'No hold has lapsed.');
    for (const hold of await transaction.findAll(Hold, 'id', pluck(lapsed, 'id'))) {
      closeHold(books, hold, 'EXPIRED');
      books.emit('hold.expired', holdSnapshot(hold));
    }
    return { hasMore: lapsed.length === HOLDS_PER_COMMIT };
  },
};
