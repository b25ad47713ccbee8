import { setImmediate } from 'node:timers/promises';
import type { Currency } from '../../../platform/values/currency';
import { BadInputError } from '../../../platform/values/errors';
import { Refusal, type UserError, type UserErrorCode } from '../../../platform/values/refusal';
import type { LayoutChoices, RememberedLayout } from '../../spreadsheets/layout';
import type { SheetPreview } from '../../spreadsheets/sheet';
import type { Statement } from './statement';

/** Lines and the items of batches, in one upload. They are all held in memory. */
const MAX_LINES = 250_000;
const MAX_STATEMENTS = 20_000;
const MAX_PROBLEMS = 20;
const TURN_MS = 10;

/** What the user says where a file does not. */
export interface ReadingChoices {
  /** For a file that names none. */
  currency?: Currency | null;
  /** Outranks the one that the file's header names. */
  encoding?: string | null;
  /** For CSV. */
  layout?: LayoutChoices | null;
  remembered?: RememberedLayout | null;
}

/** What has been read of one upload so far. A format's reader adds to it, or gives up with a `BadInputError`. */
export class Reading {
  statements: Statement[] = [];
  /** Any of these keeps the whole upload from being imported. Each one's `field` is the argument that may mend it. */
  readonly problems: UserError[] = [];
  /** Lines that are left out, because the bank has not booked them yet. */
  pending = 0;
  /** Within a ZIP, the file that is being read. */
  fileName: string | undefined;
  /** How a CSV file was read. Of several, the first with a problem, or else the last. */
  csv: { sheet: SheetPreview; toRemember: RememberedLayout } | undefined;
  private lines = 0;
  private begun = 0;
  private turnEndsAt = performance.now() + TURN_MS;

  constructor(readonly choices: ReadingChoices) {}

  report(message: string, field: string[] = ['uploadId'], code: UserErrorCode = 'INVALID_INPUT'): void {
    if (this.problems.length >= MAX_PROBLEMS) return;
    this.problems.push({ code, field, message: this.fileName ? `${this.fileName}: ${message}` : message });
  }

  /** Reads one part of a file. If that is faulty, it is reported, and the rest can still be read. */
  attempt<Result>(line: number, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof BadInputError || error instanceof Refusal)) throw error;
      this.report(`Line ${line}: ${error.message}`);
      return undefined;
    }
  }

  /** For a file that names none. */
  chosenCurrency(): Currency {
    if (!this.choices.currency) throw new NoCurrencyError('The file names no currency. Choose one.');
    return this.choices.currency;
  }

  /** Call it before keeping a line or an item. */
  countLine(): void {
    if (++this.lines > MAX_LINES) throw new TooLargeError(MAX_LINES, 'lines');
  }

  countStatement(): void {
    if (++this.begun > MAX_STATEMENTS) throw new TooLargeError(MAX_STATEMENTS, 'statements');
  }

  /** Call it often. Now and then it lets the server answer other requests. */
  async pause(): Promise<void> {
    if (performance.now() < this.turnEndsAt) return;
    await setImmediate();
    this.turnEndsAt = performance.now() + TURN_MS;
  }
}

export class NoCurrencyError extends BadInputError {}

export class TooLargeError extends BadInputError {
  constructor(limit: number, things: string) {
    super(`An upload may hold ${limit.toLocaleString('en')} ${things}. Export a shorter period.`);
  }
}
