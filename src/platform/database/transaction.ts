import { hash } from 'node:crypto';
import type { Client } from 'pg';
import {
  type FindOptionsWhere,
  type QueryDeepPartialEntity,
  type QueryRunner,
  QueryRunnerAlreadyReleasedError,
  SelectQueryBuilder,
} from 'typeorm';
import { getOrCreate, indexBy, present } from '../values/collections';
import { UnavailableError } from '../values/errors';
import { withArrayAsText } from './array-literal';
import type { EntityClass, Identified } from './entity';
import { brokenRuleIn } from './errors';
import { type PairedStatement, type Statement, withOneTenant, withPairs } from './paired';
import { Table } from './table';

/** Rows by a text property, as `findEach` gives them. */
export type RowsBy<Row> = Map<string | null | undefined, Row>;

export interface Abilities {
  canPrepare: boolean;
  isOnCitus: boolean;
  /** From its start, as the writer's do. */
  hasGenericPlans?: boolean;
}

export const CHECK_CONSTRAINTS = 'SET CONSTRAINTS ALL IMMEDIATE';

const statementNames = new Map<string, string>();

/**
 * One open QueryRunner transaction, confined to one tenant. It is the only way to reach a table.
 * Statements run in the order in which they are sent, and those that are sent together share a round trip.
 */
export class Transaction {
  /** The error of the first statement that failed. */
  failure?: unknown;
  /** Every entity that is read passes through this. The writer uses it to keep one object for each row. */
  onRead = <Row extends object>(row: Row): Row => row;
  protected isClosed = false;
  private sentAhead?: Promise<unknown>;

  constructor(
    readonly runner: QueryRunner,
    readonly tenantId: string,
    readonly abilities: Abilities,
  ) {}

  table<Row extends object>(entity: EntityClass<Row>): Table<Row> {
    return Table.of(this.runner.dataSource, entity);
  }

  /** A query for this tenant's rows, aliased `item`. Narrow it with `andWhere`. `source` replaces its FROM item. */
  select<Row extends object>(entity: EntityClass<Row>, source?: string): SelectQueryBuilder<Row> {
    this.refuseIfClosed();
    const table = this.table(entity);
    const query = new EntityQuery<Row>(this.runner.dataSource, this.runner)
      .through(this.onRead)
      .select('item')
      .from(entity, 'item')
      .where(`item.${table.tenant.name} = :tenantId`, { tenantId: this.tenantId });
    // `from` takes either an entity, whose rows it hydrates, or a subquery. This gives it both.
    present(query.expressionMap.mainAlias).subQuery = source ?? table.source(':tenantId');
    return query;
  }

  /** The rows whose property has one of these values, in primary key order. Absent values are skipped. */
  async findAll<Row extends object, Property extends keyof Row & string>(
    entity: EntityClass<Row>,
    property: Property,
    values: readonly (Row[Property] | null | undefined)[],
  ): Promise<Row[]> {
    const wanted = [...new Set(values)].filter((value) => value !== undefined && value !== null);
    if (wanted.length === 0) return [];
    const table = this.table(entity);
    const rows = await this.paired<object>(table.lookUp(property, wanted));
    return rows.map((row) => this.onRead(table.hydrate(row)));
  }

  /** `findAll`, by the property. Of several rows with one value, the last is kept. */
  async findEach<Row extends object, Property extends keyof Row & string>(
    entity: EntityClass<Row>,
    property: Property,
    values: readonly (Row[Property] | null | undefined)[],
  ): Promise<Map<Row[Property] | undefined, Row>> {
    return indexBy(await this.findAll(entity, property, values), (row) => row[property]);
  }

  async find<Row extends Identified>(entity: EntityClass<Row>, id: string): Promise<Row | undefined> {
    return (await this.findAll(entity, 'id', [id]))[0];
  }

  /** The tenant's row of a table that has at most one for each, such as a feature's settings. */
  async findOwn<Row extends object>(entity: EntityClass<Row>): Promise<Row | undefined> {
    const { property } = this.table(entity).tenant;
    return (await this.findAll(entity, property, [this.tenantId as Row[typeof property]]))[0];
  }

  /** `findOwn`, for a row that every tenant has. */
  async getOwn<Row extends object>(entity: EntityClass<Row>): Promise<Row> {
    return present(await this.findOwn(entity));
  }

  async insert<Row extends object>(entity: EntityClass<Row>, rows: readonly Row[]): Promise<void> {
    await Promise.all(this.table(entity).parts.map((table) => this.insertSelected(table.insert(rows))));
  }

  /** `paired`, for INSERT … SELECT. Unless that returns rows, Citus runs it as a COPY, which row-level security forbids. */
  async insertSelected(statement: PairedStatement): Promise<void> {
    const returning: PairedStatement['sql'] = (given, tenant) => `${statement.sql(given, tenant)} RETURNING true`;
    await this.paired(this.abilities.isOnCitus ? { ...statement, sql: returning } : statement);
  }

  /** Writes these properties of each row. */
  async update<Row extends object>(
    entity: EntityClass<Row>,
    rows: readonly Row[],
    properties: ReadonlySet<keyof Row>,
  ): Promise<void> {
    const statements = this.table(entity).parts.flatMap((table) => table.update(rows, properties) ?? []);
    await Promise.all(statements.map((statement) => this.paired(statement)));
  }

  async delete<Row extends object>(entity: EntityClass<Row>, rows: readonly Row[]): Promise<void> {
    await this.paired(this.table(entity).delete(rows));
  }

  /** TypeORM's own update, for this tenant's rows. It goes round the writer, so it is not for the books. */
  async updateWhere<Row extends object>(
    entity: EntityClass<Row>,
    where: FindOptionsWhere<Row>,
    values: QueryDeepPartialEntity<Row>,
  ): Promise<void> {
    const { property } = this.table(entity).tenant;
    const query = this.runner.dataSource.createQueryBuilder(this.runner).update(entity).set(values);
    await query.where({ ...where, [property]: this.tenantId }).execute();
  }

  query<Row = never>(sql: string, values: unknown[] = []): Promise<Row[]> {
    return this.send(sql, values);
  }

  /** Shares a round trip with the next statement. If it fails, so does everything after it, the commit included. */
  sendAhead(sql: string): void {
    this.sentAhead = this.send(sql, []).catch(() => undefined);
  }

  /** Also gets over a rule of the books that was broken since the savepoint. */
  rollBackTo(savepoint: string): void {
    if (brokenRuleIn(this.failure)) this.failure = undefined;
    this.sendAhead(`ROLLBACK TO ${savepoint}`);
  }

  /** `query`, planned once per connection. For frequent statements with a fixed text. */
  prepared<Row = never>(sql: string, values: unknown[]): Promise<Row[]> {
    const encoded = values.map(withArrayAsText);
    if (!this.abilities.canPrepare) return this.send(sql, encoded);
    return this.send({ name: getOrCreate(statementNames, sql, () => hash('sha1', sql)), text: sql }, encoded);
  }

  /** A fixed statement, for this tenant's rows. In a shared transaction, all members' become one. */
  paired<Row = never>(statement: PairedStatement): Promise<Row[]> {
    return this.prepared(...this.textOf(statement));
  }

  /** A paired statement's SQL and values, to build on. */
  textOf(statement: PairedStatement): Statement {
    return (this.abilities.isOnCitus ? withOneTenant : withPairs)(statement, this.tenantId);
  }

  /** A fixed statement that reads no table, and acts on the transaction itself. */
  async affectWhole(sql: string): Promise<void> {
    await this.prepared(sql, []);
  }

  /** Fires the deferred constraints. */
  async checkConstraints(): Promise<void> {
    await this.query(CHECK_CONSTRAINTS);
  }

  get isOpen(): boolean {
    return this.runner.isTransactionActive;
  }

  async commit(): Promise<void> {
    await this.sentAhead;
    // PostgreSQL answers COMMIT in a failed transaction by rolling back, with no error.
    if (this.failure) throw new Error('A failed transaction cannot commit', { cause: this.failure });

    // It also answers with success, and only a warning, if the wait for a synchronous standby is cancelled.
    const client = (await this.runner.connect()) as Client;
    const warnedBy: unknown[] = [];
    const listen = ({ routine }: { routine?: string }): unknown => warnedBy.push(routine);
    client.on('notice', listen);
    await this.runner.commitTransaction().finally(() => client.off('notice', listen));
    if (warnedBy.includes('SyncRepWaitForLSN')) throw new UnavailableError('The standby has not confirmed the commit.');
  }

  /** Rolls back unless committed, and returns the connection to its pool. */
  async close(): Promise<void> {
    this.isClosed = true;
    // A rollback fails only on a lost connection, which has rolled back anyway and which the pool discards.
    if (this.isOpen) await this.runner.rollbackTransaction().catch(() => undefined);
    await this.runner.release();
  }

  /** Work can outlive its transaction. A statement behind the ROLLBACK would run with no tenant, role or time-out set. */
  protected refuseIfClosed(): void {
    if (this.isClosed) throw new QueryRunnerAlreadyReleasedError();
  }

  private async send<Row>(statement: string | { name: string; text: string }, values: unknown[]): Promise<Row[]> {
    this.refuseIfClosed();
    try {
      // TypeORM types the statement as text, but hands it to pg as it is.
      const result = await this.runner.query(statement as string, values, true);
      return result.records as Row[];
    } catch (error) {
      // Statements sent along with a failed one say only that the transaction is aborted. Report the cause.
      this.failure ??= error;
      throw this.failure;
    }
  }
}

/** TypeORM's query builder, which hands each entity that it reads to the transaction. */
class EntityQuery<Row extends object> extends SelectQueryBuilder<Row> {
  private onRead?: Transaction['onRead'];

  through(onRead: Transaction['onRead']): this {
    this.onRead = onRead;
    return this;
  }

  override async getMany(): Promise<Row[]> {
    return (await super.getMany()).map((row) => this.onRead?.(row) ?? row);
  }

  override async getOne(): Promise<Row | null> {
    return (await this.getMany())[0] ?? null;
  }
}
