import type { FastifyInstance } from 'fastify';
import type { Services } from '../books/services';
import { Bookkeeper } from '../stripe/bookkeeper';
import { readEvent } from '../stripe/read-event';
import { storeEvent, verifyEvent } from '../stripe/receive-event';
import { findSettings, WEBHOOK_PATH } from '../stripe/settings';
import { isStorable } from '../values/text';
import { sendError } from './errors';

interface Delivery {
  Params: { tenantId: string };
  Headers: { 'stripe-signature'?: string };
  Body: Buffer | undefined;
}

export async function registerStripeRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { database, clock } = services;
  const bookkeeper = new Bookkeeper(services);
  app.addHook('onListen', (done) => {
    bookkeeper.start();
    done();
  });
  app.addHook('onClose', () => bookkeeper.stop());

  await app.register((scope, _options, done) => {
    // The signature is over the bytes as they were sent.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));

    scope.post<Delivery>(`${WEBHOOK_PATH}/:tenantId`, async ({ params: { tenantId }, headers, body }, reply) => {
      const settings = isStorable(tenantId) ? await database.run('background', tenantId, findSettings) : undefined;
      if (!settings) {
        return sendError(
          reply,
          'BAD_REQUEST',
          'No tenant has configured Stripe at this URL. Call configureStripe, which returns the right one.',
          404,
        );
      }

      const now = clock();
      const event = verifyEvent(settings, body ?? Buffer.alloc(0), headers['stripe-signature'] ?? '', now);
      const facts = readEvent(event, now);
      // Stripe has its answer once the event is durable, however busy the books are.
      if (facts && (await storeEvent(database, tenantId, facts, now))) bookkeeper.book(tenantId, facts.paymentIntentId);
      return { received: true };
    });
    done();
  });
}
