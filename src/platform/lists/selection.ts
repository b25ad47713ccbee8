import type { Principal } from '../access/principal';
import type { Narrow } from '../database/paging';
import type { Transaction } from '../database/transaction';
import type { Day } from '../values/dates';
import type { ListIndex } from './index-choice';

/** Whom a filter is applied for: a query's `Reader`, or an export. */
export interface Viewer {
  principal: Principal;
  now: Date;
  transaction(): Promise<Transaction>;
  timeZone(): Promise<string>;
  today(): Promise<Day>;
}

/** Which of a listing's rows are wanted, and how to find them. */
export interface Selection<Row extends object> {
  narrow: Narrow<Row>;
  /** Those that tend to match fewest rows come first. Only for a listing with one key. */
  indexes?: ListIndex[];
  /** A FROM item in which the rows are quicker to count than in their own table. */
  countedIn?: string;
}
