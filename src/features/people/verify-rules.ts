import { mismatch, type Rule } from '../../platform/verify/rule';

/**
 * Finds access that was granted or taken away with no event to say so. Sorting by an expression keeps the planner
 * from reading the whole log backwards for each person.
 */
export const PEOPLE_AGREE_WITH_LOG: Rule = {
  check: 'people',
  sql: `
    SELECT id AS record, id AS position, ${mismatch({
      email: ['email', `(snapshot ->> 'email') COLLATE "C"`],
      role: ['role', "snapshot ->> 'role'"],
      status: ['status', "snapshot ->> 'status'"],
    })} AS fault
    FROM users LEFT JOIN LATERAL (
      SELECT snapshot FROM events WHERE events.tenant_id = users.tenant_id AND subject_id = users.id
      ORDER BY sequence + 0 DESC LIMIT 1
    ) AS logged ON true
    WHERE users.tenant_id = $1`,
};
