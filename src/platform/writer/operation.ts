import type { EntityClass, Identified, IdentifiedClass } from '../database/entity';
import type { Transaction } from '../database/transaction';
import type { Services } from '../services';
import type { JsonObject } from '../values/json';
import type { UserError } from '../values/refusal';
import type { Books } from './books';

/** One kind of change to the books: the service behind a mutation. */
export interface Operation<Input, Result, Loaded = undefined> {
  /** The mutation's name. It is part of stored fingerprints, so it never changes. */
  name: string;

  /** The class whose class-validator rules the input must meet, whoever sends it. */
  input?: EntityClass;

  /** The entity of each row in the result, so that a replay can read it again. Other values are stored as JSON. */
  returns: { [Name in keyof Result]?: IdentifiedClass<NonNullable<Result[Name]> & Identified> };

  /** Throws a `Refusal` that depends on the input alone. It is not stored under the key. */
  check?(input: Input): void;

  /**
   * With this, commands that wait together share a transaction. It reads what all of them need, under the tenant's
   * lock. `decide` must then keep that up to date, refuse before it stages anything, and neither query nor `run`.
   * `opening` arrives with the first round trip, so send what does not depend on it before waiting for it.
   */
  load?(transaction: Transaction, inputs: Input[], opening: Promise<OpenedBooks>): Promise<Loaded>;

  /**
   * In place of `load`, for long work that needs no lock, such as storing a file's lines. It runs in the command's
   * transaction before the tenant's lock is taken, so other writers may yet change what it reads. It may write rows of
   * its own, and refuse. Such an operation cannot be a step of another.
   */
  prepare?(transaction: Transaction, input: Input, services: Pick<Services, 'database' | 'clock'>): Promise<Loaded>;

  /** How many lines, entries or invoices it works on, if there can be many. Large commands make smaller batches. */
  size?(input: Input): number;

  /** Stages rows and events, or throws a `Refusal`. SQL of its own that writes must come after the last refusal. */
  decide(books: Books, input: Input, loaded: Loaded): Result | Promise<Result>;
}

/** The tenant, the day and the moment that `decide` will see. */
export type OpenedBooks = Pick<Books, 'tenant' | 'today' | 'now'>;

/** An input as the server writes it: plain objects in place of its classes, whose rules still apply. */
export type Plain<Input> = Input extends string | Date | Buffer | JsonObject
  ? Input
  : { [Name in keyof Input]: Plain<Input[Name]> };

export type AnyOperation = Operation<unknown, object, unknown>;

/** One request for an operation, under its idempotency key. */
export interface Command {
  /** `api`, or the name of a server task, so that callers' keys can never collide with the server's own. */
  keySpace: string;
  key: string;
  fingerprint: Buffer;
  actor: string;
  input: unknown;
  /** What is wrong with the input. The key is still looked up, because a stored outcome wins. */
  inputErrors: UserError[];
  /** Shared by the items of one bulk mutation, which take effect in their order. */
  bulk?: object;
}

export interface Outcome<Result = object> {
  replayed: boolean;
  userErrors: UserError[];
  /** Absent on a refusal. */
  result?: Result;
}
