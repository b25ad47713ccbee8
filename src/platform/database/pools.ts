import { GENERIC_PLANS, NO_BITMAP_SCANS, NO_TABLE_SCANS } from './planner';

export interface Pool {
  /** What `pg_stat_activity` calls its work, if not by the pool's name. */
  label?: string;
  /** The most connections. It has fewer while PostgreSQL is short of them. */
  size: number;
  mode: string;
  statementTimeoutMs: number;
  idleInTransactionTimeoutMs: number;
  settings: Record<string, string>;
}

export const READ_WRITE = 'ISOLATION LEVEL READ COMMITTED';
const SNAPSHOT = 'ISOLATION LEVEL REPEATABLE READ READ ONLY';

const WRITING = {
  label: 'write',
  mode: READ_WRITE,
  statementTimeoutMs: 10_000,
  idleInTransactionTimeoutMs: 10_000,
  settings: { lock_timeout: '2s', ...NO_TABLE_SCANS, ...NO_BITMAP_SCANS, ...GENERIC_PLANS },
};

/** Each kind of work has connections of its own, so that none can starve or deadlock another. */
export const POOLS = {
  /** The writer's long batches. */
  write: { ...WRITING, size: 6 },
  /** Its short ones, which tenants share. */
  share: { ...WRITING, size: 3 },
  /** Short ones whose tenant is locked or slow. */
  wait: { ...WRITING, size: 3 },
  /** Queries. */
  read: {
    size: 10,
    mode: SNAPSHOT,
    statementTimeoutMs: 15_000,
    idleInTransactionTimeoutMs: 30_000,
    settings: NO_TABLE_SCANS,
  },
  /** Keys, quotas and health: short statements that must get through when the rest is busy. */
  control: { size: 3, mode: READ_WRITE, statementTimeoutMs: 5_000, idleInTransactionTimeoutMs: 5_000, settings: {} },
  /** The worker's own records, which are not part of the books. */
  background: {
    size: 4,
    mode: READ_WRITE,
    statementTimeoutMs: 30_000,
    idleInTransactionTimeoutMs: 15_000,
    settings: {},
  },
  /** Exports and verification, which read everything. */
  scan: { size: 2, mode: SNAPSHOT, statementTimeoutMs: 3_600_000, idleInTransactionTimeoutMs: 600_000, settings: {} },
} satisfies Record<string, Pool>;

export type PoolName = keyof typeof POOLS;

/** How long a transaction that holds no tenant's lock may sit idle while the server parses a large file. */
export const IDLE_WHILE_PARSING = '120s';
