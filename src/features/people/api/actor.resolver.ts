import { Resolver, Root } from 'type-graphql';
import type { Transaction } from '../../../platform/database/transaction';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads } from '../../../platform/graphql/resolvers';
import type { Event } from '../../../platform/writer/event.entity';
import { ApiKey } from '../../access/api-key.entity';
import { EventObjectType } from '../../events/api/event.types';
import { User } from '../user.entity';

@Resolver(() => EventObjectType)
export class ActorResolver {
  @NullableRelation(
    () => String,
    'The name of the person or API key behind it, or else the person’s address. Null if the server itself acted. Staff only.',
  )
  actorName(@Root() { actor }: Event, @Reads() reader: Reader): Promise<string | undefined> {
    return reader.load(actorNames, actor);
  }
}

/** Only admins see people and keys, but an auditor who is a reader must be able to tell who did what. */
async function actorNames(transaction: Transaction, ids: readonly string[]): Promise<(string | undefined)[]> {
  const [keys, users] = await Promise.all([
    transaction.findEach(ApiKey, 'id', ids),
    transaction.findEach(User, 'id', ids),
  ]);
  return ids.map((id) => keys.get(id)?.name ?? users.get(id)?.name ?? users.get(id)?.email);
}
