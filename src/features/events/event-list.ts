// The filters of the event log, and the ways to their matches.
import { columnAsSeen } from '../../platform/access/policy';
import { isStaff, type Principal } from '../../platform/access/principal';
import { whereGiven } from '../../platform/database/paging';
import { equalsInOrder, plannedApart, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { DeniedError } from '../../platform/graphql/errors';
import type { ListIndex } from '../../platform/lists/index-choice';
import { valueIndex } from '../../platform/lists/indexes';
import { allOf } from '../../platform/lists/keyset';
import type { Selection } from '../../platform/lists/selection';
import { pluck } from '../../platform/values/collections';
import { Event } from '../../platform/writer/event.entity';
import { isAfterSpans, stretchOf } from './actor-spans';

export const MAX_ACTORS = 250;

/** The index by type leaves these out, so that settling pays nothing for it. */
const TYPES_OF_A_SETTLEMENT = ['payment.recorded', 'invoice.paid'];

export interface EventFilter {
  types?: string[] | null;
  actor?: string | null;
  subjectId?: string | null;
}

/** The events in the spans of `:actor`, and all that no span covers yet. */
const NEAR_ACTOR = `(
  SELECT event.* FROM actor_spans AS span, LATERAL ${plannedApart(`
    SELECT tenant_id, type, actor FROM events
    WHERE tenant_id = :tenantId AND sequence BETWEEN span.first_sequence AND span.last_sequence`)} AS event
  WHERE span.tenant_id = :tenantId AND span.actor = :actor
  UNION ALL
  SELECT tenant_id, type, actor FROM events WHERE tenant_id = :tenantId AND ${isAfterSpans('sequence', ':tenantId')}
)`;

export function selectEvents(principal: Principal, { types, actor, subjectId }: EventFilter): Selection<Event> {
  const hasActor = typeof actor === 'string';
  const hasSubject = typeof subjectId === 'string';
  if (hasActor && !isStaff(principal)) throw new DeniedError('FORBIDDEN', 'Only staff may filter events by actor.');
  const matches = whereGiven<Event>({
    [hasEventType(principal)]: types,
    'item.actor = ?': actor,
    'item.subject_id = ?': subjectId,
  });
  return {
    narrow: (query) => matches(query.setParameter('actor', actor)),
    indexes: [
      ...(hasSubject ? [subjectIndex(subjectId)] : []),
      ...(hasActor ? [spanIndex(actor, types)] : []),
      ...(!hasActor && areIndexed(principal, types) ? [typeIndex(types)] : []),
    ],
    countedIn: hasActor && !hasSubject ? NEAR_ACTOR : undefined,
  };
}

/** `(subject_id, tenant_id)` */
function subjectIndex(subjectId: string): ListIndex {
  const column = 'item.subject_id';
  return ({ parameter }) => ({ matches: { where: equalsInOrder(column, parameter(subjectId)), columns: [column] } });
}

/** A customer sees some events under another type than the stored one. */
function areIndexed(principal: Principal, types: EventFilter['types']): boolean {
  return isStaff(principal) && types?.every((type) => !TYPES_OF_A_SETTLEMENT.includes(type)) === true;
}

function typeIndex(types: EventFilter['types']): ListIndex {
  const leftOut = TYPES_OF_A_SETTLEMENT.map((type) => `'${type}'`).join(', ');
  return valueIndex('item.type', types, { condition: `item.type NOT IN (${leftOut})` });
}

/** Each span has a match, so a page needs no more spans than it has rows, and one for the cursor's own stretch. */
function spanIndex(actor: string, types: EventFilter['types']): ListIndex {
  return ({ keyset, parameter }) => {
    const { start, limit } = keyset.stretch;
    const isWanted = allOf(
      `span.tenant_id = :tenantId AND span.actor = ${parameter(actor)}`,
      types && `span.types && ${parameter(types)}::text[]`,
      start && keyset.from(['span.stretch'], [stretchOf(`${parameter(start[0])}::bigint`)]),
    );
    const inSpans = {
      parts: `(
        SELECT * FROM actor_spans AS span WHERE ${isWanted} ${keyset.orderBy(['span.stretch'])} LIMIT ${limit + 1}
      ) AS part`,
      where: 'item.sequence BETWEEN part.first_sequence AND part.last_sequence',
      columns: [],
    };
    const afterSpans = { where: isAfterSpans('item.sequence', ':tenantId'), columns: [] };
    return { inOrder: keyset.isAscending ? [inSpans, afterSpans] : [afterSpans, inSpans] };
  };
}

/** The sequence of each actor's latest event, newest first. */
export async function lastSequencesOfActors(transaction: Transaction): Promise<bigint[]> {
  const rows = await queryWithGenericPlan<{ sequence: bigint }>(
    transaction,
    `SELECT max(sequence) AS sequence FROM (
       SELECT actor, last_sequence AS sequence FROM actor_spans WHERE tenant_id = $1
       UNION ALL SELECT actor, sequence FROM events WHERE tenant_id = $1 AND ${isAfterSpans('sequence', '$1')}
     ) AS acts GROUP BY actor ORDER BY 1 DESC LIMIT ${MAX_ACTORS}`,
    [transaction.tenantId],
  );
  return pluck(rows, 'sequence');
}

/** For `whereGiven`: the event has one of these types, as this principal sees it. */
export function hasEventType(principal: Principal): string {
  return `${columnAsSeen(principal, Event, 'type')} = ANY (?)`;
}
