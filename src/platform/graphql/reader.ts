import { narrowToVisible, selectVisible, viewOf } from '../access/policy';
import type { Principal } from '../access/principal';
import type { Database } from '../database/database';
import type { EntityClass, Identified } from '../database/entity';
import type { Listing, Narrow, Page } from '../database/paging';
import type { Transaction } from '../database/transaction';
import { cursorOf, type Listed, positionAt } from '../lists/cursors';
import { type List, mapPage, pageOf } from '../lists/page';
import { countRows, countRowsUnder, readRows, readRowsUnder } from '../lists/queries';
import type { Selection } from '../lists/selection';
import { groupBy, present } from '../values/collections';
import type { Currency } from '../values/currency';
import { type Clock, type Day, dayIn } from '../values/dates';
import { Tenant } from '../writer/tenant.entity';
import { type PageArgs, pageRequest } from './connection';
import { Allowance, ROW_BYTES } from './limits/allowance';
import { jsonLength, readWithin } from './limits/metering';
import { ReadView } from './read-view';

/** Turns a stored row into what the caller sees of it. */
type Show<Row> = (row: Row) => Row;

/**
 * Everything that a request reads. All of it comes from one view of the books, until a mutation commits.
 * The methods that return rows follow the visibility policy. `transaction` and `load` do not.
 */
export class Reader {
  allowance: Allowance;
  private view: ReadView;
  private moment?: Date;

  constructor(
    private readonly database: Database,
    readonly principal: Principal,
    private readonly clock: Clock,
  ) {
    this.view = new ReadView(database, principal.tenantId);
    this.allowance = new Allowance(principal.tenantId);
  }

  /** One moment for the whole view, so that what depends on the time agrees throughout a reply. */
  get now(): Date {
    return (this.moment ??= this.clock());
  }

  /** Call it before the first read. */
  markAsReport(): void {
    this.view.isReport = true;
  }

  transaction(): Promise<Transaction> {
    return this.view.transaction();
  }

  load<Key, Value>(
    batch: (transaction: Transaction, keys: readonly Key[], principal: Principal) => Promise<Value[]>,
    key: Key,
  ): Promise<Value> {
    return this.view.load(batch, key, (transaction, keys) => batch(transaction, keys, this.principal));
  }

  /** The rows whose property has this value, in primary key order. */
  findAll<Row extends object, Property extends keyof Row & string>(
    entity: EntityClass<Row>,
    property: Property,
    value: Row[Property],
  ): Promise<Row[]> {
    return this.view.load(`${entity.name}.${property}`, value, async (transaction, values) => {
      const statement = selectVisible(transaction, this.principal, entity, property, values);
      const rows = await readWithin(this.allowance, transaction, ...statement);
      const table = transaction.table(entity);
      const show = await this.showing(entity);
      const groups = groupBy(
        rows.map((row) => show(table.hydrate(row))),
        (row) => row[property],
      );
      return values.map((each) => groups.get(each) ?? []);
    });
  }

  async findBy<Row extends object, Property extends keyof Row & string>(
    entity: EntityClass<Row>,
    property: Property,
    value: Row[Property],
  ): Promise<Row | undefined> {
    return (await this.findAll(entity, property, value))[0];
  }

  find<Row extends Identified>(entity: EntityClass<Row>, id: string): Promise<Row | undefined> {
    return this.findBy(entity, 'id', id);
  }

  /** For a row that another row refers to. */
  async get<Row extends Identified>(entity: EntityClass<Row>, id: string): Promise<Row> {
    return present(await this.find(entity, id));
  }

  /** For the resolvers' own use: any caller gets it. */
  tenant(): Promise<Tenant> {
    return this.load(loadTenant, this.principal.tenantId);
  }

  async timeZone(): Promise<string> {
    return (await this.tenant()).timeZone;
  }

  /** In the tenant's time zone. */
  async today(): Promise<Day> {
    return dayIn(await this.timeZone(), this.now);
  }

  /** A `currency` argument, which defaults to the tenant's. */
  async currency(requested: Currency | null | undefined): Promise<Currency> {
    return requested ?? (await this.tenant()).currency;
  }

  async page<Row extends object>(
    listing: Listing<Row>,
    args: PageArgs,
    wanted: Narrow<Row> | Selection<Row> = () => undefined,
  ): Promise<Page<Row>> {
    const { allowance } = this;
    const transaction = await this.transaction();
    const selection = typeof wanted === 'function' ? { narrow: wanted } : wanted;
    const visible = { ...selection, narrow: this.visibly(listing.entity, selection.narrow) };
    return this.shownPage(listing, args, {
      read: (stretch) =>
        allowance.inTurn(async () => {
          const rows = await readRows(transaction, listing, visible, stretch);
          allowance.charge(rows.length * ROW_BYTES + jsonLength(rows, Infinity));
          return rows;
        }),
      count: () => allowance.inTurn(() => countRows(transaction, listing, visible)),
    });
  }

  /** One parent's page, read and counted together with its siblings'. The condition ties `item` to `parent.id`. */
  pageUnder<Row extends object>(
    parentId: string,
    listing: Listing<Row>,
    args: PageArgs,
    condition: string,
    values: Record<string, unknown> = {},
  ): Promise<Page<Row>> {
    const name = JSON.stringify([nameOf(listing), condition, values]);
    const narrow = this.visibly(listing.entity, (query) => query.andWhere(condition, values));
    return this.shownPage(listing, args, {
      read: (stretch) =>
        this.view.load(name + JSON.stringify(stretch), parentId, (transaction, parentIds) =>
          readRowsUnder(transaction, listing, narrow, stretch, parentIds, (...statement) =>
            readWithin(this.allowance, transaction, ...statement),
          ),
        ),
      count: () =>
        this.view.load(`count ${name}`, parentId, (transaction, parentIds) =>
          this.allowance.inTurn(() => countRowsUnder(transaction, listing, narrow, parentIds)),
        ),
    });
  }

  /** Starts over for another reply, as a subscription does. */
  refresh(): Promise<void> {
    this.allowance.release();
    this.allowance = new Allowance(this.principal.tenantId);
    return this.renewView();
  }

  /** Later reads see all that has committed by now. */
  renewView(): Promise<void> {
    const stale = this.view;
    this.moment = undefined;
    this.view = new ReadView(this.database, this.principal.tenantId);
    return stale.close();
  }

  close(): Promise<void> {
    this.allowance.release();
    return this.view.close();
  }

  private visibly<Row extends object>(entity: EntityClass<Row>, narrow: Narrow<Row>): Narrow<Row> {
    return (query) => narrow(narrowToVisible(query, entity, this.principal));
  }

  private async shownPage<Row extends object>(
    listing: Listing<Row>,
    args: PageArgs,
    rows: Pick<List<Listed<Row>>, 'read' | 'count'>,
  ): Promise<Page<Row>> {
    const list: List<Listed<Row>> = {
      ...rows,
      // Siblings share their cursor, and checking it can take a query.
      positionAt: (cursor) =>
        this.view.load(`${nameOf(listing)} ${cursor}`, cursor, async (transaction) => [
          await positionAt(transaction, listing, cursor),
        ]),
      cursorOf: (row) => cursorOf(listing, this.principal.tenantId, row),
    };
    return mapPage(await pageOf(list, pageRequest(args)), await this.showing(listing.entity));
  }

  private async showing<Row extends object>(entity: EntityClass<Row>): Promise<Show<Row>> {
    const view = viewOf(this.principal, entity);
    if (!view) return (row) => row;
    const today = await this.today();
    return (row) => view.show(row, today);
  }
}

function nameOf<Row extends object>({ entity, keys, direction, orderName }: Listing<Row>): string {
  return [entity.name, ...keys, direction, orderName].join();
}

async function loadTenant(transaction: Transaction): Promise<Tenant[]> {
  return [await transaction.getOwn(Tenant)];
}
