import { type EventTraces, readEach, updateEach } from '../../platform/personal-data';
import { pluck } from '../../platform/values/collections';
import { WebhookDelivery } from './delivery.entity';

/** A delivery's id begins with its event's sequence. */
const ID_START = `'${WebhookDelivery.idPrefix}_' || lpad(to_hex(wanted::bigint), 12, '0')`;
const OF_EVENT = `FROM webhook_deliveries AS delivery
  WHERE tenant_id = $1 AND id > (SELECT ${ID_START}) AND id < (SELECT ${ID_START} || '~')`;

/** A webhook's body is made from its event at each attempt. Only the receiver's reply is stored, which may quote it. */
export const eventTraces: EventTraces = {
  async erase(transaction, sequences) {
    // Waits for workers that are leasing deliveries or recording attempts. Later ones read the erased events.
    await transaction.query('SELECT FROM webhook_endpoints WHERE tenant_id = $1 ORDER BY id FOR NO KEY UPDATE', [
      transaction.tenantId,
    ]);
    const ids = pluck(
      await readEach<{ id: string }>(transaction, sequences.map(String), `SELECT id ${OF_EVENT}`),
      'id',
    );
    if (ids.length === 0) return;
    await updateEach(transaction, ['webhook_deliveries', 'id'], ids, 'is_erased = true', 'NOT is_erased');
    const hasReply = 'response_excerpt IS NOT NULL';
    await updateEach(transaction, ['webhook_attempts', 'delivery_id'], ids, 'response_excerpt = NULL', hasReply);
  },

  exported: {
    // The endpoint's URL may hold a secret, so only its host tells who received it.
    'webhook-deliveries': `
      SELECT id, event_sequence, status, created_at,
        (SELECT substring(url FROM '//(?:[^/]*@)?([^/?#]*)') FROM webhook_endpoints
         WHERE tenant_id = $1 AND id = delivery.endpoint_id) AS host,
        ARRAY(SELECT to_jsonb(attempt) - 'tenant_id' - 'delivery_id' FROM webhook_attempts AS attempt
              WHERE tenant_id = $1 AND delivery_id = delivery.id ORDER BY number) AS attempts
      ${OF_EVENT}`,
  },
};
