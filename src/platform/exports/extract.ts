import { narrowToVisible } from '../access/policy';
import type { Principal } from '../access/principal';
import type { Database } from '../database/database';
import type { EntityClass, Identified } from '../database/entity';
import { type Narrow, whereGiven } from '../database/paging';
import { NO_SORTS, planWith } from '../database/planner';
import type { Transaction } from '../database/transaction';
import type { Services } from '../services';
import { present } from '../values/collections';
import type { Currency } from '../values/currency';
import { boundsOfDay, type Day, dayIn } from '../values/dates';
import { BadInputError } from '../values/errors';
import { chooseIds, type ListChoice, pagesOfIds } from './listed-records';

export interface ExtractOptions {
  principal: Principal;
  /** Only records dated in these days, both included. */
  from?: Day;
  through?: Day;
  currency?: Currency;
  customerId?: string;
  choice?: ListChoice;
  now?: Date;
  /** For an export that holds documents, which carry links. */
  services?: Pick<Services, 'keyring' | 'settings'>;
  onProgress?: (recordsRead: number) => void;
}

interface Ends {
  sequence: bigint;
  lastId: string | null;
  timeZone: string;
}

type Complete<Row, Completed> = (transaction: Transaction, rows: Row[]) => Promise<Completed[]>;

const PAGE_RECORDS = 500;

/**
 * One tenant's books as they stood when an export began. The ledger only grows, so noting where it
 * ended fixes the moment. Each page borrows a connection just while it is read, and a slow reader holds none.
 */
export class Extract {
  private recordsRead = 0;

  private constructor(
    readonly database: Database,
    readonly options: ExtractOptions,
    private readonly ends: Ends,
    /** When the export began. */
    readonly now: Date,
    /** The tenant's day when the export began. */
    readonly today: Day,
    private readonly chosenIds?: string,
  ) {}

  /** `start` is a snapshot, which fixes the moment. */
  static async begin(
    database: Database,
    start: Transaction,
    options: ExtractOptions,
    paged?: EntityClass,
  ): Promise<Extract> {
    const { principal, choice, now = new Date() } = options;
    const { tenantId } = principal;
    const lastId = paged ? `SELECT max(id) FROM ${start.table(paged).name} WHERE tenant_id = $1` : 'NULL';
    const [ends] = await start.query<Ends>(
      `SELECT transaction_sequence AS sequence, (${lastId}) AS "lastId",
         (SELECT time_zone FROM tenants WHERE id = $1) AS "timeZone"
       FROM book_heads WHERE tenant_id = $1`,
      [tenantId],
    );
    if (!ends) throw new BadInputError(`There is no tenant ${tenantId}.`);
    const today = dayIn(ends.timeZone, now);
    const viewer = {
      principal,
      now,
      transaction: () => Promise.resolve(start),
      timeZone: () => Promise.resolve(ends.timeZone),
      today: () => Promise.resolve(today),
    };
    const chosenIds =
      choice && (await chooseIds(viewer, choice, withinDates(choice.list.datedBy, options, ends.timeZone)));
    return new Extract(database, options, ends, now, today, chosenIds);
  }

  get hasDates(): boolean {
    return Boolean(this.options.from ?? this.options.through);
  }

  /** The ledger's last transaction when the export began. */
  get lastSequence(): bigint {
    return this.ends.sequence;
  }

  read<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.database.run('scan', this.options.principal.tenantId, async (transaction) => {
      await planWith(transaction, NO_SORTS);
      return work(transaction);
    });
  }

  /** Pages of the export's visible records, each completed within the transaction that read it. */
  records<Row extends Identified, Completed>(
    entity: EntityClass<Row>,
    dateProperty: keyof Row & string,
    complete: Complete<Row, Completed>,
  ): AsyncGenerator<Completed[]> {
    return this.chosenIds === undefined
      ? this.oldestFirst(entity, withinDates(dateProperty, this.options, this.ends.timeZone), complete)
      : this.asChosen(entity, this.chosenIds, complete);
  }

  /** Reports the page as read. */
  counted<Item>(page: Item[]): Item[] {
    this.recordsRead += page.length;
    this.options.onProgress?.(this.recordsRead);
    return page;
  }

  private async *asChosen<Row extends Identified, Completed>(
    entity: EntityClass<Row>,
    chosenIds: string,
    complete: Complete<Row, Completed>,
  ): AsyncGenerator<Completed[]> {
    for (const ids of pagesOfIds(chosenIds, PAGE_RECORDS)) {
      const page = await this.read(async (transaction) => {
        const rows = await transaction.findEach(entity, 'id', ids);
        return complete(
          transaction,
          ids.map((id) => present(rows.get(id))),
        );
      });
      yield this.counted(page);
    }
  }

  private async *oldestFirst<Row extends Identified, Completed>(
    entity: EntityClass<Row>,
    narrow: Narrow<Row>,
    complete: Complete<Row, Completed>,
  ): AsyncGenerator<Completed[]> {
    const { principal } = this.options;
    let after: string | undefined = '';
    do {
      const bounds: object = { after, lastId: this.ends.lastId };
      const { rows, page } = await this.read(async (transaction) => {
        const query = narrowToVisible(transaction.select(entity), entity, principal)
          .select(transaction.table(entity).selection)
          .andWhere('item.id > :after AND item.id <= :lastId', bounds);
        narrow(query);
        const rows = await transaction.query<Row>(
          ...query.orderBy('item.id').limit(PAGE_RECORDS).getQueryAndParameters(),
        );
        return { rows, page: await complete(transaction, rows) };
      });
      yield this.counted(page);
      after = rows[PAGE_RECORDS - 1]?.id;
    } while (after !== undefined);
  }
}

/** A property such as `createdAt` is an instant, which counts for its day in the tenant's time zone. */
function withinDates<Row extends object>(
  property: string,
  { from, through }: ExtractOptions,
  timeZone: string,
): Narrow<Row> {
  if (!property.endsWith('At'))
    return whereGiven({ [`item.${property} >= ?`]: from, [`item.${property} <= ?`]: through });
  return whereGiven({
    [`item.${property} >= ?`]: from && boundsOfDay(timeZone, from).start,
    [`item.${property} < ?`]: through && boundsOfDay(timeZone, through).end,
  });
}
