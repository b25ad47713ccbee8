import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { describeError, type ErrorCode, publicError } from '../graphql/errors';

const STATUS: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  RATE_LIMITED: 429,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
};

/** Every route's errors have GraphQL's shape, so a client reads them all one way. */
export function sendError(
  reply: FastifyReply,
  code: ErrorCode,
  message: string,
  status = STATUS[code] ?? 400,
): FastifyReply {
  return reply.code(status).send({ errors: [publicError(code, message)] });
}

export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  // Fastify's own refusals: a body that is too large, not JSON, or of another type.
  if (error.statusCode !== undefined && error.statusCode < 500)
    return sendError(reply, 'BAD_REQUEST', error.message, error.statusCode);
  const { message, extensions } = describeError(error, request.log);
  return sendError(reply, extensions?.code as ErrorCode, message);
}
