import { Field, FieldResolver, ID, ObjectType, Resolver, Root } from 'type-graphql';
import type { Page } from '../../../platform/database/paging';
import { connectionOf, PageArgs, Paged, pageRequest } from '../../../platform/graphql/connection';
import { findNode } from '../../../platform/graphql/node.resolver';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads, ReportFor } from '../../../platform/graphql/resolvers';
import { enumOf, Node } from '../../../platform/graphql/types';
import { FINDERS, type SuspectKind, type SuspectRecord, suspectRecords } from '../suspect-records';

const SuspectKindEnum = enumOf(
  'SuspectKind',
  'What may be wrong with a record. More values may come.',
  Object.fromEntries(Object.entries(FINDERS).map(([kind, { problem }]) => [kind, problem])),
);

@ObjectType('SuspectRecord', { description: 'A record that version 0.1.0 may have left wrong.' })
class SuspectRecordType {
  @Field(() => ID, { description: "The record's id." })
  id!: string;

  @Field(() => [SuspectKindEnum], { description: 'What may be wrong, for programs.' })
  kinds!: SuspectKind[];
}

const { Connection: SuspectRecordConnection } = connectionOf('SuspectRecord', () => SuspectRecordType);

@Resolver(() => SuspectRecordType)
export class SuspectRecordResolver {
  @ReportFor(
    'READER',
    () => SuspectRecordConnection,
    'The records that faults in version 0.1.0 may have left wrong, in the order of their ids.',
  )
  async suspectRecords(@Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<SuspectRecord>> {
    return suspectRecords(await reader.transaction(), pageRequest(args));
  }

  @FieldResolver(() => String, { description: 'What may be wrong, and how to correct it.' })
  advice(@Root() { kinds }: SuspectRecord): string {
    return kinds.map((kind) => FINDERS[kind].problem).join(' ');
  }

  @NullableRelation(() => Node, "The record. Null if it is above the key's role.")
  record(@Root() { id }: SuspectRecord, @Reads() reader: Reader): Promise<object | undefined> {
    return findNode(reader, id);
  }
}
