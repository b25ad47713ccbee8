import { setTimeout } from 'node:timers/promises';
import type { ExecutionResult } from 'graphql';
import { create } from '../../../platform/database/entity';
import { isOutage } from '../../../platform/database/errors';
import { type Page, whereGiven } from '../../../platform/database/paging';
import { PageArgs } from '../../../platform/graphql/connection';
import type { Context } from '../../../platform/graphql/context';
import { jsonLength } from '../../../platform/graphql/limits/metering';
import { MAX_REPLY_LENGTH } from '../../../platform/graphql/request-plugin';
import { positionAt } from '../../../platform/lists/cursors';
import { present } from '../../../platform/values/collections';
import { min } from '../../../platform/values/decimal';
import { BadInputError } from '../../../platform/values/errors';
import type { Event } from '../../../platform/writer/event.entity';
import { EVENT_LOG, eventCursorAt, lastEventSequence } from '../../../platform/writer/events';
import { hasEventType } from '../event-list';
import type { WatchedLog } from './log-watch';

const MAX_PAGE_SIZE = 128;
/** With a narrow filter, one read passes over at most this many events. */
const MAX_SCANNED = 10_000n;
/** What a subscription holds for a slow client, besides one more message. */
const MAX_HELD_LENGTH = 262_144;
const OUTAGE_DELAY_MS = 1_000;

export interface FeedRequest {
  after?: string | null;
  types?: string[] | null;
}

/** What a subscription's resolver has beyond a query's. */
export interface FeedContext extends Context {
  readonly log: WatchedLog;
  readonly ended: AbortSignal;
  /** Runs the caller's selection on one event. */
  answer(edge: Page<Event>['edges'][number]): Promise<ExecutionResult>;
  /** Throws once the principal has lapsed. */
  authenticate(): Promise<unknown>;
}

/** The cursor is checked at every read, since the database can be restored under an open subscription. */
interface Place {
  sequence: bigint;
  cursor: string;
}

interface Batch {
  results: ExecutionResult[];
  /** The place in the log that these results bring the client to. */
  through: Place;
  nextPageSize: number;
}

/**
 * The subscription's messages, ready to send. It yields results rather than events, so that a page
 * of events shares one view of the books and its DataLoaders, and the view is closed before any is sent.
 */
export async function openFeed(
  context: FeedContext,
  { after, types }: FeedRequest,
): Promise<AsyncGenerator<ExecutionResult>> {
  const start = await findStart(context, after).finally(() => context.reader.refresh());
  return follow(context, types, start);
}

async function findStart({ reader, log }: FeedContext, after: FeedRequest['after']): Promise<Place> {
  const transaction = await reader.transaction();
  const lastSequence = await lastEventSequence(transaction);
  log.advance(lastSequence);
  if (typeof after !== 'string')
    return { sequence: lastSequence, cursor: await eventCursorAt(transaction, lastSequence) };
  const [sequence] = await positionAt(transaction, EVENT_LOG, after);
  return { sequence: BigInt(present(sequence)), cursor: after };
}

async function* follow(
  context: FeedContext,
  types: FeedRequest['types'],
  start: Place,
): AsyncGenerator<ExecutionResult> {
  const { log, ended, services } = context;
  let position = start;
  let pageSize = 8;
  while (await log.movesFrom(position.sequence, ended)) {
    let batch: Batch | undefined;
    try {
      batch = await log.turns(() => (ended.aborted ? undefined : readBatch(context, types, position, pageSize)));
    } catch (err) {
      if (!isOutage(err)) throw err;
      services.logger.debug({ err }, 'a subscription waits for the database');
      await setTimeout(OUTAGE_DELAY_MS, undefined, { signal: ended }).catch(() => undefined);
    }
    if (!batch) continue;
    yield* batch.results;
    ({ through: position, nextPageSize: pageSize } = batch);
  }
}

async function readBatch(
  context: FeedContext,
  types: FeedRequest['types'],
  position: Place,
  pageSize: number,
): Promise<Batch> {
  const { reader, log } = context;
  await context.authenticate();
  try {
    const transaction = await reader.transaction();
    const lastSequence = await lastEventSequence(transaction);
    log.advance(lastSequence);
    const end = min(lastSequence, position.sequence + MAX_SCANNED);
    const { edges, pageInfo } = await reader.page(
      EVENT_LOG,
      create(PageArgs, { first: pageSize, after: position.cursor }),
      whereGiven({
        'item.sequence <= ?': String(end),
        [hasEventType(reader.principal)]: types,
      }),
    );
    const answers = await Promise.all(edges.map((edge) => context.answer(edge)));
    // Events share the limits of one request, so together they can fail where each alone would not.
    if (answers.length > 1 && answers.some(({ errors }) => errors)) {
      return { results: [], through: position, nextPageSize: 1 };
    }

    const results = leadingResults(answers);
    const isCut = results.length < answers.length;
    const goesOn = isCut || (await pageInfo.hasNextPage());
    const sequence = goesOn ? present(edges[results.length - 1]).node.sequence : end;
    return {
      results,
      through: { sequence, cursor: await eventCursorAt(transaction, sequence) },
      nextPageSize: isCut ? results.length : Math.min(MAX_PAGE_SIZE, Math.max(pageSize, 2 * results.length)),
    };
  } finally {
    await reader.refresh();
  }
}

/** As many as may be held. One that cannot be sent ends the subscription, so that no event is skipped. */
function leadingResults(answers: ExecutionResult[]): ExecutionResult[] {
  const results: ExecutionResult[] = [];
  let heldLength = 0;
  for (const answer of answers) {
    if (!answer.data) throw present(answer.errors?.[0]);
    const length = jsonLength(answer.data, MAX_REPLY_LENGTH);
    if (length > MAX_REPLY_LENGTH) {
      if (results.length > 0) break;
      throw new BadInputError(`A message may have at most ${MAX_REPLY_LENGTH} characters. Ask for fewer fields.`);
    }
    results.push(answer);
    heldLength += length;
    if (heldLength > MAX_HELD_LENGTH) break;
  }
  return results;
}
