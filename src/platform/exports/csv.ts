import { stringify } from 'csv-stringify/sync';
import type { CsvCell, CsvStyle } from '../values/csv-style';

/** The cell of each column, by its heading. */
export type Columns<Row> = Record<string, (row: Row) => CsvCell>;

export async function* csv<Row>(
  { options, hasByteOrderMark, write }: CsvStyle,
  columns: Columns<Row>,
  pages: AsyncIterable<Row[]>,
): AsyncGenerator<string> {
  yield stringify([Object.keys(columns)], { ...options, bom: hasByteOrderMark });
  const cells = Object.values(columns);
  for await (const page of pages) {
    yield stringify(
      page.map((row) => cells.map((cell) => write(cell(row)))),
      options,
    );
  }
}

/** A whole file, whose first row has the headings. */
export function csvOf({ options, hasByteOrderMark, write }: CsvStyle, rows: CsvCell[][]): string {
  return stringify(
    rows.map((cells) => cells.map(write)),
    { ...options, bom: hasByteOrderMark },
  );
}
