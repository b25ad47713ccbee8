import { classOf, type EntityClass } from '../database/entity';
import type { Transaction } from '../database/transaction';
import { getOrCreate } from '../values/collections';
import { Refusal } from '../values/refusal';
import { StoredOutcome } from './stored-outcome.entity';

/** Inserts all staged rows of one entity, for the rare one that needs its own SQL. */
export type InsertRows<Row> = (transaction: Transaction, rows: Row[]) => Promise<void>;

/** Work that a refusal undoes. */
interface Attempt {
  /** Each changed row with its earlier values, oldest first. */
  earlier: [row: object, values: object][];
  hasSavepoint: boolean;
}

/** A transaction's unit of work: one object for each row that it has read, and the changes that are not yet written. */
export class Staging {
  private readonly inserts = new Map<EntityClass, { rows: Set<object>; write?: InsertRows<never> }>();
  private readonly updates = new Map<EntityClass, { rows: Set<object>; properties: Set<never> }>();
  private readonly deletes = new Map<EntityClass, object[]>();
  private readonly rows = new Map<string, object>();
  private readonly attempts: Attempt[] = [];
  private readonly writing: Promise<unknown>[] = [];
  /** Grows with everything staged, so that the writer can tell whether a command staged anything. */
  changeCount = 0;

  constructor(readonly transaction: Transaction) {
    transaction.onRead = (row) => this.oneObjectFor(row);
  }

  insert<Row extends object>(row: Row, write?: InsertRows<Row>): void {
    getOrCreate(this.inserts, classOf(row), () => ({ rows: new Set<object>(), write })).rows.add(row);
    this.changeCount++;
  }

  update<Row extends object>(row: Row, changes: Partial<Row>): void {
    const entity = classOf(row);
    const isNew = this.inserts.get(entity)?.rows.has(row);
    for (const property in changes) {
      const value = changes[property];
      if (value === undefined) continue;
      this.attempts.at(-1)?.earlier.push([row, { [property]: row[property] }]);
      row[property] = value;
      this.changeCount++;
      if (isNew) continue;
      const pending = getOrCreate(this.updates, entity, () => ({
        rows: new Set<object>(),
        properties: new Set<never>(),
      }));
      pending.rows.add(row);
      pending.properties.add(property as never);
    }
  }

  delete(row: object): void {
    const entity = classOf(row);
    if (!this.inserts.get(entity)?.rows.delete(row)) getOrCreate(this.deletes, entity, () => []).push(row);
    this.changeCount++;
  }

  /** The new rows that have not been sent yet. */
  staged<Row extends object>(entity: EntityClass<Row>): Row[] {
    return [...(this.inserts.get(entity)?.rows ?? [])] as Row[];
  }

  /**
   * Writes the rest and fires the deferred constraints, in one round trip. Whatever PostgreSQL
   * has against any staged row is thrown from here, never from COMMIT.
   */
  async flush(): Promise<void> {
    this.send();
    this.writing.push(this.transaction.checkConstraints());
    await Promise.all(this.writing);
  }

  /** Sends what is staged so far. Only `flush` tells whether it worked. */
  async startWriting(): Promise<void> {
    this.send();
    // Lets the statements reach the socket, but lets no new request in while the lock is held.
    await new Promise((resolve) => process.nextTick(resolve));
  }

  /** Writes what is staged, so that the next step's queries see it. */
  async writeStep(): Promise<void> {
    for (const attempt of this.attempts) {
      if (!attempt.hasSavepoint) this.transaction.sendAhead('SAVEPOINT attempt');
      attempt.hasSavepoint = true;
    }
    for (const { rows, write } of this.inserts.values()) {
      if (!write) for (const row of rows) this.rows.set(this.transaction.table(classOf(row)).identify(row), row);
    }
    this.send();
    // After a failure, none may still be under way when the attempt is undone.
    const writing = this.writing.splice(0);
    await Promise.allSettled(writing);
    await Promise.all(writing);
  }

  /** If the work throws a `Refusal`, every row is as it was before, in memory and in the database. */
  async attempt<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    await this.writeStep();
    const attempt: Attempt = { earlier: [], hasSavepoint: false };
    const outer = this.attempts.at(-1);
    this.attempts.push(attempt);
    try {
      const result = await work();
      for (const change of attempt.earlier) outer?.earlier.push(change);
      return result;
    } catch (error) {
      if (error instanceof Refusal) this.undo(attempt);
      throw error;
    } finally {
      this.attempts.pop();
      if (attempt.hasSavepoint) this.transaction.sendAhead('RELEASE attempt');
    }
  }

  private undo({ earlier, hasSavepoint }: Attempt): void {
    this.inserts.clear();
    this.updates.clear();
    this.deletes.clear();
    for (const [row, values] of earlier.reverse()) Object.assign(row, values);
    if (hasSavepoint) this.transaction.rollBackTo('attempt');
  }

  /** A row that is read again is the same object. It takes the values read, unless its own are still to be written. */
  private oneObjectFor<Row extends object>(read: Row): Row {
    const entity = classOf(read);
    const row = getOrCreate(this.rows, this.transaction.table(entity).identify(read), () => read) as Row;
    return row === read || this.updates.get(entity)?.rows.has(row) ? row : Object.assign(row, read);
  }

  /** One statement for each table. */
  private send(): void {
    // Keys go first: if another server has stored one, that is the error to hear about.
    this.sendInserts(StoredOutcome);
    // Then updates, since new movements are checked against their invoices' amounts.
    for (const [entity, { rows, properties }] of this.updates) {
      this.track(this.transaction.update(entity, [...rows], properties));
    }
    this.updates.clear();
    for (const [entity, rows] of this.deletes) this.track(this.transaction.delete(entity, rows));
    this.deletes.clear();
    for (const [entity, { write }] of this.inserts) if (!write) this.sendInserts(entity);
    // Rows with SQL of their own go last: an entry may name an account that was staged after the first entry.
    for (const entity of this.inserts.keys()) this.sendInserts(entity);
  }

  private sendInserts(entity: EntityClass): void {
    const staged = this.inserts.get(entity);
    this.inserts.delete(entity);
    if (!staged) return;
    const rows = [...staged.rows];
    this.track(staged.write ? staged.write(this.transaction, rows as never[]) : this.transaction.insert(entity, rows));
  }

  private track(statement: Promise<unknown>): void {
    // Nobody listens until the flush, and an unheard failure would end the process.
    statement.catch(() => undefined);
    this.writing.push(statement);
  }
}
