// Which column holds which field.
import { BadInputError } from '../../platform/values/errors';
import { isDay } from './days';
import { matchHeading } from './headings';
import type { ColumnChoice, Question } from './layout';
import { readNumber } from './numbers';
import type { Outline } from './outline';
import { fieldsOf, type Table, type TableField } from './table';
import { quoted } from './words';

export interface Column<Name extends string = string> {
  /** From 1. */
  number: number;
  heading: string;
  /** Its first cells that hold anything. */
  samples: string[];
  /** What most of them are. */
  kind: TableField['kind'] | 'empty';
  field: Name | null;
  /** What decided its field, or that it has none. */
  decidedBy?: 'user' | 'heading' | 'content';
}

const MAX_ANSWERS = 12;

export class Mapping<Name extends string> {
  readonly columns: Column<Name>[];
  readonly questions: Question[] = [];
  private readonly asked = new Set<Name>();

  constructor(
    private readonly table: Table<Name>,
    outline: Outline,
    choices: readonly ColumnChoice[],
  ) {
    this.columns = columnsOf(outline);
    for (const choice of choices) this.choose(choice);
    this.matchHeadings();
    table.completeMapping?.(this);
    for (const [name, { isRequired }] of fieldsOf(table)) if (isRequired) this.require(name);
  }

  columnsOf(name: Name): Column<Name>[] {
    return this.columns.filter(({ field }) => field === name);
  }

  /** Whether it has a column, or the user is asked for one. */
  has(name: Name): boolean {
    return this.asked.has(name) || this.columnsOf(name).length > 0;
  }

  undecided(kind?: Column['kind']): Column<Name>[] {
    return this.columns.filter((column) => !column.decidedBy && (!kind || column.kind === kind));
  }

  infer(name: Name, column: Column<Name>): void {
    column.field = name;
    column.decidedBy = 'content';
  }

  /** Its heading has misled. */
  release(column: Column<Name>): void {
    column.field = null;
    column.decidedBy = undefined;
  }

  /** Takes the only column of dates or numbers that is left, and otherwise asks. */
  require(name: Name): void {
    if (this.has(name)) return;
    const { kind } = this.table.fields[name];
    const candidates = this.undecided(kind);
    const [only] = candidates;
    if (only && candidates.length === 1 && kind !== 'text' && !this.isContested(name)) this.infer(name, only);
    else this.ask(name, candidates.length > 0 ? candidates : this.undecided());
  }

  ask(name: Name, candidates: Column<Name>[], message?: string): void {
    const { label } = this.table.fields[name];
    const offered = candidates.slice(0, MAX_ANSWERS);
    const answers = offered.map((column) => ({
      label: describeColumn(column) + (column.samples[0] ? `, such as ${quoted(column.samples[0])}` : ''),
      layout: { columns: [{ number: column.number, field: name }] },
    }));
    const options =
      offered.length > 0 ? `It may be ${offered.map(describeColumn).join(' or ')}.` : 'None is left for it.';
    this.asked.add(name);
    this.questions.push({ about: 'columns', message: message ?? `Which column is "${label}"? ${options}`, answers });
  }

  /** Whether another field without a column might hold the same kind of value. */
  private isContested(name: Name): boolean {
    const { kind } = this.table.fields[name];
    return fieldsOf(this.table).some(
      ([other, field]) =>
        other !== name && field.isRequired && field.kind === kind && this.columnsOf(other).length === 0,
    );
  }

  private choose({ number, field = null }: ColumnChoice): void {
    const column = this.columns[number - 1];
    if (!column) throw new BadInputError(`There is no column ${number}: the file has ${this.columns.length}.`);
    const [name, chosen] = fieldsOf(this.table).find(([known]) => known === field) ?? [null];
    if (name !== field) {
      const names = Object.keys(this.table.fields).join(', ');
      throw new BadInputError(`${quoted(String(field))} is not a field. Choose from ${names}.`);
    }
    if (name && !chosen?.isRepeated && this.columnsOf(name).some((other) => other !== column)) {
      throw new BadInputError(`Two columns are chosen for "${chosen?.label ?? name}". Choose one.`);
    }
    column.field = name;
    column.decidedBy = 'user';
  }

  private matchHeadings(): void {
    const matches = this.columns
      .flatMap((column) => matchHeading(this.table, column.heading).map((match) => ({ ...match, column })))
      .sort((one, other) => one.rank - other.rank);
    for (const { field, rank, column } of matches) {
      const { isRepeated, kind } = this.table.fields[field];
      if (column.decidedBy || (this.has(field) && !isRepeated)) continue;
      const rivals = matches
        .filter((match) => match.field === field && match.rank === rank && !match.column.decidedBy)
        .map((match) => match.column);
      // Such as a column of currencies beside each amount.
      const areAlike =
        kind === 'text' && new Set(rivals.map(({ heading, samples }) => [heading, ...samples].join())).size === 1;
      if (rivals.length > 1 && !isRepeated && !areAlike) this.ask(field, rivals);
      else Object.assign(column, { field, decidedBy: 'heading' });
    }
  }
}

export function describeColumn({ number, heading }: Pick<Column, 'number' | 'heading'>): string {
  return heading ? `column ${number} (${quoted(heading)})` : `column ${number}`;
}

function columnsOf<Name extends string>({ header, sample }: Outline): Column<Name>[] {
  const records = header ? [header] : sample;
  const length = Math.max(...records.map(({ cells }) => cells.length), 0);
  const lastFilled = Math.max(...[...records, ...sample].map(({ cells }) => cells.findLastIndex(Boolean)));
  return Array.from({ length: header ? Math.min(length, lastFilled + 1) : length }, (_, index) => {
    const samples = sample.map(({ cells }) => cells[index] ?? '').filter(Boolean);
    return { number: index + 1, heading: header?.cells[index] ?? '', samples, kind: kindOf(samples), field: null };
  });
}

function kindOf(samples: string[]): Column['kind'] {
  if (samples.length === 0) return 'empty';
  const mostAre = (holds: (cell: string) => unknown): boolean => samples.filter(holds).length * 2 >= samples.length;
  if (mostAre(isDay)) return 'date';
  return mostAre(readNumber) ? 'number' : 'text';
}
