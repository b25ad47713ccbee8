// Reads a table from CSV as people and programs save it. Where that can be done in two ways, it asks.
import { createHash } from 'node:crypto';
import { groupBy } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import { currenciesInHeading } from './headings';
import { type Layout, type LayoutChoices, NO_HEADER, type Question, type RememberedLayout, SEPARATORS } from './layout';
import { type Column, Mapping } from './mapping';
import { DateEvidence, MarkEvidence } from './notation';
import { findOutline, type Outline } from './outline';
import { type CsvRecord, recordsIn } from './records';
import { type MappedColumn, Row, type RowFormat } from './row';
import { fieldsOf, type Table, type TableField } from './table';
import { fold } from './words';

/** What a person needs to check and correct a layout. It holds nothing more of the file. */
export interface SheetPreview {
  layout: Layout;
  headings: string[];
  fields: (Pick<TableField, 'label'> & { name: string; isRequired: boolean; isRepeated: boolean })[];
  /** The first rows below the header. */
  rows: CsvRecord[];
  /** Read no rows while there are any. */
  questions: Question[];
}

export interface Sheet<Name extends string> {
  preview: SheetPreview;
  /** To store, and give back with the next file from the same source. */
  toRemember: RememberedLayout;
  /** Titles and the like, above the header. */
  above: Row<Name>[];
  columns: readonly Column<Name>[];
  columnsOf(name: Name): readonly MappedColumn[];
  /** The rows below the header, but for empty ones and repeats of the header. Each call reads the text again. */
  rows(): AsyncGenerator<Row<Name>>;
}

const PREVIEW_ROWS = 8;
const PREVIEW_CELL_LENGTH = 200;

/** Throws a BadInputError, as `rows` does, if the text is no table or the choices do not fit it. */
export async function openSheet<Name extends string>(
  text: string,
  table: Table<Name>,
  choices: LayoutChoices = {},
  remembered?: RememberedLayout | null,
): Promise<Sheet<Name>> {
  const bytes = Buffer.from(text);
  const outline = await findOutline(bytes, table, choices);
  const { separator, header, sample } = outline;
  const records = (): AsyncGenerator<CsvRecord[]> => recordsBelowHeader(bytes, outline);
  if (!header && sample.length === 0) await refuseAsEmpty(records());

  let mapping = new Mapping(table, outline, choices.columns ?? []);
  const shape = shapeOf(outline, mapping.columns);
  const earlier = remembered?.shape === shape ? remembered : undefined;
  if (earlier?.columns) mapping = new Mapping(table, outline, withCorrections(earlier, choices, table));
  const columns = mapping.columns.flatMap((column): MappedColumn[] =>
    column.field
      ? [{ ...column, definition: table.fields[column.field], currencies: currenciesInHeading(column.heading) }]
      : [],
  );

  const evidence = { date: new DateEvidence(), number: new MarkEvidence() };
  evidence.date.prefer(choices.dateOrder);
  evidence.number.prefer(choices.decimalMark);
  await gather(evidence, columns, records());
  evidence.date.prefer(earlier?.dateOrder);
  evidence.number.prefer(earlier?.decimalMark);

  const layout: Layout = {
    separator,
    headerLine: header?.line ?? NO_HEADER,
    columns: mapping.columns.map(({ number, field }) => ({ number, field })),
    dateOrder: evidence.date.way,
    decimalMark: evidence.number.way,
  };
  const format: RowFormat = {
    layout,
    columns: groupBy(columns, ({ field }) => String(field)),
    width: header?.cells.length ?? outline.width,
  };
  return {
    preview: {
      layout,
      headings: mapping.columns.map(({ heading }) => shortened(heading)),
      fields: fieldsOf(table).map(([name, { label, isRequired = false, isRepeated = false }]) => ({
        name,
        label,
        isRequired,
        isRepeated,
      })),
      rows: sample
        .slice(0, PREVIEW_ROWS)
        .map(({ line, cells }) => ({ line, cells: cells.slice(0, layout.columns.length).map(shortened) })),
      questions: [...mapping.questions, evidence.date.question() ?? [], evidence.number.question() ?? []].flat(),
    },
    toRemember: {
      shape,
      columns: mapping.columns
        .filter(({ decidedBy }) => decidedBy === 'user')
        .map(({ number, field }) => ({ number, field })),
      dateOrder: layout.dateOrder,
      decimalMark: layout.decimalMark,
    },
    above: outline.above.map((record) => new Row(record, format)),
    columns: mapping.columns,
    columnsOf: (name) => format.columns.get(name) ?? [],
    async *rows() {
      for await (const some of records()) for (const record of some) yield new Row(record, format);
    },
  };
}

async function* recordsBelowHeader(bytes: Buffer, outline: Outline): AsyncGenerator<CsvRecord[]> {
  const { separator, header, sample, width } = outline;
  const firstLine = sample[0]?.line ?? (header?.line ?? NO_HEADER) + 1;
  const repeatsHeader = (cells: string[]): boolean =>
    header?.cells.every((heading, index) => heading === (cells[index] ?? '').replace(/^\ufeff/, '')) ?? false;
  for await (const records of recordsIn(bytes, SEPARATORS[separator], width)) {
    yield records.filter(({ line, cells }) => line >= firstLine && !repeatsHeader(cells));
  }
}

/** Reading on throws the cause, if there is another. */
async function refuseAsEmpty(records: AsyncGenerator<CsvRecord[]>): Promise<never> {
  for await (const some of records) if (some.length > 0) break;
  throw new BadInputError('The file is empty, or starts with nothing but empty rows.');
}

/** Reads only as far as it must. */
async function gather(
  evidence: { date: DateEvidence; number: MarkEvidence },
  columns: MappedColumn[],
  records: AsyncGenerator<CsvRecord[]>,
): Promise<void> {
  const watched = columns.flatMap(({ number, definition: { kind } }) =>
    kind === 'text' ? [] : [{ index: number - 1, of: evidence[kind] }],
  );
  for await (const some of records) {
    for (const { line, cells } of some) for (const { index, of } of watched) of.see(cells[index] ?? '', line);
    evidence.date.weighYears();
    if (watched.every(({ of }) => of.isSettled)) return;
  }
}

/** Equal for files from one source: their separator, their headings or kinds of column, and the marks in their dates. */
function shapeOf({ separator, header }: Outline, columns: Column[]): string {
  const names = columns.map(({ heading, kind }) => (header ? fold(heading) : kind));
  const date = columns.find(({ kind }) => kind === 'date')?.samples.find((cell) => /^\d/.test(cell));
  const dateMark = /\D/.exec(date ?? '')?.[0];
  return createHash('sha256')
    .update(JSON.stringify([separator, names, dateMark]))
    .digest('hex')
    .slice(0, 32);
}

function withCorrections(
  earlier: RememberedLayout,
  { columns }: LayoutChoices,
  table: Table,
): NonNullable<LayoutChoices['columns']> {
  const corrections = columns ?? [];
  const kept = earlier.columns?.filter(({ number, field }) =>
    corrections.every(
      (other) => other.number !== number && (!field || other.field !== field || table.fields[field]?.isRepeated),
    ),
  );
  return [...(kept ?? []), ...corrections];
}

function shortened(cell: string): string {
  return cell.slice(0, PREVIEW_CELL_LENGTH).toWellFormed();
}
