import { destination, type Logger, pino, stdSerializers } from 'pino';
import { QueryFailedError } from 'typeorm';

/** JSON lines on standard output. */
export function createLogger(level: string): Logger {
  return pino({ level, serializers: { err: serializeError } }, destination({ sync: false }));
}

/** A failed query carries its parameters, and PostgreSQL adds the offending row. Those are tenants' data and secrets. */
function serializeError(error: Error): object {
  const { type, message, stack } = stdSerializers.err(error);
  const { code } = (error instanceof QueryFailedError ? error.driverError : error) as { code?: string };
  return { type, message, code, stack };
}
