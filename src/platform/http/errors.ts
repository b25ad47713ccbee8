import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { DeniedError, describeError, type ErrorCode, httpStatusOf, publicError } from '../graphql/errors';
import { UnavailableError } from '../values/errors';

/** Every route's errors have GraphQL's shape, so a client reads them all one way. */
export function sendError(
  reply: FastifyReply,
  code: ErrorCode,
  message: string,
  status = httpStatusOf(code),
  details: object = {},
): FastifyReply {
  if (code === 'UNAVAILABLE') reply.header('retry-after', '1');
  const error = publicError(code, message);
  return reply.code(status).send({ errors: [{ ...error, extensions: { ...details, ...error.extensions } }] });
}

export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  if (error instanceof DeniedError)
    return sendError(reply.headers(error.headers), error.code, error.message, undefined, error.extensions);
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE')
    return sendError(
      reply,
      'BAD_REQUEST',
      `The body is too large: the limit is ${request.routeOptions.bodyLimit} bytes.`,
      413,
    );
  // Fastify's other refusals: a body that is not JSON, or of another type. It also marks any error of
  // a body's stream as the caller's fault, which overload is not.
  if (error.statusCode !== undefined && error.statusCode < 500 && !(error instanceof UnavailableError))
    return sendError(reply, 'BAD_REQUEST', error.message, error.statusCode);
  const { message, extensions } = describeError(error, request.log);
  return sendError(reply, extensions?.code as ErrorCode, message);
}
