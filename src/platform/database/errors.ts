import { DatabaseError } from 'pg';
import { QueryFailedError, QueryRunnerAlreadyReleasedError } from 'typeorm';
import { UnavailableError } from '../values/errors';

const UNIQUE_VIOLATION = '23505';
const LOCK_NOT_AVAILABLE = '55P03';
const QUERY_CANCELED = '57014';
const IN_FAILED_TRANSACTION = '25P02';
/** Our own state, in PostgreSQL's class for violated constraints. */
const BROKEN_BOOK_RULE = '23Q01';
/** Our own state, in PostgreSQL's class for an operator's intervention. */
const OUTDATED_SERVER = '57Q01';
// Lost connection, deadlock, no resources, shutdown or time-out, a read-only standby, an idle transaction ended.
const PASSING_STATES = /^(08|40|53|57|55P03|25006|25P03)/;

/** The causes of an outage that an operator must tell apart, and what a caller is told of each. */
export const OUTAGES = {
  disk_full: "The database's disk is full.",
  read_only: 'The database is read-only.',
  too_many_connections: 'The database has no connection to spare.',
  outdated_server: 'This server is older than its database, and must be upgraded.',
  other: 'The database is busy or out of reach.',
};
export type OutageCause = keyof typeof OUTAGES;

const CAUSES: Record<string, OutageCause> = {
  '53100': 'disk_full',
  '25006': 'read_only',
  '53300': 'too_many_connections',
  [OUTDATED_SERVER]: 'outdated_server',
};

function postgresError(error: unknown): DatabaseError | undefined {
  if (error instanceof UnavailableError) return postgresError(error.cause);
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : error;
  return cause instanceof DatabaseError ? cause : undefined;
}

export function violatesUnique(error: unknown, constraint: string): boolean {
  const cause = postgresError(error);
  // Citus passes on only the message, where the constraint has the shard's number after its name.
  return cause?.code === UNIQUE_VIOLATION && (cause.constraint ?? cause.message).includes(constraint);
}

/** What a trigger says of the rule that it found broken. */
export function brokenRuleIn(error: unknown): { rule: string } | undefined {
  const { code, detail } = postgresError(error) ?? {};
  return code === BROKEN_BOOK_RULE && detail ? (JSON.parse(detail) as { rule: string }) : undefined;
}

export function isLockTimeout(error: unknown): boolean {
  return postgresError(error)?.code === LOCK_NOT_AVAILABLE;
}

/** True if PostgreSQL gave a statement up, which rolls its transaction back. */
export function isTimeout(error: unknown): boolean {
  return isLockTimeout(error) || postgresError(error)?.code === QUERY_CANCELED;
}

/** True for a statement that failed only because an earlier one had. */
export function followsFailure(error: unknown): boolean {
  return postgresError(error)?.code === IN_FAILED_TRANSACTION;
}

export function causeOf(outage: unknown): OutageCause {
  return CAUSES[postgresError(outage)?.code ?? ''] ?? 'other';
}

/** True if the database or the way to it failed, rather than the statement or its data. */
export function isOutage(error: unknown): boolean {
  // TypeORM releases a runner whose connection breaks.
  if (error instanceof UnavailableError || error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (!(error instanceof QueryFailedError)) return false;
  const state = postgresError(error)?.code;
  return state === undefined || PASSING_STATES.test(state);
}
