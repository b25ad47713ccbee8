// Counts bodies and replies against the memory that requests in flight may hold.
import { type Readable, Transform } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Allowance } from '../graphql/limits/allowance';
import { callerOf } from './admission';

/** What JSON can grow to as it is parsed, coerced and validated. */
const GROWTH_OF_A_BODY = 16;
/** Bytes that are not parsed are held twice: as they arrive, and joined. */
const GROWTH_OF_RAW_BYTES = 2;
/** An upload lies outside the heap, and the largest must fit one request's allowance. */
const GROWTH_OF_AN_UPLOAD = 1;
const REQUEST_BYTES = 16_384;
/** A shorter reply fits in the socket's buffer, so nobody waits for the caller to read it. */
const BUFFERED_REPLY_LENGTH = 65_536;
const UNREAD_REPLY_TIMEOUT_MS = 30_000;

declare module 'fastify' {
  interface FastifyRequest {
    bodyAllowance: Allowance | undefined;
  }

  interface FastifyContextConfig {
    /** The route takes its body as bytes, and does not parse it. */
    isBodyRaw?: boolean;
  }
}

export function registerBodyMetering(app: FastifyInstance): void {
  app.decorateRequest('bodyAllowance');
  app.addHook('preParsing', (request, reply, body, done) => {
    // A caller who has left will send no 'close' to release anything.
    done(null, request.method === 'GET' || reply.raw.destroyed ? body : metered(request, reply, body));
  });
}

function metered(request: FastifyRequest, reply: FastifyReply, body: Readable): Readable {
  const length = Number(request.headers['content-length']);
  // Fastify refuses this one without reading it.
  if (length > request.routeOptions.bodyLimit) return body;

  const tenantId = callerOf(request)?.tenantId;
  const allowance = (request.bodyAllowance = new Allowance(tenantId ?? 'callers without a key'));
  reply.raw.on('close', () => allowance.release());
  const tenantsGrowth = request.routeOptions.config.isBodyRaw ? GROWTH_OF_AN_UPLOAD : GROWTH_OF_A_BODY;
  const growth = tenantId ? tenantsGrowth : GROWTH_OF_RAW_BYTES;
  if (tenantId && length >= 0) {
    allowance.charge(length * growth);
    return body;
  }

  // The length is unknown, or a stranger's word, so only what arrives is counted.
  const meter = new Transform({
    transform(chunk: Buffer, _encoding, next): void {
      let refusal: Error | undefined;
      try {
        allowance.charge(chunk.length * growth);
      } catch (error) {
        refusal = error as Error;
      }
      next(refusal, chunk);
    },
  });
  // Fastify stops listening once it has refused a body, and an error that nobody hears ends the process.
  return body.pipe(meter).on('error', () => body.resume());
}

/** Work goes on after its caller hangs up, so from here the work's own allowance pays for the body. */
export function handOverBody({ bodyAllowance }: FastifyRequest, allowance: Allowance): void {
  allowance.charge(REQUEST_BYTES + (bodyAllowance?.release() ?? 0));
}

/** Call it before the reply has a type, since it may refuse. */
export function holdUntilRead(reply: FastifyReply, body: string | Uint8Array): void {
  if (body.length < BUFFERED_REPLY_LENGTH || reply.raw.destroyed) return;
  const allowance = new Allowance(reply.request.principal.tenantId);
  allowance.charge(typeof body === 'string' ? 2 * body.length : body.length);
  reply.raw.on('close', () => allowance.release()).setTimeout(UNREAD_REPLY_TIMEOUT_MS);
}
