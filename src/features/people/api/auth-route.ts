import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { DeniedError } from '../../../platform/graphql/errors';
import { checkOrigin } from '../../../platform/http/origin';
import { UnderWay } from '../../../platform/http/under-way';
import type { Services } from '../../../platform/services';
import { isStorable } from '../../../platform/values/text';
import { badField } from '../auth-error';
import { networkOf } from '../guesses';

const MAX_AUTH_BODY_BYTES = 8_192;
/** So that one stranger cannot fill the queues in which everyone's sign-ins wait. */
const MAX_UNDER_WAY_FROM_A_NETWORK = 64;

const underWay = new UnderWay(
  MAX_UNDER_WAY_FROM_A_NETWORK,
  () => new DeniedError('RATE_LIMITED', 'Too many requests at once from this network.', { 'retry-after': '1' }),
);

/** A POST under /auth. Its origin is checked even with no cookie, or another site could sign a visitor in as its own user. */
export function authRoute(
  app: FastifyInstance,
  { settings }: Services,
  name: string,
  handler: (request: FastifyRequest, reply: FastifyReply) => Promise<object>,
): void {
  app.post(`/auth/${name}`, {
    bodyLimit: MAX_AUTH_BODY_BYTES,
    onRequest(request, reply, done) {
      reply.header('cache-control', 'no-store');
      checkOrigin(request.raw, settings);
      // Fastify would refuse an empty body that calls itself JSON.
      if (request.headers['content-length'] === '0') delete request.headers['content-type'];
      done();
    },
    handler: (request, reply) => withinShare(request, () => handler(request, reply)),
  });
}

/** Counts the work among those under way from the request's network. */
export function withinShare<Result>({ ip }: FastifyRequest, work: () => Promise<Result>): Promise<Result> {
  return underWay.run(networkOf(ip), work);
}

/** The body's strings. An optional one that is null or empty is left out. */
export function textsIn<Required extends string, Optional extends string = never>(
  { body }: FastifyRequest,
  required: Required[],
  optional: Optional[] = [],
): Record<Required, string> & Partial<Record<Optional, string>> {
  const given: Record<string, unknown> = typeof body === 'object' ? { ...body } : {};
  const names = [...required, ...optional.filter((name) => (given[name] ?? '') !== '')];
  const texts = names.map((name) => {
    const text = given[name];
    if (typeof text !== 'string') throw badField(name, `Send a JSON object in which ${name} is a string.`);
    if (!isStorable(text)) throw badField(name, `${name} must not contain a NUL character or half a surrogate pair.`);
    return [name, text];
  });
  return Object.fromEntries(texts) as Record<Required, string> & Partial<Record<Optional, string>>;
}
