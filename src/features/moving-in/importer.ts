import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { Refusal, type UserError, type UserErrorCode } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { type Row, RowError } from '../spreadsheets/row';
import type { Sheet } from '../spreadsheets/sheet';
import type { Table } from '../spreadsheets/table';

/** What the user chose, apart from the file's layout. */
export interface ImportOptions {
  /** Today, for a file that posts nothing. */
  effectiveOn: Day;
  /** Of amounts that name none, if it was chosen. */
  currency?: Currency;
  /** The tenant's, when the import began. */
  usualCurrency: Currency;
  country?: string;
  sendsReminders?: boolean;
  acceptsDifference?: boolean;
  skipsBadRows?: boolean;
}

export type RowOutcome = 'NEW' | 'KNOWN' | 'SKIPPED' | 'BAD';

/** A row as people know it. */
export interface RowLabel {
  line: number;
  title: string;
}

export interface Verdict {
  outcome: RowOutcome;
  /** Why it is skipped or bad, or what else there is to know. */
  message?: string;
  code?: UserErrorCode;
  conflictingId?: string;
  /** How it was read. */
  details?: string;
  /** What it adds to receivables, or debits its account with. */
  amount?: { amount: bigint; currency: Currency };
}

export type RowReport = RowLabel & Verdict;

export interface Brought {
  /** One for each item, in order. */
  verdicts: Verdict[];
  /** What is wrong with the rows together. */
  problems?: UserError[];
  notes?: string[];
}

/** Gives what a row says, or a verdict on one that is not to be brought. It throws for a bad one. */
export type RowReader<Field extends string, Item> = (row: Row<Field>) => Item | Verdict;

/** One kind of file. An `Item` is what a row says, before the books are asked. */
export interface Importer<Field extends string = string, Item extends object = object> {
  table: Table<Field>;
  /** Whether it posts, and so needs `effectiveOn`. */
  isDated: boolean;
  /** Set if its rows take effect together or not at all. Otherwise they are brought in slices. */
  maxRowsAtOnce?: number;

  titleOf(row: Row<Field>): string;
  /** What it assumes for lack of a column, which may only have an unknown heading. */
  notesOn?(sheet: Sheet<Field>): string[];
  /** For one pass through the file's rows, in order. */
  reader(sheet: Sheet<Field>, options: ImportOptions): RowReader<Field, Item> | Promise<RowReader<Field, Item>>;
  /** Compares the items with the books, and stages the new ones. It writes nothing itself, so it can be rehearsed. */
  bring(books: Books, items: Item[], options: ImportOptions): Promise<Brought>;
}

/** For the one row that is being read or brought. */
export function badRow(message: string, code: UserErrorCode = 'INVALID_INPUT', conflictingId?: string): Refusal {
  return new Refusal(code, [], message, conflictingId);
}

export function skipped(message: string): Verdict {
  return { outcome: 'SKIPPED', message };
}

/** The work's result, or the verdict on a row that it refuses. */
export function orBad<Result>(work: () => Result): Result | Verdict {
  try {
    return work();
  } catch (error) {
    if (error instanceof RowError) return { outcome: 'BAD', message: error.reason, code: 'INVALID_INPUT' };
    if (!(error instanceof Refusal)) throw error;
    const [first] = error.userErrors;
    const message = error.userErrors.map((each) => each.message).join(' ');
    return { outcome: 'BAD', message, code: first?.code, conflictingId: first?.conflictingId };
  }
}

export function isVerdict(value: object): value is Verdict {
  return 'outcome' in value;
}

/** Remembers where each thing was first named in a file. */
export class FirstMentions {
  private readonly lines = new Map<string, number>();

  refuseRepeat(key: string, line: number, subject: string, advice = 'Remove one of the two.'): void {
    const first = this.lines.get(key);
    if (first !== undefined) throw badRow(`${subject} is also in line ${first}. ${advice}`, 'DUPLICATE');
    this.lines.set(key, line);
  }
}
