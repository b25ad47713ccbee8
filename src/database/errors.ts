import { DatabaseError } from 'pg';
import { QueryFailedError, QueryRunnerAlreadyReleasedError } from 'typeorm';
import { UnavailableError } from '../values/errors';

const UNIQUE_VIOLATION = '23505';
const LOCK_NOT_AVAILABLE = '55P03';
// Lost connection, deadlock, no resources, shutdown or time-out, a read-only standby, an idle transaction ended.
const PASSING_STATES = /^(08|40|53|57|55P03|25006|25P03)/;

function postgresError(error: unknown): DatabaseError | undefined {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : undefined;
  return cause instanceof DatabaseError ? cause : undefined;
}

export function violatesUnique(error: unknown, constraint: string): boolean {
  const cause = postgresError(error);
  // Citus passes on only the message, where the constraint has the shard's number after its name.
  return cause?.code === UNIQUE_VIOLATION && (cause.constraint ?? cause.message).includes(constraint);
}

export function isLockTimeout(error: unknown): boolean {
  return postgresError(error)?.code === LOCK_NOT_AVAILABLE;
}

/** True if the database or the way to it failed, rather than the statement or its data. */
export function isOutage(error: unknown): boolean {
  // TypeORM releases a runner whose connection breaks.
  if (error instanceof UnavailableError || error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (!(error instanceof QueryFailedError)) return false;
  const state = postgresError(error)?.code;
  return state === undefined || PASSING_STATES.test(state);
}
