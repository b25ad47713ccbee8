import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Principal } from '../access/principal';
import { type Credential, LAPSED } from '../access/principals';
import { DeniedError } from '../graphql/errors';
import { overQuota, quotaHeaders } from '../graphql/quota';
import type { Services } from '../services';
import { sessionIn } from './cookies';
import { Throttle } from './throttle';

export const MAX_BAD_KEYS_PER_MINUTE = 120;
const PROXY_SCHEME = /^(Basic|Digest|Negotiate|NTLM) /i;

declare module 'fastify' {
  interface FastifyRequest {
    /** The caller, on a route that has the `admit` hook. */
    principal: Principal;
  }

  interface FastifyInstance {
    /** An `onRequest` hook for every route that needs a key or a session. It charges the quota before the body is read. */
    admit: (request: FastifyRequest, reply: FastifyReply) => Promise<unknown>;
  }
}

export function registerAdmission(app: FastifyInstance, { principals, quotas, clock, settings }: Services): void {
  const badKeys = new Throttle(
    clock,
    MAX_BAD_KEYS_PER_MINUTE,
    'This API key is unknown, revoked or expired, and too many such keys have come from this address.',
  );

  app.decorateRequest('principal');
  app.decorate('admit', async (request: FastifyRequest, reply: FastifyReply) => {
    reply.header('cache-control', 'no-store');
    const secret = presentedSecret(request);
    const session = triesKey(request) ? undefined : sessionIn(request.raw, settings);
    const credential: Credential | undefined = secret ? { kind: 'key', secret } : session;
    if (!credential) throw unauthenticated('Send an API key, as "Authorization: Bearer <key>" or "X-API-Key: <key>".');
    const principal = await principals.authenticate(credential);
    if (!principal) {
      // Only after a key has failed, so a good key from the same address is never locked out.
      if (secret) badKeys.count(request.ip);
      throw unauthenticated(LAPSED[credential.kind]);
    }
    request.principal = principal;

    const charged = await quotas.charge(principal, 1);
    if (!charged.isAdmitted) throw overQuota(1, charged);
    reply.headers(quotaHeaders(charged));
  });
}

/** Undefined unless the request has passed the `admit` hook's look-up. */
export function callerOf(request: FastifyRequest): Principal | undefined {
  return request.principal;
}

export function presentedSecret({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? headers['x-api-key']?.toString();
}

/** A mistyped key must not run as the cookie's person, who may be in another tenant. The other schemes are a proxy's. */
function triesKey({ headers: { authorization, 'x-api-key': apiKey } }: FastifyRequest): boolean {
  return apiKey !== undefined || (authorization !== undefined && !PROXY_SCHEME.test(authorization));
}

function unauthenticated(message: string): DeniedError {
  return new DeniedError('UNAUTHENTICATED', message, { 'www-authenticate': 'Bearer' });
}
