// The separator and the header, from the start of a file.
import { groupBy, present } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import { isDay } from './days';
import { countFieldsNamed } from './headings';
import { type LayoutChoices, NO_HEADER, type Separator, SEPARATORS } from './layout';
import { readNumber } from './numbers';
import { type CsvRecord, recordsIn } from './records';
import type { Table } from './table';

export interface Outline {
  separator: Separator;
  header: CsvRecord | undefined;
  above: CsvRecord[];
  /** The first records below the header. */
  sample: CsvRecord[];
  /** The usual number of cells in those. */
  width: number;
}

const SAMPLE_RECORDS = 200;
const SAMPLE_CELLS = 5_000;
const SAMPLE_BYTES = 524_288;
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)/i;

export async function findOutline(bytes: Buffer, table: Table, choices: LayoutChoices): Promise<Outline> {
  const declared = SEPARATOR_LINE.exec(bytes.toString('latin1', 0, 6))?.[1];
  const all = Object.keys(SEPARATORS) as Separator[];
  const known = choices.separator ?? all.find((name) => SEPARATORS[name] === declared);

  let best: { outline: Outline; merits: number[] } | undefined;
  for (const separator of known ? [known] : all) {
    const records = (await firstRecords(bytes, separator)).filter(({ line }) => !declared || line > 1);
    const outline = outlineOf(separator, records, table, choices.headerLine);
    const merits = meritsOf(outline, table);
    if (!best || isGreater(merits, best.merits)) best = { outline, merits };
  }
  const { outline } = present(best);
  if (choices.headerLine && !outline.header) {
    throw new BadInputError(`No row near the top starts on line ${choices.headerLine}. Choose another as the header.`);
  }
  return outline;
}

function isValue(cell: string): boolean {
  return /\d/.test(cell) && (readNumber(cell) !== undefined || isDay(cell));
}

async function firstRecords(bytes: Buffer, separator: Separator): Promise<CsvRecord[]> {
  const found: CsvRecord[] = [];
  let cells = 0;
  try {
    for await (const records of recordsIn(bytes.subarray(0, SAMPLE_BYTES), SEPARATORS[separator])) {
      for (const record of records) {
        cells += record.cells.length;
        if (found.push(record) === SAMPLE_RECORDS || cells > SAMPLE_CELLS) return found;
      }
    }
  } catch (error) {
    // The separator may be the wrong one. If it is not, reading the rows meets the same fault.
    if (!(error instanceof BadInputError)) throw error;
  }
  return found;
}

function outlineOf(separator: Separator, records: CsvRecord[], table: Table, headerLine?: number | null): Outline {
  const header = headerLine == null ? findHeader(records, table) : records.find(({ line }) => line === headerLine);
  const line = header?.line ?? NO_HEADER;
  const sample = records.filter((record) => record.line > line);
  const above = records.filter((record) => record.line < line);
  return { separator, header, above, sample, width: usualWidth(sample) ?? header?.cells.length ?? 1 };
}

/** The row that names the most fields, or else the row of words that stands on the first row of values. */
function findHeader(records: CsvRecord[], table: Table): CsvRecord | undefined {
  // A report heads its comparative columns with dates or years.
  const withValues = records.filter(({ cells }) => cells.some(isValue) && countFieldsNamed(table, cells) < 3);
  const usuallyFilled = mostCommon(withValues.map(filledCells)) ?? 1;
  const candidates = records.filter((record) => !withValues.includes(record));

  let best: { record?: CsvRecord; merits: number[] } = { merits: [1, 0] };
  for (const record of candidates) {
    const merits = [countFieldsNamed(table, record.cells), filledCells(record)];
    // A title such as "Account,Current" may name a field too.
    if (filledCells(record) * 2 > usuallyFilled && isGreater(merits, best.merits)) best = { record, merits };
  }
  if (best.record) return best.record;

  const firstValues = withValues.find((record) => filledCells(record) >= usuallyFilled);
  const last = candidates.findLast(({ line }) => firstValues && line < firstValues.line);
  return last && filledCells(last) >= usuallyFilled ? last : undefined;
}

/** In order of weight. */
function meritsOf({ header, sample, width }: Outline, table: Table): number[] {
  const fitting = sample.filter(({ cells }) => cells.length === (header?.cells.length ?? width));
  return [
    countFieldsNamed(table, header?.cells ?? []),
    sample.filter(({ cells }) => cells.some(isDay)).length,
    Math.min(header?.cells.length ?? width, 2) * fitting.length,
    width,
  ];
}

function isGreater(merits: number[], others: number[]): boolean {
  return (merits.map((merit, index) => merit - (others[index] ?? 0)).find((lead) => lead !== 0) ?? 0) > 0;
}

function filledCells({ cells }: CsvRecord): number {
  return cells.filter(Boolean).length;
}

function usualWidth(records: CsvRecord[]): number | undefined {
  return mostCommon(records.map(({ cells }) => cells.length));
}

/** The greatest, where several are as common. */
function mostCommon(numbers: number[]): number | undefined {
  const groups = [...groupBy(numbers, (number) => number)];
  return groups.sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || b - a)[0]?.[0];
}
