import { create, type EntityClass } from '../database/entity';
import type { Transaction } from '../database/transaction';
import { Keyring } from '../secrets/keyring';
import { addDays, type Day, dayIn, latest } from '../values/dates';
import { makeId, nextTick } from '../values/ids';
import { Refusal } from '../values/refusal';
import type { BookHead } from './book-head.entity';
import { refusalFor } from './book-rules';
import { Event, type EventType, type Snapshot } from './event.entity';
import { inputErrorsOf } from './input-errors';
import type { Operation, Plain } from './operation';
import type { Staging } from './staging';
import type { Tenant } from './tenant.entity';

type Counter = 'transactionSequence' | 'eventSequence' | 'invoiceNumber' | 'creditNoteNumber';

/** A tenant's books while the writer holds their lock. Nobody else can change them, so what is read stays true. */
export class Books {
  readonly transaction: Transaction;
  /** Always open for postings. */
  readonly today: Day;
  readonly emittedTypes = new Set<EventType>();
  /** Who sent the command that is being decided. */
  actor = '';

  constructor(
    readonly staging: Staging,
    readonly tenant: Tenant,
    readonly head: BookHead,
    readonly now: Date,
    readonly keyring = new Keyring(),
  ) {
    this.transaction = staging.transaction;
    // Another server, whose clock is already past midnight, may have closed the day that this one is still in.
    const { timeZone, closedThrough } = tenant;
    this.today = latest(dayIn(timeZone, now), closedThrough && addDays(closedThrough, 1));
  }

  /** Ids are made under the lock, so they sort in commit order and can serve as cursors. */
  newId({ idPrefix }: { idPrefix: string }): string {
    this.update(this.head, { idTick: nextTick(this.head.idTick, this.now) });
    return makeId(idPrefix, this.head.idTick);
  }

  /** The next number of a series. It rolls back with everything else, so there are no gaps. */
  next(counter: Counter): bigint {
    this.update(this.head, { [counter]: this.head[counter] + 1n });
    return this.head[counter];
  }

  insert<Row extends { tenantId: string }>(entity: EntityClass<Row>, columns: Omit<NoInfer<Row>, 'tenantId'>): Row {
    const row = create(entity, columns as Row);
    row.tenantId = this.tenant.id;
    this.staging.insert(row);
    return row;
  }

  /** Changes the row in memory now, and in the database by the flush. Undefined values change nothing. */
  update<Row extends object>(row: Row, changes: Partial<Row>): void {
    this.staging.update(row, changes);
  }

  emit(type: EventType, { id: subjectId, ...snapshot }: Snapshot): void {
    const sequence = this.next('eventSequence');
    this.insert(Event, { sequence, type, subjectId, actor: this.actor, occurredAt: this.now, snapshot });
    this.emittedTypes.add(type);
  }

  /**
   * Runs another operation as a step of this one, with its validation. Later reads see what it did. If it is refused,
   * it leaves nothing, and unless that is caught, neither do the steps before it.
   */
  async run<Input, Result extends object, Loaded>(
    operation: Operation<Input, Result, Loaded>,
    plain: Plain<NoInfer<Input>>,
  ): Promise<Result> {
    const input = plain as Input;
    const [error] = inputErrorsOf(operation, input);
    if (error) throw new Refusal(error.code, error.field?.slice(1) ?? [], error.message);
    return this.attempt(async () => {
      const loaded = await operation.load?.(this.transaction, [input], Promise.resolve(this));
      return operation.decide(this, input, loaded as Loaded);
    }, input);
  }

  /** Writes all of the work. If that throws a `Refusal` or breaks a rule of the books, it refuses and leaves nothing. */
  attempt<Result>(work: () => Result | Promise<Result>, input?: unknown): Promise<Result> {
    return this.staging.attempt(async () => {
      try {
        const result = await work();
        await this.staging.writeStep();
        return result;
      } catch (error) {
        throw refusalFor(error, input) ?? error;
      }
    });
  }

  flush(): Promise<void> {
    return this.staging.flush();
  }
}
