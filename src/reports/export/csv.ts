import { stringify } from 'csv-stringify/sync';

/** The cell of each column, by its heading. */
export type Columns<Row> = Record<string, (row: Row) => string | null | undefined>;

// Some spreadsheets split on semicolons or tabs by default.
const OPTIONS = { quoted_match: /[;\t\r\n]/ };

export async function* csv<Row>(columns: Columns<Row>, pages: AsyncIterable<Row[]>): AsyncGenerator<string> {
  yield stringify([Object.keys(columns)]);
  const cells = Object.values(columns);
  for await (const page of pages) {
    yield stringify(
      page.map((row) => cells.map((cell) => cell(row))),
      OPTIONS,
    );
  }
}

/**
 * Users' text, with an apostrophe before anything that a spreadsheet would run as a formula. Text that
 * starts with an apostrophe gets one too, so that dropping the first always gives the text back.
 * csv-stringify's own `escape_formulas` would also turn an amount such as -5.00 into text.
 */
export function text(value: string | null | undefined): string | undefined {
  return value?.replace(/^(?=['\t\r\n]|\s*[=+\-@＝＋－＠])/, "'");
}
