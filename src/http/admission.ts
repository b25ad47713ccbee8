import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Services } from '../books/services';
import type { ApiKey } from '../tenants/api-key.entity';
import { Authenticator } from '../tenants/authenticator';
import { sendError } from './errors';

declare module 'fastify' {
  interface FastifyRequest {
    /** The caller, on a route that has the `admit` hook. */
    apiKey: ApiKey;
  }

  interface FastifyInstance {
    /** An `onRequest` hook for every route that needs a key. It runs before the body is read. */
    admit: (request: FastifyRequest, reply: FastifyReply) => Promise<unknown>;
  }
}

export function registerAdmission(app: FastifyInstance, { database, clock }: Services): void {
  const authenticator = new Authenticator(database, clock);
  app.decorateRequest('apiKey');
  app.decorate('admit', async (request: FastifyRequest, reply: FastifyReply) => {
    const secret = presentedSecret(request);
    const key = secret ? await authenticator.authenticate(secret) : undefined;
    if (!key) {
      const message = secret
        ? 'This API key is unknown, revoked or expired.'
        : 'Send an API key, as "Authorization: Bearer <key>" or "X-API-Key: <key>".';
      return sendError(reply.header('www-authenticate', 'Bearer'), 'UNAUTHENTICATED', message);
    }
    request.apiKey = key;
    reply.header('cache-control', 'no-store');
    return undefined;
  });
}

function presentedSecret({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? headers['x-api-key']?.toString();
}
