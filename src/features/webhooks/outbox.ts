// An endpoint's deliveries, from the event log to a worker's hands. All of it runs under `ENDPOINTS.lock`.
import { isAmong } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { LogCursor } from '../../platform/jobs/log-cursor';
import { Outbox } from '../../platform/jobs/outbox';
import { bodyOf } from '../../platform/values/ids';
import { WebhookDelivery } from './delivery.entity';
import { WebhookEndpoint } from './endpoint.entity';

/** Bounds the time for which one statement holds an endpoint's lock. */
export const MAX_CHANGED_AT_ONCE = 5_000;

/** Workers and mutations take turns on an endpoint, so what is read under this lock stays true. */
export const ENDPOINTS = new LogCursor(WebhookEndpoint, 'queuedThrough');

export const DELIVERIES = new Outbox({
  entity: WebhookDelivery,
  leaseMs: 35_000,
  leaseEnd: 'leasedUntil',
  leaseMark: 'leasedUntil',
  alsoSaved: ['attemptCount', 'failureCount'],
  givenUp: 'DEAD_LETTER',
});

/** Moves the endpoint along the event log, making a delivery for each event that it takes. */
export async function queueEvents(
  transaction: Transaction,
  endpoint: WebhookEndpoint,
  lastSequence: bigint,
  now: Date,
): Promise<void> {
  const { id, eventTypes } = endpoint;
  await ENDPOINTS.advance(transaction, endpoint, lastSequence, (where, values) =>
    // The id is made of the event and the endpoint: it sorts as the log does, and no pair can be queued twice.
    // The event's time sets it apart from a delivery with the same sequence that a restore lost.
    transaction.query(
      `INSERT INTO webhook_deliveries
         (tenant_id, id, endpoint_id, event_sequence, status, next_attempt_at, created_at, is_erased)
       SELECT tenant_id, $4 || lpad(to_hex(sequence), 12, '0') || $5
           || right(to_hex((extract(epoch FROM occurred_at) * 1000)::bigint), 8),
         $6, sequence, 'PENDING', $7, $7, type IN ('customer.erased', 'customer.erasure_completed')
       FROM events WHERE ${where} AND ($8::text[] IS NULL OR type = ANY ($8))`,
      [...values, `${WebhookDelivery.idPrefix}_`, bodyOf(id), id, now, eventTypes],
    ),
  );
}

/** Ends a deleted endpoint's pending deliveries. A worker does the rest if there are very many. */
export async function abandonDeliveries(transaction: Transaction, endpointId: string): Promise<void> {
  const pending = `
    SELECT id FROM webhook_deliveries WHERE tenant_id = $1 AND endpoint_id = $2 AND status = 'PENDING' LIMIT $3`;
  await transaction.query(
    `UPDATE webhook_deliveries
     SET status = 'DEAD_LETTER', next_attempt_at = NULL, last_error = 'The endpoint was deleted.'
     WHERE tenant_id = $1 AND ${isAmong('id', pending)}`,
    [transaction.tenantId, endpointId, MAX_CHANGED_AT_ONCE],
  );
}
