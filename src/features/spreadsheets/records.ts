// Text into records of cells, by csv-parse.
import { setImmediate } from 'node:timers/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { BadInputError } from '../../platform/values/errors';
import { normalized } from '../../platform/values/text';

export interface CsvRecord {
  /** Where it starts, from 1. */
  line: number;
  cells: string[];
}

/** A spreadsheet may save all of its 1,048,576 rows, though most are empty. */
const MAX_RECORDS = 1_100_000;
/** csv-parse builds a costly error for each record that has another width than the first. */
const MAX_UNEVEN_RECORDS = 300_000;
const MAX_CELLS = 500;
const MAX_RECORD_BYTES = 262_144;
/** A few milliseconds' work. */
const SLICE_BYTES = 8_192;

const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  ltrim: true,
};
const LINE_BREAKS = /\r\n?|\n/g;
const NOT_PLAIN = /^["'=]|[^ -~]/;
/** How exports, ours among them, keep a spreadsheet from taking text for a number or a formula. */
const TEXT_GUARD = /^="(.*)"$|^"(.*)"\s+$|^'(?=['\t\r\n]|\s*[=+\-@＝＋－＠])(.*)$/s;

/**
 * The records that hold anything, a few at a time. Other requests are served in between. Those read before a fault are
 * given before it is thrown.
 */
export async function* recordsIn(bytes: Buffer, delimiter: string, usualWidth = 2): AsyncGenerator<CsvRecord[]> {
  let records: CsvRecord[] = [];
  // csv-parse's own count takes a CR LF inside quotes for two lines.
  let filledLines = -1;
  const parser = parse({
    ...LENIENT,
    delimiter,
    on_record(raw: string[], { empty_lines }) {
      const line = ++filledLines + empty_lines;
      if (!raw.some(Boolean)) return null;
      for (const cell of raw) filledLines += cell.match(LINE_BREAKS)?.length ?? 0;
      const cells = (usualWidth > 1 ? unwrapped(raw, delimiter) : raw).map(cleaned);
      if (cells.some(Boolean)) records.push({ line, cells });
      return null;
    },
  });
  // Errors reach the callbacks of `write` and `end`.
  parser.on('error', () => undefined);
  // The file's own first record is often a title, which would make all the others uneven.
  parser.write(`""${delimiter.repeat(usualWidth - 1)}\n`);

  let [linesRead, progressAt] = [0, 0];
  for (let at = 0; at < bytes.length + SLICE_BYTES; at += SLICE_BYTES) {
    const error = await new Promise((resolve) =>
      at < bytes.length ? parser.write(bytes.subarray(at, at + SLICE_BYTES), resolve) : parser.end(resolve),
    );
    const tooWide = records.find(({ cells }) => cells.findLastIndex(Boolean) >= MAX_CELLS);
    if (tooWide) throw new BadInputError(`Line ${tooWide.line} has more than ${MAX_CELLS} columns.`);
    yield records;
    records = [];

    const lines = filledLines + parser.info.empty_lines;
    if (lines > linesRead) [linesRead, progressAt] = [lines, at];
    if (error instanceof CsvError || at - progressAt > MAX_RECORD_BYTES) {
      throw new BadInputError(
        `The row on line ${lines + 1} does not end. Look for a quotation mark that is not closed.`,
      );
    }
    if (error instanceof Error) throw error;
    if (parser.info.records > MAX_RECORDS) throw new BadInputError('The file has over a million rows. Split it.');
    if (parser.info.invalid_field_length > MAX_UNEVEN_RECORDS) {
      throw new BadInputError('Too many rows have another number of cells than the first ones. Split the file.');
    }
    await setImmediate();
  }
}

/** A spreadsheet that expects another separator puts each line into one cell, and saves that in quotes. */
function unwrapped(cells: string[], delimiter: string): string[] {
  const [whole] = cells;
  if (cells.length > 1 || !whole?.includes(delimiter)) return cells;
  try {
    const [only, ...others] = parseAtOnce(whole, { ...LENIENT, delimiter, to: 2 });
    return only && others.length === 0 ? only : cells;
  } catch {
    return cells;
  }
}

function cleaned(cell: string): string {
  if (!NOT_PLAIN.test(cell)) return cell.trim();
  return normalized(cell.replace(TEXT_GUARD, '$1$2$3').replaceAll('\0', '').replace(LINE_BREAKS, '\n')).trim();
}
