// Counts bodies and replies against the memory that requests in flight may hold.
import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Allowance } from '../graphql/limits/allowance';
import { callerOf } from './admission';

/** What JSON can grow to as it is parsed, coerced and validated. */
const GROWTH_OF_A_BODY = 16;
const REQUEST_BYTES = 16_384;
/** A shorter reply fits in the socket's buffer, so nobody waits for the caller to read it. */
const BUFFERED_REPLY_LENGTH = 65_536;
export const UNREAD_REPLY_TIMEOUT_MS = 30_000;

declare module 'fastify' {
  interface FastifyRequest {
    bodyAllowance: Allowance | undefined;
  }
}

export function registerBodyMetering(app: FastifyInstance): void {
  app.decorateRequest('bodyAllowance');
  app.addHook('preParsing', (request, reply, payload, done) => {
    // A caller who has left will send no 'close' to release anything.
    if (request.method === 'GET' || reply.raw.destroyed) return done(null, payload);
    const tenantId = callerOf(request)?.tenantId;
    const allowance = (request.bodyAllowance = new Allowance(tenantId ?? 'callers without a key'));
    reply.raw.on('close', () => allowance.release());

    const length = Number(request.headers['content-length']);
    // Fastify refuses this one without reading it.
    if (length > request.routeOptions.bodyLimit) return done(null, payload);
    if (tenantId && length >= 0) {
      allowance.charge(length * GROWTH_OF_A_BODY);
      return done(null, payload);
    }
    // The length is unknown, or a stranger's word.
    const meter = new Transform({
      transform(chunk: Buffer, _encoding, next): void {
        try {
          allowance.charge(chunk.length * (tenantId ? GROWTH_OF_A_BODY : 2));
        } catch (error) {
          return next(error as Error);
        }
        next(null, chunk);
      },
    });
    done(null, payload.pipe(meter));
  });
}

/** Work goes on after its caller hangs up, so from here the work's own allowance pays for the body. */
export function handOverBody({ bodyAllowance }: FastifyRequest, allowance: Allowance): void {
  allowance.charge(REQUEST_BYTES + (bodyAllowance?.release() ?? 0));
}

export function holdUntilRead(reply: FastifyReply, body: string): void {
  if (body.length < BUFFERED_REPLY_LENGTH || reply.raw.destroyed) return;
  const allowance = new Allowance(reply.request.apiKey.tenantId);
  allowance.charge(2 * body.length);
  reply.raw.on('close', () => allowance.release()).setTimeout(UNREAD_REPLY_TIMEOUT_MS);
}
