// What a bank's file says, whatever its format. Amounts are minor units, and negative for money out.
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';

/** The three kinds of camt word one entry differently, but give it the same bank reference. */
export type StatementFormat = 'CAMT_052' | 'CAMT_053' | 'CAMT_054' | 'MT940' | 'OFX' | 'CSV';

/** One account's booked lines in one currency. A file may hold many statements, for several accounts. */
export interface Statement {
  format: StatementFormat;
  /** As the file spells it: an IBAN, or a number that may follow the bank's code. */
  accountNumber: string | null;
  currency: Currency;
  /** Before the first line. Banks date it either on their first day or on the day before. */
  opening: StatementBalance | null;
  /** After the last line. */
  closing: StatementBalance | null;
  /** In the file's order. */
  lines: StatementLine[];
  /** The bank says that the next statement is the rest of this one. */
  hasNextPage?: boolean;
  /** Its number among the pages, where the bank gives one. */
  page?: number;
  /** Within a ZIP, the file that it came from. */
  fileName?: string;
}

export interface StatementBalance {
  day: Day;
  amount: bigint;
}

/** What the bank tells of one payment, be it a whole line or an item of a batch. */
export interface PaymentDetails {
  /** Who paid, or who was paid. */
  counterparty: string | null;
  counterpartyAccount: string | null;
  /** What the payer wrote, or else the bank's own description. On one line, and empty if there is neither. */
  text: string;
  /** Chosen by the payer, and not unique. */
  endToEndId: string | null;
  /** It undoes an earlier payment in the other direction. */
  isReturn: boolean;
  /** The fees that the bank took within the amount, in the statement's currency. Positive. */
  charges: bigint | null;
  /** What was sent, where that was another currency. Positive. */
  instructed: { amount: bigint; currency: Currency } | null;
}

export interface StatementLine extends PaymentDetails {
  bookedOn: Day;
  valueOn: Day | null;
  amount: bigint;
  /** The bank's id for the line. Some banks use one twice, even on one day. */
  bankReference: string | null;
  /** The payments of a batch, which add up to the line's amount. Empty for a single payment. */
  items: readonly BatchItem[];
}

export interface BatchItem extends PaymentDetails {
  amount: bigint;
}

const NO_ITEMS: readonly BatchItem[] = [];

/** A line with nothing in the fields that its format lacks. */
export function statementLine(
  line: Pick<StatementLine, 'bookedOn' | 'amount'> & Partial<StatementLine>,
): StatementLine {
  return {
    bookedOn: line.bookedOn,
    valueOn: line.valueOn ?? null,
    amount: line.amount,
    bankReference: line.bankReference ?? null,
    counterparty: line.counterparty ?? null,
    counterpartyAccount: line.counterpartyAccount ?? null,
    text: line.text ?? '',
    endToEndId: line.endToEndId ?? null,
    isReturn: line.isReturn ?? false,
    charges: line.charges ?? null,
    instructed: line.instructed ?? null,
    items: line.items ?? NO_ITEMS,
  };
}
