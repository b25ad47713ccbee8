import type { DataSource, EntityMetadata } from 'typeorm';
import { getOrCreate, pluck, present } from '../values/collections';
import { adopt, type EntityClass } from './entity';
import type { GivenColumn, PairedStatement } from './paired';
import { matchesByProbe, plannedApart } from './planner';

interface Column<Row> {
  property: keyof Row & string;
  name: string;
  type: string;
  /** False if its value is in another table, or is PostgreSQL's to set. */
  isWritten: boolean;
}

const tables = new WeakMap<EntityClass, unknown>();

/** An entity's fixed statements, from its TypeORM metadata. */
export class Table<Row extends object> {
  readonly name: string;
  readonly tenant: Column<Row>;
  /** Every column, named as its property. */
  readonly selection: string;
  /** The tables that hold the entity's columns, in the order in which they are written. */
  readonly parts: Table<Row>[];
  private readonly columns: Column<Row>[];
  private readonly moved: Column<Row>[];
  private readonly keys: Column<Row>[];
  private readonly statements = new Map<string, PairedStatement['sql']>();

  private constructor(
    private readonly entity: EntityClass<Row>,
    metadata: EntityMetadata,
  ) {
    this.name = metadata.tableName;
    const { secondTable } = entity;
    const second = secondTable && Table.of(metadata.dataSource, secondTable.entity as EntityClass<Row>);
    this.parts = second ? [this, second] : [this];
    this.moved =
      second?.columns.filter((each) => !second.keys.includes(each) && !secondTable?.copied.includes(each.property)) ??
      [];
    this.columns = metadata.columns.map((column) => ({
      property: column.propertyName as keyof Row & string,
      name: column.databaseName,
      type: String(column.type),
      isWritten: column.isInsert && !this.moved.some(({ name }) => name === column.databaseName),
    }));
    this.keys = metadata.primaryColumns.map((column) => this.column(column.propertyName as keyof Row));
    this.tenant = this.column((metadata.findColumnWithPropertyName('tenantId') ? 'tenantId' : 'id') as keyof Row);
    this.selection = this.columns.map(({ name, property }) => `item.${name} AS "${property}"`).join(', ');
  }

  static of<Row extends object>(dataSource: DataSource, entity: EntityClass<Row>): Table<Row> {
    return getOrCreate(tables, entity, () => new Table(entity, dataSource.getMetadata(entity))) as Table<Row>;
  }

  column(property: keyof Row): Column<Row> {
    return present(this.columns.find((column) => column.property === property));
  }

  hydrate(selected: object): Row {
    return adopt(this.entity, selected);
  }

  /** Tells the row from every other of any table. */
  identify(row: Row): string {
    return JSON.stringify([this.name, ...this.keys.map(({ property }) => String(row[property]))]);
  }

  /**
   * The FROM item that has all of the entity's columns. A second table is probed for each row of the first, as a join
   * could read all of the tenant's rows for each. So a search by its columns should start from its own entity.
   */
  source(tenant: string): string {
    const { lookUps } = this.entity;
    const [, second] = this.parts;
    if (!lookUps && !second) return this.name;
    const lookedUp = Object.entries(lookUps ?? {}).map(([name, sql]) => `(${sql(tenant)}) AS ${name}`);
    const tables = [`${this.name} AS stored`];
    if (second) {
      const row = `SELECT ${pluck(this.moved, 'name').join(', ')} FROM ${this.rowIn(second, tenant)}`;
      tables.push(`LATERAL ${plannedApart(row)} AS second`);
    }
    return `(SELECT ${['*', ...lookedUp].join(', ')} FROM ${tables.join(', ')})`;
  }

  /** A FROM item to search or count. It probes a second table only for the columns that a query uses. */
  leanSource(tenant: string): string {
    const [, second] = this.parts;
    if (!second) return this.name;
    const moved = this.moved.map(({ name }) => `(SELECT ${name} FROM ${this.rowIn(second, tenant)}) AS ${name}`);
    return `(SELECT *, ${moved.join(', ')} FROM ${this.name} AS stored)`;
  }

  /** The rows whose property has one of these distinct values, in primary key order. */
  lookUp(property: keyof Row, values: readonly unknown[], suffix = ''): PairedStatement {
    const { name, type } = this.column(property);
    return {
      columns: [{ name: 'value', type, values }],
      tenantProperty: this.tenant.property,
      sql: this.remembered(`look up ${name} ${suffix}`, (given, tenant) => {
        const found = plannedApart(`
          SELECT ${this.selection} FROM ${this.source(tenant)} AS item
          WHERE item.${this.tenant.name} = ${tenant} AND item.${name} = given.value ${suffix}`);
        const order = this.keys.map((key) => `"${key.property}"`).join(', ');
        return `SELECT found.* FROM ${given}, LATERAL ${found} AS found ORDER BY ${order}`;
      }),
    };
  }

  insert(rows: readonly Row[]): PairedStatement {
    const columns = this.columns.filter((column) => column.isWritten && column !== this.tenant);
    return {
      columns: columns.map((column) => valuesOf(rows, column)),
      sql: this.remembered('insert', (given, tenant) => {
        const names = pluck(columns, 'name').join(', ');
        return `INSERT INTO ${this.name} (${this.tenant.name}, ${names}) SELECT ${tenant}, ${names} FROM ${given}`;
      }),
    };
  }

  /** Undefined if this table holds none of the properties. */
  update(rows: readonly Row[], properties: ReadonlySet<keyof Row>): PairedStatement | undefined {
    const keys = this.keys.filter((key) => key !== this.tenant);
    const changed = this.columns.filter(({ property, isWritten }) => isWritten && properties.has(property));
    if (changed.length === 0) return undefined;
    return {
      columns: [...keys, ...changed].map((column) => valuesOf(rows, column)),
      sql: this.remembered(`update ${pluck(changed, 'name').join()}`, (given, tenant) => {
        const changes = changed.map(({ name }) => `${name} = given.${name}`);
        return `UPDATE ${this.name} AS item SET ${changes.join(', ')} FROM ${given} WHERE ${this.isGiven(tenant)}`;
      }),
    };
  }

  delete(rows: readonly Row[]): PairedStatement {
    return {
      columns: this.keys.filter((key) => key !== this.tenant).map((column) => valuesOf(rows, column)),
      sql: this.remembered(
        'delete',
        (given, tenant) => `DELETE FROM ${this.name} AS item USING ${given} WHERE ${this.isGiven(tenant)}`,
      ),
    };
  }

  /** The row `item` has the key of the row `given`. */
  private isGiven(tenant: string): string {
    const keys = this.keys.filter((key) => key !== this.tenant);
    return matchesByProbe(
      [`item.${this.tenant.name}`, tenant],
      ...keys.map(({ name }) => [`item.${name}`, `given.${name}`] as const),
    );
  }

  /** The second table's row for the row `stored`. */
  private rowIn(second: Table<Row>, tenant: string): string {
    const key = this.keys.map((each) => `${each.name} = ${each === this.tenant ? tenant : `stored.${each.name}`}`);
    return `${second.name} WHERE ${key.join(' AND ')}`;
  }

  private remembered(name: string, sql: PairedStatement['sql']): PairedStatement['sql'] {
    return getOrCreate(this.statements, name, () => sql);
  }
}

function valuesOf<Row>(rows: readonly Row[], { name, type, property }: Column<Row>): GivenColumn {
  const isJson = type.startsWith('json');
  const values = rows.map((row) => (isJson && row[property] !== null ? JSON.stringify(row[property]) : row[property]));
  return { name, type, values };
}
