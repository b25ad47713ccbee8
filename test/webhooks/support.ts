import { eventually } from '../support/eventually';
import type { Firm, Reply } from '../support/firm';
import type { Receiver } from '../support/receiver';

const DELIVERY = `id status attemptCount nextAttemptAt lastError event { id type } endpoint { id }
  attempts(first: 10) { nodes { number attemptedAt durationMs responseStatus responseExcerpt error } }`;

/** For the events of `makeEvents`, unless the input says otherwise. */
export async function register(firm: Firm, { url }: Pick<Receiver, 'url'>, input: object = {}) {
  const { endpoint, secret } = await firm.mutate('createWebhookEndpoint', {
    url,
    eventTypes: ['customer.created'],
    ...input,
  });
  return { endpointId: endpoint.id as string, secret: secret as string };
}

/** The deliveries with this status, oldest first, once there are exactly this many. */
export function deliveries(firm: Firm, status: string, count: number): Promise<Reply[]> {
  return eventually(async () => {
    const { webhookDeliveries } = await firm.query(
      `{ webhookDeliveries(first: 250, status: ${status}) { nodes { ${DELIVERY} } } }`,
    );
    expect(webhookDeliveries.nodes).toHaveLength(count);
    return webhookDeliveries.nodes.reverse();
  });
}

/** One `customer.created` event each. */
export function makeEvents(firm: Firm, count: number) {
  return Promise.all(Array.from({ length: count }, () => firm.customer()));
}

export function idsAt({ requests }: Receiver) {
  return requests.map(({ headers }) => headers['webhook-id']!);
}
