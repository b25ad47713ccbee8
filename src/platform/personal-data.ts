// How a feature declares what it holds about a customer. Erasure and the export of one customer's data follow from it.
import { forEachWanted, matchesByProbe } from './database/planner';
import type { Transaction } from './database/transaction';
import type { Services } from './services';
import { chunksOf, pluck } from './values/collections';
import type { Books } from './writer/books';

/** What is left of a text that cannot be null. PostgreSQL's triggers know these too. */
export const ERASED = 'Erased';
export const ERASED_MESSAGE = 'This named a customer who has been erased.';

/** The customer who is being erased or exported. */
export interface Subject {
  customerId: string;
  /** Whether a text has one of their names, email addresses, numbers or bank accounts, past or present. */
  mayBeNamedIn: (text: string | null) => boolean;
  /** The same for a record that is not known to be theirs: a common word, or another customer's name, is not enough. */
  isNamedIn: (text: string | null) => boolean;
  /** The same for metadata, where a whole value may be a town or a colour: one word is never enough. */
  isDistinctlyNamedIn: (text: string | null) => boolean;
}

/** One kind of record that is about a customer. In its SQL, $1 is the tenant and $2 the customer. */
export interface Holding {
  /** An erasure under way stores it as its place, so it is unique. */
  name: string;
  /** A query for the `id` of each record, by an index. They are then handled a portion at a time. */
  records: string;
  /** Gives the ids to work on in place of a portion's. Of records that are tied to no customer: those that name this one. */
  pick?(transaction: Transaction, ids: string[], subject: Subject): Promise<string[]>;
  /** How many make a portion, if each can be large. */
  portionSize?: number;
  /** A query for each `text` by which the customer is known elsewhere. */
  identifiers?: string;
  /** The same for the present ones of another customer, whose id is `wanted`. It has no $2. */
  othersIdentifiers?: string;

  /** Why the customer cannot be erased now, and what to do. It is asked under the tenant's lock, so it must be quick. */
  obstacle?(transaction: Transaction, customerId: string): Promise<Obstacle | undefined>;
  /** Ends what must not outlive the commit that erases the customer's own record. It must be quick too. */
  end?(books: Books, customerId: string): Promise<void>;
  /** The part of erasing a portion that needs the tenant's lock, or emits events. It may be repeated. */
  close?(books: Books, ids: string[], subject: Subject): Promise<void>;
  /** The rest of it, afterwards and without the lock. It may be repeated. */
  erase?(transaction: Transaction, ids: string[], subject: Subject): Promise<void>;
  /** Which of the records' events to erase and export: `true`, or a condition on the row `event`. */
  events?: string;
  /** For a record that may have passed to someone else. Its events are then erased, but not exported. */
  mayChangeHands?: boolean;
  /** For `verify`: a query for the `id` of each record that is not as a completed erasure leaves it. */
  unerased?: string;
  kept?: Kept[];

  /** Files of the export, by name. A query gives the rows for the one id `wanted`, and has no $2. Leave secrets out. */
  exported?: Record<string, string | ReadRows>;
  /** Its files that are not rows. */
  files?(services: FileServices, tenantId: string, ids: string[], subject: Subject): AsyncIterable<ExportedFile>;
}

export type FileServices = Pick<Services, 'database' | 'keyring' | 'settings'>;

export interface ExportedFile {
  path: string;
  content: Buffer | string | AsyncIterable<string | Buffer>;
}

type ReadRows = (transaction: Transaction, ids: string[], subject: Subject) => Promise<object[]>;

export interface Obstacle {
  code: 'MONEY_OWED' | 'INVALID_INPUT';
  message: string;
  conflictingId?: string;
}

/** What an erasure leaves. */
export interface Kept {
  what: string;
  why: string;
  /** A query with a row for each. */
  rows: string;
}

/** What a feature holds about events, whichever feature emitted them. */
export interface EventTraces {
  /** In the transaction that erases these events. */
  erase(transaction: Transaction, sequences: bigint[]): Promise<void>;
  /** As in a `Holding`, for the one sequence `wanted`. */
  exported: Record<string, string>;
}

/** For records that are known to be the customer's, where any mention counts. */
export function asTheirOwn(subject: Subject): Subject {
  return { ...subject, isNamedIn: subject.mayBeNamedIn };
}

/** The rows of a query for each id, which it calls `wanted`. */
export function readEach<Row>(transaction: Transaction, ids: string[], sql: string): Promise<Row[]> {
  return transaction.query<Row>(`SELECT * FROM ${forEachWanted('$2::text[]', sql)} AS each`, [
    transaction.tenantId,
    ids,
  ]);
}

/** A `pick`, from a query for the `id`s of other records that belong to the one id `wanted`. */
export function idsFrom(sql: string): NonNullable<Holding['pick']> {
  return async (transaction, ids) => [...new Set(pluck(await readEach<{ id: string }>(transaction, ids, sql), 'id'))];
}

/** Their texts may be long, and are all in memory. Other requests are served in between. */
const RECORDS_READ_AT_ONCE = 250;

/** Some of what is written in a record. */
export interface Written {
  text: string | null;
  /** As `metadataText` gives it. */
  metadataText?: string | null;
}

export function isNamedInEither(subject: Subject, { text, metadataText = null }: Written): boolean {
  return subject.isNamedIn(text) || subject.isDistinctlyNamedIn(metadataText);
}

/** A `pick`, from a query for what is `Written` in the one id `wanted`. */
export function namingIn(texts: string): NonNullable<Holding['pick']> {
  return async (transaction, ids, subject) => {
    const sql = `SELECT wanted AS id, texts.* FROM (${texts}) AS texts`;
    const naming = new Set<string>();
    for (const some of chunksOf(ids, RECORDS_READ_AT_ONCE)) {
      const rows = await readEach<Written & { id: string }>(transaction, some, sql);
      for (const row of rows) if (isNamedInEither(subject, row)) naming.add(row.id);
    }
    return [...naming];
  };
}

/** SQL for `namingIn`: these fields of the record's events, which hold its earlier values too. */
export function textsInEvents(...fields: string[]): string {
  return `SELECT snapshot ->> field AS text FROM events, unnest('{${fields.join()}}'::text[]) AS field
    WHERE tenant_id = $1 AND subject_id = wanted`;
}

/** SQL for the strings and numbers in a version of metadata, as one text. It leaves out their names, such as "order". */
export function metadataText(id: string): string {
  // Under row-level security, an index takes a computed value only from a subquery of its own.
  return `(
    SELECT string_agg(leaf #>> '{}', ';')
    FROM metadata AS stored, jsonb_path_query(stored.value, 'strict $.** ? (@.type() == "string" || @.type() == "number")') AS leaf
    WHERE stored.tenant_id = $1 AND stored.id = (SELECT ${id}))`;
}

/** SQL for `namingIn`: the record as each of its events has it. `text` is SQL, which may use their `snapshot`. */
export function versionsInEvents(text: string): string {
  return `
    SELECT sequence, ${text} AS text, ${metadataText("snapshot ->> 'metadataId'")} AS "metadataText"
    FROM events WHERE tenant_id = $1 AND subject_id = wanted`;
}

/** Changes each row `item` whose indexed column has one of the values, and that meets the condition. */
export async function updateEach(
  transaction: Transaction,
  [table, column, type = 'text']: [table: string, column: string, type?: string],
  values: string[] | bigint[],
  changes: string,
  condition = 'true',
): Promise<void> {
  await transaction.paired({
    columns: [{ name: 'wanted', type, values }],
    sql: (given, tenant) => `
      UPDATE ${table} AS item SET ${changes} FROM ${given}
      WHERE ${matchesByProbe(['item.tenant_id', tenant], [`item.${column}`, 'wanted'])} AND ${condition}`,
  });
}

/** `records`, for a table with an index that starts with `customer_id`. */
export function idsOfCustomerIn(table: string): string {
  return `SELECT id FROM ${table} WHERE tenant_id = $1 AND customer_id = $2`;
}

/** An entry of `exported`: the whole rows whose indexed column has the id. */
export function rowsIn(table: string, column = 'id'): string {
  return `SELECT * FROM ${table} WHERE tenant_id = $1 AND ${column} = wanted`;
}

/** An entry of `exported`, for a table with a `metadata_id`. */
export function rowsWithMetadataIn(table: string): string {
  return `SELECT *, (SELECT value FROM metadata WHERE tenant_id = $1 AND id = item.metadata_id) AS metadata
    FROM ${table} AS item WHERE tenant_id = $1 AND id = wanted`;
}
