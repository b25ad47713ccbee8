import { type Job, queryAllTenants } from '../../platform/jobs/job';
import { idleBefore } from './sessions/session.entity';

/** Lapsed sessions and links open nothing. They are deleted so that nobody's network address is kept for long. */
export const forgetLapsed: Job = {
  name: 'forget-lapsed-sessions',

  findDue: ({ database, clock }) =>
    queryAllTenants(
      database,
      `SELECT tenant_id AS "tenantId" FROM sessions WHERE last_used_at <= $1
       UNION SELECT tenant_id FROM user_links WHERE expires_at <= $2`,
      [idleBefore(clock()), clock()],
    ),

  async run({ database, clock }, { tenantId }) {
    await database.run('background', tenantId, async (transaction) => {
      await transaction.query('DELETE FROM sessions WHERE tenant_id = $1 AND last_used_at <= $2', [
        tenantId,
        idleBefore(clock()),
      ]);
      await transaction.query('DELETE FROM user_links WHERE tenant_id = $1 AND expires_at <= $2', [tenantId, clock()]);
    });
    return undefined;
  },
};
