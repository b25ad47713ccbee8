// What a caller says about the table that it expects.
import type { Mapping } from './mapping';
import type { Side } from './numbers';

export interface TableField {
  /** As people see it: "Booking date". */
  label: string;
  kind: 'text' | 'date' | 'number';
  /**
   * Lists of headings, each separated by commas. An earlier list wins, and two columns from one list are a question.
   * Letter case, accents, spaces, punctuation, a currency and a remark in brackets do not count.
   */
  headings: readonly string[];
  isRequired?: boolean;
  /** It takes every column with one of its headings. */
  isRepeated?: boolean;
  /** Which of "12.00 CR" and "12.00 DR" is above zero. Without it, neither is a number. */
  positiveSide?: Side;
}

export interface Table<Name extends string = string> {
  fields: Record<Name, TableField>;
  /** Runs once the headings are matched, for what they do not tell. */
  completeMapping?(mapping: Mapping<Name>): void;
}

export function fieldsOf<Name extends string>({ fields }: Table<Name>): [Name, TableField][] {
  return Object.entries(fields) as [Name, TableField][];
}
