import { forEachWanted } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { chunksOf, getOrCreate, groupBy, indexBy, present } from '../../../platform/values/collections';
import type { Day } from '../../../platform/values/dates';
import { canonicalJson } from '../../../platform/writer/fingerprint';
import type { BankAccount } from '../bank-account.entity';
import { BankImport } from '../bank-import.entity';
import type { BankLine } from '../bank-line.entity';
import type { Reading } from '../statements/reading';
import type { Statement, StatementFormat, StatementLine } from '../statements/statement';
import { joinStatements } from './join-statements';
import { contentHashOf, type Identity, recognise, type Source } from './line-identity';

/** A line of the upload or of an earlier import. The former has no ids until it is stored. */
export interface SortedLine<Facts = Pick<StatementLine, 'text' | 'counterparty'>> extends Identity {
  id: string;
  importId: string | undefined;
  facts: Facts;
}

export interface SortedLines {
  statements: Statement[];
  /** By day, and within it in the file's order. */
  added: SortedLine<StatementLine>[];
  /** How many stored lines the upload has again. */
  known: number;
  possibleDuplicates: number;
  reliesOn: string[];
}

type StoredRow = Pick<
  BankLine,
  | 'id'
  | 'importId'
  | 'format'
  | 'bookedOn'
  | 'amount'
  | 'text'
  | 'counterparty'
  | 'bankReference'
  | 'contentHash'
  | 'occurrence'
  | 'duplicateOfId'
>;

const DAYS_AT_ONCE = 20;

const LINES_OF_DAYS = forEachWanted(
  '$3::date[]',
  `SELECT id, import_id AS "importId", format, booked_on AS "bookedOn", amount, text, counterparty,
     bank_reference AS "bankReference", content_hash AS "contentHash", occurrence, duplicate_of_id AS "duplicateOfId"
   FROM bank_lines WHERE tenant_id = $1 AND bank_account_id = $2 AND booked_on = wanted AND status <> 'WITHDRAWN'`,
);

/** Sorts an upload's lines into the new and the known. It takes a few days at a time, which bounds what it reads. */
export async function sortLines(
  transaction: Transaction,
  bankAccount: BankAccount,
  reading: Reading,
): Promise<SortedLines> {
  const statements = joinStatements(reading.statements);
  const arriving = byDay(statements, reading.csv?.toRemember ?? null);
  const days = [...arriving.keys()].sort();
  const sourceOfStored = await loadSources(transaction, bankAccount);
  const sorted: SortedLines = { statements, added: [], known: 0, possibleDuplicates: 0, reliesOn: [] };
  const reliesOn = new Set<string | undefined>();

  for (const some of chunksOf(days, DAYS_AT_ONCE)) {
    const rows = await transaction.query<StoredRow>(`SELECT * FROM ${LINES_OF_DAYS} AS line ORDER BY id`, [
      transaction.tenantId,
      bankAccount.id,
      some,
    ]);
    const rowsByDay = groupBy(rows, (row) => row.bookedOn);
    for (const day of some) {
      const stored = byAmount(rowsByDay.get(day) ?? [], sourceOfStored);
      const { added, known } = await sortDay(present(arriving.get(day)), stored, reading);
      for (const line of known) reliesOn.add(line.importId);
      for (const line of added) {
        sorted.added.push(line);
        if (!line.original) continue;
        sorted.possibleDuplicates++;
        reliesOn.add((line.original as SortedLine).importId);
      }
      sorted.known += known.size;
    }
  }
  return { ...sorted, reliesOn: [...reliesOn].filter((id) => id !== undefined) };
}

/** One statement's lines of one day. */
interface DayOfStatement {
  source: Source;
  lines: StatementLine[];
}

/** Each statement is compared with what is stored, and with what the statements before it have added. */
async function sortDay(
  statements: DayOfStatement[],
  stored: Map<bigint, SortedLine[]>,
  reading: Reading,
): Promise<{ added: SortedLine<StatementLine>[]; known: Set<SortedLine> }> {
  const added: SortedLine<StatementLine>[] = [];
  const known = new Set<SortedLine>();
  for (const { source, lines } of statements) {
    const arriving: SortedLine<StatementLine>[] = [];
    for (const facts of lines) {
      const { bankReference } = facts;
      const contentHash = contentHashOf(facts);
      arriving.push({ id: '', importId: undefined, facts, source, bankReference, contentHash, ...UNSORTED });
      await reading.pause();
    }
    for (const [amount, group] of groupBy(arriving, ({ facts }) => facts.amount)) {
      const others = getOrCreate(stored, amount, () => []);
      const same = recognise(group, others, wordsOf) as Map<Identity, SortedLine>;
      for (const line of same.values()) if (line.importId) known.add(line);
      for (const line of group) if (!same.has(line)) others.push(line);
      await reading.pause();
    }
    for (const line of arriving) if (line.occurrence > 0) added.push(line);
  }
  return { added, known };
}

const UNSORTED = { occurrence: 0, original: undefined };

function byDay(statements: Statement[], csvLayout: BankImport['csvLayout']): Map<Day, DayOfStatement[]> {
  const days = new Map<Day, DayOfStatement[]>();
  for (const { format, lines } of inOrderOfDetail(statements)) {
    const source = sourceOf(format, csvLayout);
    for (const [day, ofDay] of groupBy(lines, (line) => line.bookedOn)) {
      getOrCreate(days, day, () => []).push({ source, lines: ofDay });
    }
  }
  return days;
}

/** Of an entry that several statements have, the first is kept. Often only the camt.054 has a batch's payments. */
function inOrderOfDetail(statements: Statement[]): Statement[] {
  const formats: StatementFormat[] = ['CAMT_054', 'CAMT_053', 'CAMT_052', 'MT940', 'OFX', 'CSV'];
  return statements.toSorted((left, right) => formats.indexOf(left.format) - formats.indexOf(right.format));
}

function byAmount(rows: StoredRow[], sourceOfStored: (row: StoredRow) => Source): Map<bigint, SortedLine[]> {
  const lines = rows.map((facts): SortedLine<StoredRow> => {
    const { id, importId, bankReference, contentHash, occurrence } = facts;
    const source = sourceOfStored(facts);
    return { id, importId, facts, source, bankReference, contentHash, occurrence, original: undefined };
  });
  const byId = indexBy(lines, (line): string | null => line.id);
  for (const line of lines) line.original = byId.get(line.facts.duplicateOfId);
  return groupBy(lines, ({ facts }) => facts.amount);
}

async function loadSources(transaction: Transaction, { id }: BankAccount): Promise<(row: StoredRow) => Source> {
  const imports = indexBy(await transaction.findAll(BankImport, 'bankAccountId', [id]), (each) => each.id);
  const sources = new Map<string, Source>();
  return ({ importId, format }) =>
    getOrCreate(sources, importId + format, () => sourceOf(format, imports.get(importId)?.csvLayout ?? null));
}

function sourceOf(format: StatementFormat, csvLayout: BankImport['csvLayout']): Source {
  return { format, layout: format === 'CSV' ? canonicalJson([csvLayout?.shape, csvLayout?.columns]) : null };
}

function wordsOf(line: Identity): string[] {
  const { counterparty, text } = (line as SortedLine).facts;
  return `${counterparty ?? ''} ${text}`.toUpperCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
