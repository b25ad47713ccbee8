import { create } from '../../platform/database/entity';
import { NO_SORTS, NO_TABLE_SCANS, planWith } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { Services } from '../../platform/services';
import { pluck, present } from '../../platform/values/collections';
import { Event } from '../../platform/writer/event.entity';
import { lastEventSequence } from '../../platform/writer/events';
import { WebhookAttempt } from './attempt.entity';
import { WebhookDelivery } from './delivery.entity';
import { WebhookEndpoint } from './endpoint.entity';
import { abandonDeliveries, DELIVERIES, ENDPOINTS, queueEvents } from './outbox';
import { DEFAULT_RETRY_SECONDS, isOverloaded, nextAttemptTime, pauseMs } from './retries';
import { secretsInUse, WEBHOOK_SECRET } from './secrets';
import type { Reply } from './sender';

const GONE = 410;

export interface LeasedDelivery {
  id: string;
  event: Event;
  leasedUntil: Date;
}

/** A delivery that a worker has done with. Without an attempt it was not sent, and its lease just ends. */
export interface DeliveryResult extends Omit<LeasedDelivery, 'event'> {
  attempt?: Reply & { url: string; attemptedAt: Date; durationMs: number };
}

export interface Batch {
  endpoint: WebhookEndpoint;
  secrets: string[];
  deliveries: LeasedDelivery[];
  /** False while the endpoint is disabled or paused, or the key to its secrets is missing. */
  maySend: boolean;
  /** The endpoint has not reached the end of the event log. */
  isBehind: boolean;
  deadLetterCount: number;
}

/** Whether the receiver's answer was about the whole endpoint, and not about this delivery alone. */
export function haltsEndpoint({ attempt }: DeliveryResult): boolean {
  return attempt !== undefined && (attempt.responseStatus === GONE || isOverloaded(attempt.responseStatus));
}

/** An endpoint's one transaction: it records results, queues new events, and leases more deliveries. */
export async function nextBatch(
  transaction: Transaction,
  { clock, keyring, settings }: Services,
  endpointId: string,
  results: DeliveryResult[],
  wantedCount: number,
): Promise<Batch> {
  // One round trip. The lock is sent first, so the reads run only once it is held.
  const [, locked, lastSequence, inUse, held] = await Promise.all([
    planWith(transaction, NO_TABLE_SCANS, NO_SORTS),
    ENDPOINTS.lock(transaction, endpointId),
    lastEventSequence(transaction),
    secretsInUse(transaction, endpointId, clock()),
    DELIVERIES.stillHeld(transaction, results),
  ]);
  const endpoint = present(locked);
  const now = clock();

  const retrySeconds = settings.webhookRetrySeconds ?? DEFAULT_RETRY_SECONDS;
  const replies = held.flatMap(({ attempt }) => (attempt?.url === endpoint.url ? [attempt] : []));
  const isGone = replies.some(({ responseStatus }) => responseStatus === GONE);
  const isOpen = endpoint.enabled && !isGone;
  const pausedUntil = endOfPause(endpoint, replies, retrySeconds, now);
  const secrets = inUse.flatMap(({ tenantId, secret }) => keyring.open(WEBHOOK_SECRET, tenantId, secret) ?? []);
  const maySend = isOpen && pausedUntil === null && secrets.length > 0;

  const ofEndpoint = "endpoint_id = $4 AND status = 'PENDING'";
  const [, , , , , leased] = await Promise.all([
    record(transaction, held, retrySeconds, now),
    savePause(transaction, endpoint, pausedUntil),
    isGone && disable(transaction, endpoint),
    endpoint.deletedAt && abandonDeliveries(transaction, endpointId),
    isOpen && queueEvents(transaction, endpoint, lastSequence, now),
    maySend && wantedCount > 0 ? DELIVERIES.due(transaction, now, wantedCount, ofEndpoint, [endpointId]) : [],
  ]);

  const sequences = leased.map(({ eventSequence }) => eventSequence);
  const [events] = await Promise.all([
    transaction.findEach(Event, 'sequence', sequences),
    DELIVERIES.lease(transaction, leased, now),
  ]);

  return {
    endpoint,
    secrets,
    deliveries: leased.map(({ id, eventSequence, leasedUntil }) => ({
      id,
      event: present(events.get(eventSequence)),
      leasedUntil: present(leasedUntil),
    })),
    maySend,
    isBehind: isOpen && endpoint.queuedThrough < lastSequence,
    deadLetterCount: held.filter(({ row }) => row.status === 'DEAD_LETTER').length,
  };
}

async function record(
  transaction: Transaction,
  results: (DeliveryResult & { row: WebhookDelivery })[],
  retrySeconds: readonly number[],
  now: Date,
): Promise<void> {
  if (results.length === 0) return;
  const attempts: WebhookAttempt[] = [];
  for (const { row: delivery, attempt } of results) {
    delivery.leasedUntil = null;
    if (!attempt) continue;

    delivery.attemptCount++;
    if (attempt.error === null) {
      Object.assign(delivery, { status: 'DELIVERED', nextAttemptAt: null, lastError: null });
    } else {
      const retryAt = nextAttemptTime(retrySeconds, ++delivery.failureCount, now, attempt.retryAfter);
      Object.assign(delivery, DELIVERIES.failure(attempt.error, retryAt));
    }
    const { tenantId, id: deliveryId, attemptCount: number } = delivery;
    const responseExcerpt = delivery.isErased ? null : attempt.responseExcerpt;
    attempts.push(create(WebhookAttempt, { ...attempt, responseExcerpt, tenantId, deliveryId, number }));
  }

  await Promise.all([
    DELIVERIES.save(transaction, pluck(results, 'row')),
    transaction.insert(WebhookAttempt, attempts),
  ]);
}

/** The longest pause that still runs, or that one of these replies asks for. */
function endOfPause(
  { pausedUntil }: WebhookEndpoint,
  replies: Reply[],
  retrySeconds: readonly number[],
  now: Date,
): Date | null {
  const asked = replies
    .filter(({ responseStatus }) => isOverloaded(responseStatus))
    .map(({ retryAfter }) => now.getTime() + pauseMs(retrySeconds, now, retryAfter));
  const end = Math.max(pausedUntil?.getTime() ?? 0, ...asked);
  return end > now.getTime() ? new Date(end) : null;
}

async function savePause(transaction: Transaction, endpoint: WebhookEndpoint, pausedUntil: Date | null): Promise<void> {
  if (pausedUntil?.getTime() === endpoint.pausedUntil?.getTime()) return;
  endpoint.pausedUntil = pausedUntil;
  await transaction.update(WebhookEndpoint, [endpoint], new Set(['pausedUntil'] as const));
}

function disable(transaction: Transaction, endpoint: WebhookEndpoint): Promise<void> {
  endpoint.enabled = false;
  endpoint.disabledReason = 'The receiver answered 410 Gone.';
  return transaction.update(WebhookEndpoint, [endpoint], new Set(['enabled', 'disabledReason'] as const));
}
