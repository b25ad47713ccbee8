// SWIFT's customer statement. What stands between its fields, such as an envelope or a bank's header, is passed over.
import { parseCurrency } from '../../../../platform/values/currency';
import { BadInputError } from '../../../../platform/values/errors';
import type { Reading } from '../reading';
import type { Statement } from '../statement';
import { textOrNull } from '../values';
import { readBalance, readEntry } from './fields';

const TAG = /^:(2[015]|25P|28[CD]?|6[02][FM]?|6[145]|86|NS|13D|34F|90[CD]):/;
/** Within an entry's text, these are the rest of a time of day that was wrapped. */
const HEADER_TAG = /^2\d$/;
/** SWIFT allows 390 characters, and the German banks 800. */
const MAX_ENTRY_LENGTH = 20_000;
/** SWIFT allows 35. */
const MAX_ACCOUNT_LENGTH = 100;

interface Entry {
  lineNumber: number;
  length: number;
  field61: string[];
  field86: string[];
  /** Which of its fields the next line continues. */
  tag: string;
}

export function isMt940(start: string): boolean {
  return /^:25P?:/m.test(start) && /^:(60[FM]?|61|34F):/m.test(start);
}

export async function readMt940(text: string, reading: Reading): Promise<void> {
  const statements = new Statements(reading);
  let entry: Entry | undefined;
  let lineNumber = 0;

  for (const [, line = ''] of text.matchAll(/([^\r\n]*)(?:\r{0,2}\n|\r|$)/g)) {
    if (++lineNumber % 200 === 0) await reading.pause();
    const [prefix = '', tag] = TAG.exec(line) ?? [];
    const value = line.slice(prefix.length);

    if (entry && (!tag || HEADER_TAG.test(tag))) extend(entry, entry.tag, line);
    else if (entry && (tag === '86' || tag === 'NS')) extend(entry, tag, value);
    else if (tag) {
      if (entry) statements.addEntry(entry);
      entry = tag === '61' ? { lineNumber, length: 0, field61: [], field86: [], tag } : undefined;
      if (entry) extend(entry, tag, value);
      else statements.addField(tag, value, lineNumber);
    }
  }
  if (entry) statements.addEntry(entry);
  statements.requireClosed();
}

function extend(entry: Entry, tag: string, line: string): void {
  if (line === '') return;
  entry.tag = tag;
  entry.length += line.length;
  if (entry.length > MAX_ENTRY_LENGTH) {
    throw new BadInputError(`Line ${entry.lineNumber}: The entry is longer than any in MT940.`);
  }
  // Each line of a bank's own field NS starts with its number.
  (tag === '61' ? entry.field61 : entry.field86).push(tag === 'NS' ? line.slice(2) : line);
}

/** Each runs from its opening balance to its closing one. */
class Statements {
  private accountNumber: string | null = null;
  /** It has no `statement` if its opening balance could not be read. */
  private open: { lineNumber: number; statement?: Statement } | undefined;

  constructor(private readonly reading: Reading) {}

  addField(tag: string, value: string, lineNumber: number): void {
    if (tag === '34F') {
      throw new BadInputError(
        'This is a report from during the day (MT942), whose lines are not final. Download the statement: MT940 or camt.053.',
      );
    }
    if (tag.startsWith('25')) this.accountNumber = textOrNull(value.slice(0, MAX_ACCOUNT_LENGTH));
    if (tag.startsWith('60')) this.start(value, lineNumber);
    if (tag.startsWith('62')) this.end(value, tag === '62M', lineNumber);
  }

  addEntry({ lineNumber, field61, field86 }: Entry): void {
    const statement = this.current(lineNumber);
    this.reading.countLine();
    this.reading.attempt(lineNumber, () => statement?.lines.push(readEntry(field61, field86, statement.currency)));
  }

  requireClosed(): void {
    if (!this.open) return;
    throw new BadInputError(
      `Line ${this.open.lineNumber}: The statement has no closing balance (field 62), so it was cut short. Download it again.`,
    );
  }

  private start(value: string, lineNumber: number): void {
    this.requireClosed();
    this.reading.countStatement();
    const statement = this.reading.attempt(lineNumber, (): Statement => {
      // German banks give an account's first balance no day.
      const undated = /^[CD]0{6}([A-Z]{3})/.exec(value.trim())?.[1];
      const { balance: opening, currency } = undated
        ? { balance: null, currency: parseCurrency(undated) }
        : readBalance(value);
      return { format: 'MT940', accountNumber: this.accountNumber, currency, opening, closing: null, lines: [] };
    });
    if (statement) this.reading.statements.push(statement);
    this.open = { lineNumber, statement };
  }

  private end(value: string, hasNextPage: boolean, lineNumber: number): void {
    const statement = this.current(lineNumber);
    this.open = undefined;
    if (!statement) return;
    this.reading.attempt(lineNumber, () => {
      const { balance, currency } = readBalance(value, statement.currency);
      if (currency !== statement.currency) {
        throw new BadInputError(`The statement opens in ${statement.currency}, but closes in ${currency}.`);
      }
      statement.closing = balance;
      statement.hasNextPage = hasNextPage;
    });
  }

  private current(lineNumber: number): Statement | undefined {
    if (!this.open) throw new BadInputError(`Line ${lineNumber}: The statement has no opening balance (field 60).`);
    return this.open.statement;
  }
}
