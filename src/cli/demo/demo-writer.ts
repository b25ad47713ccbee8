import { hash } from 'node:crypto';
import type { Principal } from '../../platform/access/principal';
import type { Database } from '../../platform/database/database';
import type { Keyring } from '../../platform/secrets/keyring';
import { present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import type { Operation, Plain } from '../../platform/writer/operation';
import { Writer } from '../../platform/writer/writer';
import { NO_LOG } from '../logger';

/** Puts a step off for some days. One that would fall after today never happens. */
export type Later = (days: number, step: () => Promise<unknown>) => void;

/** Works through the real writer, on a day of its own choosing, and rolls the same dice every time. */
export class DemoWriter {
  readonly writer: Writer;
  readonly logger = NO_LOG;
  readonly clock = (): Date => new Date(Math.min(Date.now(), Date.parse(`${this.today}T15:00:00Z`)));
  /** Who runs an operation, if not the demo itself. */
  readonly doers = new Map<object, Principal>();
  private rolls = 0;

  constructor(
    database: Database,
    keyring: Keyring,
    private readonly principal: Principal,
    public today: Day,
  ) {
    const { clock, logger } = this;
    this.writer = new Writer({ database, keyring, logger, clock });
  }

  async do<Input extends object, Result extends object, Loaded>(
    operation: Operation<Input, Result, Loaded>,
    input: Plain<NoInfer<Input>>,
  ): Promise<Result> {
    const { result, userErrors } = await this.writer.submit(
      this.doers.get(operation) ?? this.principal,
      operation,
      input as Input,
    );
    if (!result) throw new Error(`${operation.name} was refused: ${JSON.stringify(userErrors)}`);
    return result;
  }

  /** From 0 to one less than `sides`. */
  roll(sides: number): number {
    return hash('sha256', String(this.rolls++), 'buffer').readUInt32BE() % sides;
  }

  pick<Item>(items: readonly Item[]): Item {
    return present(items[this.roll(items.length)]);
  }
}
