// What the server's exports and the dashboard's reports both need to write CSV.
import { BadInputError, quote } from './errors';

/** Text, or an exact number such as Money. */
export type CsvCell = string | { amount: string } | null | undefined;

export interface CsvStyle {
  /** For csv-stringify. */
  options: { delimiter: string; record_delimiter: 'unix' | 'windows'; quoted_match: RegExp };
  hasByteOrderMark: boolean;
  write: (cell: CsvCell) => string;
}

/** Some spreadsheets split on semicolons or tabs by default. */
const QUOTED = /[;\t\r\n]/;
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Such as 000123, 1/2026 or a long bank reference, which a spreadsheet would shorten, make a date of, or round. */
const DIGITS_AND_SIGNS = /^\d[\d.,:/Ee-]{0,254}$/;
const SHOWN_AS_WRITTEN = /^(?:0|[1-9]\d{0,10}|\d{4}-\d\d-\d\d)$/;
/** They have a decimal point, and still separate lists with semicolons. */
const SEMICOLON_REGIONS = ['CH', 'LI'];

/** For programs. Text that starts with an apostrophe gets another, so that dropping the first gives any text back. */
export const PLAIN_CSV: CsvStyle = {
  options: { delimiter: ',', record_delimiter: 'unix', quoted_match: QUOTED },
  hasByteOrderMark: false,
  write: cellWriter('.', (text) => (text.startsWith("'") ? `'${text}` : neverAFormula(text))),
};

/** Excel reads a file with the separator and decimal mark of the user's locale, and as UTF-8 only after the mark. */
export function spreadsheetCsv(localeName: string): CsvStyle {
  const locale = parseLocale(localeName);
  const decimalMark = (0.5).toLocaleString(locale, { numberingSystem: 'latn' }).charAt(1);
  const hasSemicolons = decimalMark === ',' || SEMICOLON_REGIONS.includes(locale.region ?? '');
  return {
    options: { delimiter: hasSemicolons ? ';' : ',', record_delimiter: 'windows', quoted_match: QUOTED },
    hasByteOrderMark: true,
    write: cellWriter(decimalMark, (text) =>
      DIGITS_AND_SIGNS.test(text) && !SHOWN_AS_WRITTEN.test(text) ? `="${text}"` : neverAFormula(text),
    ),
  };
}

function cellWriter(decimalMark: string, writeText: (text: string) => string): CsvStyle['write'] {
  return (cell) => (typeof cell === 'string' ? writeText(cell) : (cell?.amount.replace('.', decimalMark) ?? ''));
}

/** csv-stringify's own `escape_formulas` would also turn an amount such as -5.00 into text. */
function neverAFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

function parseLocale(name: string): Intl.Locale {
  try {
    return new Intl.Locale(name);
  } catch {
    throw new BadInputError(`${quote(name)} is not a locale, such as "de-DE".`);
  }
}
