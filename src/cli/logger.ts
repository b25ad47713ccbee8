import { destination, type Logger, pino, stdSerializers } from 'pino';
import pretty from 'pino-pretty';
import { QueryFailedError } from 'typeorm';
import { MIB } from '../platform/values/sizes';

/** Lines are dropped past this, so that a stalled collector of logs cannot fill the heap. */
const MAX_BUFFERED_BYTES = 16 * MIB;

/** For a short command, whose output is its answer. */
export const NO_LOG = pino({ enabled: false });

/** JSON lines on standard output, or plain ones if that is a terminal. */
export function createLogger(level: string): Logger {
  const output = process.stdout.isTTY
    ? pretty({ singleLine: true, ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss', sync: true })
    : destination({ sync: false, maxLength: MAX_BUFFERED_BYTES });
  return pino({ level, serializers: { err: serializeError } }, output);
}

/** A failed query carries its parameters, and PostgreSQL adds the offending row. Those are tenants' data and secrets. */
function serializeError(error: Error): object {
  const { type, message, stack } = stdSerializers.err(error);
  const { code } = (error instanceof QueryFailedError ? error.driverError : error) as { code?: string };
  return { type, message, code, stack };
}
