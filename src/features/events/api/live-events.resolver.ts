import { Args, ArgsType, Resolver, Root, type SubscribeResolverData, Subscription } from 'type-graphql';
import { create } from '../../../platform/database/entity';
import { Access } from '../../../platform/graphql/resolvers';
import { IsEventTypes } from '../../../platform/graphql/rules';
import { NullableField } from '../../../platform/graphql/types';
import { checkArgument } from '../../../platform/writer/input-errors';
import { type FeedContext, type FeedRequest, openFeed } from '../subscriptions/event-feed';
import { EventEdge } from './event.types';

@ArgsType()
class LiveEventsArgs implements FeedRequest {
  @NullableField(
    () => String,
    "The last `cursor` that you handled, or a query's `eventCursor`. Left out: new events only.",
  )
  after?: string | null;

  @NullableField(() => [String], 'Only events of these types.')
  @IsEventTypes()
  types?: string[] | null;
}

function subscribe({
  args,
  context,
}: SubscribeResolverData<unknown, FeedRequest, FeedContext>): Promise<AsyncIterable<unknown>> {
  // type-graphql validates arguments only when it resolves an event, which is too late.
  checkArgument(create(LiveEventsArgs, args));
  return openFeed(context, args);
}

@Resolver()
export class LiveEventsResolver {
  @Access('READER')
  @Subscription(() => EventEdge, {
    subscribe,
    description: 'Every event after this cursor, in order, then new ones as they commit. Left out: new ones only.',
  })
  events(@Root() edge: object, @Args(() => LiveEventsArgs, { validate: false }) _args: LiveEventsArgs): object {
    return edge;
  }
}
