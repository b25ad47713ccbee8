import { ArgsType, Field, ID } from 'type-graphql';
import { connectionOf, PageArgs } from '../../../platform/graphql/connection';
import type { Reader } from '../../../platform/graphql/reader';
import { IsEventTypes } from '../../../platform/graphql/rules';
import { BigIntScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import { NodeType, NullableField } from '../../../platform/graphql/types';
import { Event } from '../../../platform/writer/event.entity';
import { eventId, sequenceInEventId } from '../../../platform/writer/events';
import type { EventFilter } from '../event-list';

export async function findEvent(reader: Reader, id: string): Promise<Event | undefined> {
  const sequence = sequenceInEventId(id);
  const event = sequence === undefined ? undefined : await reader.findBy(Event, 'sequence', sequence);
  return event && eventId(event) === id ? event : undefined;
}

@NodeType(Event, 'Something that happened, written in the same commit as the change itself.')
export class EventObjectType {
  @Field(() => ID, { description: 'A permanent id. No other event gets it, even after a restore.' })
  id!: string;

  @Field(() => BigIntScalar, { description: "Position in the tenant's event log, in commit order, without gaps." })
  sequence!: bigint;

  @Field(() => String, { description: 'invoice.sent, invoice.paid, payment.recorded… More may come.' })
  type!: string;

  @Field(() => ID, { description: 'The id of the record that it is about.' })
  subjectId!: string;

  @NullableField(
    () => String,
    'The id of the person or API key behind it, or `stripe`, `scheduler` or `operator`. Staff only.',
  )
  actor?: string;

  @Field(() => DateTimeScalar, { description: 'When it was written.' })
  occurredAt!: Date;
}

export const { Connection: EventConnection, Edge: EventEdge } = connectionOf('Event', () => EventObjectType);

@ArgsType()
export class EventsArgs extends PageArgs implements EventFilter {
  @NullableField(() => [String], 'Only events of these types.')
  @IsEventTypes()
  types?: string[] | null;

  @NullableField(() => String, 'Only events with this `actor`: what one person or key did. For staff.')
  actor?: string | null;

  @NullableField(() => ID, 'Only events about this record.')
  subjectId?: string | null;
}
