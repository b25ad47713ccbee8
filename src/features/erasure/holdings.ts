// Asks the features' holdings about one customer.
import {
  forEachWanted,
  GENERIC_PLANS,
  NO_BITMAP_SCANS,
  NO_COMPILING,
  NO_TABLE_SCANS,
} from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { type Holding, type Kept, type Obstacle, readEach, type Subject } from '../../platform/personal-data';
import { pluck, present } from '../../platform/values/collections';
import { ERASED_NAME, type Identifiers, subjectOf } from './subject';

const PORTION_SIZE = 500;
const OTHER_CUSTOMERS: Holding = {
  name: 'other customers',
  records: 'SELECT id FROM customers WHERE tenant_id = $1 AND id <> $2 AND erased_at IS NULL',
  portionSize: 2_000,
};

/** The settings of a transaction that reads holdings. */
export const ALONG_INDEXES = { ...NO_TABLE_SCANS, ...NO_BITMAP_SCANS, ...GENERIC_PLANS, ...NO_COMPILING };

export interface Portion {
  ids: string[];
  /** The next portion begins after this. Undefined if there is none. */
  lastId?: string;
}

export async function readPortion(
  transaction: Transaction,
  holding: Holding,
  subject: Subject,
  afterId: string,
): Promise<Portion> {
  const size = holding.portionSize ?? PORTION_SIZE;
  const sql = `SELECT id FROM (${holding.records}) AS record WHERE id > $3 ORDER BY id LIMIT ${size}`;
  const ids = pluck(await ask<{ id: string }>(transaction, subject.customerId, sql, afterId), 'id');
  return {
    ids: holding.pick && ids.length > 0 ? await holding.pick(transaction, ids, subject) : ids,
    lastId: ids[size - 1],
  };
}

/** The events of these records that the holding counts as the customer's, and that meet the condition. */
export async function findEvents(
  transaction: Transaction,
  { events }: Holding,
  { customerId }: Subject,
  ids: string[],
  condition = 'true',
): Promise<bigint[]> {
  if (!events) return [];
  const ofRecord = `SELECT sequence FROM events AS event
    WHERE tenant_id = $1 AND subject_id = wanted AND ${events} AND ${condition}`;
  const sql = `SELECT sequence FROM ${forEachWanted('$3::text[]', ofRecord)} AS found ORDER BY sequence`;
  return pluck(await ask<{ sequence: bigint }>(transaction, customerId, sql, ids), 'sequence');
}

export async function findIdentifiers(transaction: Transaction, customerId: string): Promise<Identifiers> {
  const sql = `SELECT DISTINCT text FROM (${unionOf('identifiers')}) AS known WHERE text <> $3`;
  const own = pluck(await ask<{ text: string }>(transaction, customerId, sql, ERASED_NAME), 'text');
  return { own, ofNamesakes: await findInOthers(transaction, subjectOf(customerId, { own, ofNamesakes: [] })) };
}

/** The other customers' identifiers in which this one would be found. */
async function findInOthers(transaction: Transaction, subject: Subject): Promise<string[]> {
  const found = new Set<string>();
  for (let afterId: string | undefined = ''; afterId !== undefined;) {
    const { ids, lastId }: Portion = await readPortion(transaction, OTHER_CUSTOMERS, subject, afterId);
    for (const { text } of await readEach<{ text: string | null }>(transaction, ids, unionOf('othersIdentifiers'))) {
      if (text && subject.isNamedIn(text)) found.add(text);
    }
    afterId = lastId;
  }
  return [...found];
}

function unionOf(query: 'identifiers' | 'othersIdentifiers'): string {
  return declared('personalData')
    .flatMap((holding) => (holding[query] ? `(${holding[query]})` : []))
    .join(' UNION ALL ');
}

export async function findObstacles(transaction: Transaction, customerId: string): Promise<Obstacle[]> {
  const asked = declared('personalData').map(async (holding) => holding.obstacle?.(transaction, customerId));
  return (await Promise.all(asked)).filter((obstacle) => obstacle !== undefined);
}

export type KeptRecords = Omit<Kept, 'rows'> & { count: number };

export function countKept(transaction: Transaction, customerId: string): Promise<KeptRecords[]> {
  const kinds = declared('personalData').flatMap(({ kept }) => kept ?? []);
  return Promise.all(
    kinds.map(async ({ what, why, rows }) => {
      const sql = `SELECT count(*)::integer AS count FROM (${rows}) AS kept`;
      const [counted] = await ask<{ count: number }>(transaction, customerId, sql);
      return { what, why, ...present(counted) };
    }),
  );
}

/** Not every query uses the customer, and PostgreSQL needs to know each parameter's type. */
function ask<Row>(transaction: Transaction, customerId: string, sql: string, ...values: unknown[]): Promise<Row[]> {
  return transaction.query(`WITH customer AS (SELECT $2::text) ${sql}`, [transaction.tenantId, customerId, ...values]);
}
