import { Args, FieldResolver, Resolver, Root } from 'type-graphql';
import { visibleKindOf } from '../../../platform/access/policy';
import type { Page } from '../../../platform/database/paging';
import { withTenantHidden } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { declared } from '../../../platform/features';
import { findNode } from '../../../platform/graphql/node.resolver';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { JsonScalar } from '../../../platform/graphql/scalars';
import { Node } from '../../../platform/graphql/types';
import { indexBy, pluck, present } from '../../../platform/values/collections';
import { Event } from '../../../platform/writer/event.entity';
import { EVENT_LOG, eventCursorAt, eventId, lastEventSequence } from '../../../platform/writer/events';
import { eventData } from '../../../platform/writer/snapshots';
import { lastSequencesOfActors, MAX_ACTORS, selectEvents } from '../event-list';
import { EventConnection, EventObjectType, EventsArgs } from './event.types';

@Resolver(() => EventObjectType)
export class EventResolver {
  @QueryFor('READER', () => EventConnection, 'The event log, oldest first.')
  events(@Args(() => EventsArgs) args: EventsArgs, @Reads() reader: Reader): Promise<Page<Event>> {
    return reader.page(EVENT_LOG, args, selectEvents(reader.principal, args));
  }

  @QueryFor('READER', () => EventConnection, 'The event log, newest first.')
  recentEvents(@Args(() => EventsArgs) args: EventsArgs, @Reads() reader: Reader): Promise<Page<Event>> {
    return reader.page({ ...EVENT_LOG, direction: 'DESC' }, args, selectEvents(reader.principal, args));
  }

  @QueryFor(
    'READER',
    () => [EventObjectType],
    `Who has acted: the latest event of each person, key or part of the server, newest first. At most ${MAX_ACTORS}.`,
  )
  async lastEventOfEachActor(@Reads() reader: Reader): Promise<Event[]> {
    const sequences = await lastSequencesOfActors(await reader.transaction());
    return Promise.all(sequences.map(async (sequence) => present(await reader.findBy(Event, 'sequence', sequence))));
  }

  @QueryFor(
    'READER',
    () => String,
    "The end of the event log in this query's snapshot. Follow events from here to miss nothing after a list.",
  )
  async eventCursor(@Reads() reader: Reader): Promise<string> {
    const transaction = await reader.transaction();
    return eventCursorAt(transaction, await lastEventSequence(transaction));
  }

  @QueryFor('READER', () => [String], 'Every type of event that this release writes.')
  eventTypes(): string[] {
    return declared('eventTypes');
  }

  @FieldResolver()
  id(@Root() event: Event): string {
    return eventId(event);
  }

  @NullableRelation(
    () => Node,
    "The subject in its present state. Every change to an invoice's status or amounts has an event about that invoice.",
  )
  subject(@Root() { subjectId }: Event, @Reads() reader: Reader): Promise<object | undefined> {
    return findNode(reader, subjectId);
  }

  @FieldResolver(() => JsonScalar, {
    nullable: true,
    description:
      'The subject as it was then, with its `id`, and amounts as in the API. Staff only, and about a key, an endpoint or a Stripe event ADMIN only.',
  })
  data(@Root() event: Event, @Reads() reader: Reader): object | undefined {
    return visibleKindOf(reader.principal, event.subjectId) && eventData(event);
  }

  @NullableRelation(
    () => EventObjectType,
    "The last event before it about the same subject. Compare the two's `data` to see what changed. Staff only.",
  )
  async previous(@Root() { subjectId, sequence }: Event, @Reads() reader: Reader): Promise<Event | undefined> {
    const previous = await reader.load(previousSequences, { subjectId, sequence: String(sequence) });
    return previous ? reader.findBy(Event, 'sequence', BigInt(previous)) : undefined;
  }
}

const PREVIOUS_SEQUENCES = `
  SELECT sequence::text, previous::text FROM (
    SELECT sequence, lag(sequence) OVER (PARTITION BY subject_id ORDER BY sequence) AS previous
    FROM events WHERE tenant_id = $1 AND subject_id = ANY ($2)
  ) AS history WHERE sequence = ANY ($3)`;

async function previousSequences(
  transaction: Transaction,
  events: readonly { subjectId: string; sequence: string }[],
): Promise<(string | null | undefined)[]> {
  const rows = await transaction.query<{ sequence: string; previous: string | null }>(
    withTenantHidden(transaction, PREVIOUS_SEQUENCES),
    [transaction.tenantId, pluck(events, 'subjectId'), pluck(events, 'sequence')],
  );
  const bySequence = indexBy(rows, ({ sequence }) => sequence);
  return events.map(({ sequence }) => bySequence.get(sequence)?.previous);
}
