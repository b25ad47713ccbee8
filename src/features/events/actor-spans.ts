// Where in the event log each actor acted. An index on the log would cost every settlement, so a job notes, for each
// full stretch of events, every actor's first and last one and their types. A reader goes through the events after
// the cursor itself, so only its speed depends on a worker.
import { isLaterSequence, NO_TABLE_SCANS, planWith } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { type Job, queryAllTenants } from '../../platform/jobs/job';
import { LogCursor } from '../../platform/jobs/log-cursor';
import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { lastEventSequence } from '../../platform/writer/events';
import { ActorSpanCursor } from './actor-span-cursor.entity';

const EVENTS_PER_STRETCH = 1_000n;

/** A tenant that has filled a stretch may be busy, and should not wait for the next minute's look. */
const RETURN_AFTER_MS = 5_000;

const cursor = new LogCursor(ActorSpanCursor, 'eventSequence');

export function stretchOf(sequence: string): string {
  return `(${sequence} - 1) / ${EVENTS_PER_STRETCH}`;
}

/** SQL for the last of a tenant's events that the spans cover. */
function lastCovered(tenant: string): string {
  return `(SELECT coalesce(max(event_sequence), 0) FROM actor_span_cursors WHERE tenant_id = ${tenant})`;
}

export function isAfterSpans(sequence: string, tenant: string): string {
  return isLaterSequence(sequence, lastCovered(tenant));
}

function spansOfEvents(where: string): string {
  return `
    SELECT tenant_id, actor, ${stretchOf('sequence')} AS stretch, min(sequence) AS first_sequence,
      max(sequence) AS last_sequence, array_agg(DISTINCT type ORDER BY type)::text[] AS types
    FROM events WHERE ${where} GROUP BY 1, 2, 3`;
}

export const noteActorSpans: Job = {
  name: 'note-actor-spans',

  findDue: ({ database }) =>
    queryAllTenants(
      database,
      `SELECT tenant_id AS "tenantId" FROM book_heads AS head LEFT JOIN actor_span_cursors AS noted USING (tenant_id)
       WHERE head.event_sequence - coalesce(noted.event_sequence, 0) >= ${EVENTS_PER_STRETCH}`,
    ),

  async run({ database, clock }, { tenantId }) {
    const noted = await database.run('background', tenantId, noteNextSpans);
    if (noted === 'some') return 'now';
    return noted === 'the rest' ? new Date(clock().getTime() + RETURN_AFTER_MS) : undefined;
  },
};

/** Says how many of the full stretches that were waiting it has noted. */
export async function noteNextSpans(transaction: Transaction): Promise<'none' | 'some' | 'the rest'> {
  await planWith(transaction, NO_TABLE_SCANS);
  const noted = await cursor.lockOrCreate(transaction);
  const last = await lastEventSequence(transaction);
  const endOfFull = last - (last % EVENTS_PER_STRETCH);
  if (noted.eventSequence >= endOfFull) return 'none';
  await cursor.advance(transaction, noted, endOfFull, (where, values) =>
    transaction.query(
      `INSERT INTO actor_spans (tenant_id, actor, stretch, first_sequence, last_sequence, types) ${spansOfEvents(where)}`,
      values,
    ),
  );
  return noted.eventSequence < endOfFull ? 'some' : 'the rest';
}

/** A span that is missing or too short would keep events out of the audit log. */
export const ACTOR_SPANS_AGREE: Rule = {
  check: 'audit log',
  sql: `
    SELECT actor AS record, stretch AS position, ${mismatch({
      'the first event of its span': ['stored.first_sequence', 'logged.first_sequence'],
      'the last event of its span': ['stored.last_sequence', 'logged.last_sequence'],
      'the list of types in its span': ['stored.types', 'logged.types COLLATE "default"'],
    })} AS fault
    FROM (${spansOfEvents(`tenant_id = $1 AND sequence <= ${lastCovered('$1')}`)}) AS logged
    FULL JOIN ${own('actor_spans')} AS stored USING (tenant_id, actor, stretch)
    UNION ALL
    SELECT 'actor_span_cursors', 0, 'the cursor for the audit log is ahead of the books'
    FROM book_heads WHERE tenant_id = $1 AND event_sequence < ${lastCovered('$1')}`,
};
