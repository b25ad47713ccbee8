import { ApolloServerErrorCode, unwrapResolverError } from '@apollo/server/errors';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import { isOutage } from '../database/errors';
import { BadInputError, UnavailableError } from '../values/errors';
import { Refusal } from '../values/refusal';

export type ErrorCode = 'UNAUTHENTICATED' | 'FORBIDDEN' | 'RATE_LIMITED' | 'UNAVAILABLE' | `${ApolloServerErrorCode}`;

const RETRYABLE: readonly ErrorCode[] = ['RATE_LIMITED', 'UNAVAILABLE', 'INTERNAL_SERVER_ERROR'];
const RETRY_ADVICE = 'Send the request again, with the same idempotency key if it has one.';

export function publicError(code: ErrorCode, message: string): GraphQLFormattedError {
  return { message, extensions: { code, retryable: RETRYABLE.includes(code) } };
}

/** What a caller may see of an error. Anything unexpected is logged instead, since it can hold SQL or a stack. */
export function describeError(error: unknown, logger: Pick<Logger, 'warn' | 'error'>): GraphQLFormattedError {
  if (error instanceof BadInputError || error instanceof Refusal) return publicError('BAD_USER_INPUT', error.message);
  if (error instanceof GraphQLError) {
    // graphql-js gives no code to a null variable that turns up in a required argument.
    const code = error.message.startsWith('Argument "')
      ? 'BAD_USER_INPUT'
      : (error.extensions.code as ErrorCode | undefined);
    if (code && code !== 'INTERNAL_SERVER_ERROR') return publicError(code, error.message);
  }
  if (isOutage(error)) {
    logger.warn({ err: error }, 'unavailable');
    return publicError(
      'UNAVAILABLE',
      `${error instanceof UnavailableError ? error.message : 'The database did not answer.'} ${RETRY_ADVICE}`,
    );
  }
  logger.error({ err: error }, 'unexpected error');
  return publicError('INTERNAL_SERVER_ERROR', `Something went wrong on the server. ${RETRY_ADVICE}`);
}

export function formatError(
  { locations, path }: GraphQLFormattedError,
  error: unknown,
  logger: Pick<Logger, 'warn' | 'error'>,
): GraphQLFormattedError {
  return { ...describeError(unwrapResolverError(error), logger), locations, path };
}
