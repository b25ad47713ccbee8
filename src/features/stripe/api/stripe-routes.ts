import type { FastifyInstance } from 'fastify';
import { sharedLookUp } from '../../../platform/database/shared-look-up';
import { sendError } from '../../../platform/http/errors';
import type { Services } from '../../../platform/services';
import { UnavailableError } from '../../../platform/values/errors';
import { noticeEvent } from '../checkout/jobs';
import { Inbox } from '../inbox';
import { bookOnArrival } from '../jobs';
import { readEvent } from '../read-event';
import { WEBHOOK_PATH } from '../settings';
import { SIGNING_SECRET } from '../signing-secret';
import { type Verifier, verifyEvent } from '../verify-event';

interface Delivery {
  Params: { tenantId: string };
  Headers: { 'stripe-signature'?: string };
  Body: Buffer | undefined;
}

export async function registerStripeRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { database, keyring, clock } = services;
  const findVerifier = sharedLookUp<Verifier>(
    database,
    'background',
    `SELECT tenant_id AS "tenantId", signing_secret AS "signingSecret", livemode
     FROM stripe_settings WHERE tenant_id = ANY ($1)`,
  );
  const inbox = new Inbox(database);

  await app.register((scope, _options, done) => {
    // The signature is over the bytes as they were sent.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));

    scope.post<Delivery>(`${WEBHOOK_PATH}/:tenantId`, async ({ params: { tenantId }, headers, body }, reply) => {
      const settings = await findVerifier(tenantId);
      if (!settings) {
        return sendError(
          reply,
          'BAD_REQUEST',
          'No tenant has configured Stripe at this URL. Call configureStripe, which returns the right one.',
          404,
        );
      }

      const signingSecret = keyring.open(SIGNING_SECRET, tenantId, settings.signingSecret);
      if (!signingSecret) throw new UnavailableError('The signing secret cannot be read. Call configureStripe again.');

      const now = clock();
      const event = verifyEvent(
        { ...settings, signingSecret },
        body ?? Buffer.alloc(0),
        headers['stripe-signature'] ?? '',
        now,
      );
      const facts = readEvent(event, now);
      // Stripe has its answer once the event is durable, however busy the books are.
      if (facts && (await inbox.store(tenantId, facts, now)))
        void bookOnArrival(services, tenantId, facts.paymentIntentId);
      await noticeEvent(services, tenantId, event);
      return { received: true };
    });
    done();
  });
}
