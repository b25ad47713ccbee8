import { type Currency, decimalsOf } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { type Decimal, decimalPlaces, parseDecimal, scale } from '../../platform/values/decimal';
import { BadInputError } from '../../platform/values/errors';
import { isDay, readDay } from './days';
import type { Layout } from './layout';
import { type Column, describeColumn } from './mapping';
import { readNumber } from './numbers';
import type { CsvRecord } from './records';
import type { TableField } from './table';
import { quoted } from './words';

/** A row that cannot be read. The others still can. */
export class RowError extends BadInputError {
  constructor(
    readonly line: number,
    readonly reason: string,
  ) {
    super(`Line ${line}: ${reason}`);
  }
}

export interface MappedColumn extends Pick<Column, 'number' | 'heading' | 'field'> {
  definition: TableField;
  /** Those that its heading's code or sign can stand for. */
  currencies: readonly Currency[] | undefined;
}

/** What the rows of one file share. */
export interface RowFormat {
  layout: Layout;
  columns: Map<string, MappedColumn[]>;
  /** The number of cells in the header, or else in most rows. */
  width: number;
}

const MAX_AMOUNT_DIGITS = 18;
/** Five digits, as a spreadsheet counts the days of our time. */
const DAY_NUMBER = /^[345]\d{4}([.,]\d+)?$/;

export class Row<Name extends string = string> {
  readonly line: number;
  /** Of all columns, also those without a field. */
  readonly texts: readonly string[];

  constructor(
    { line, cells }: CsvRecord,
    private readonly format: RowFormat,
  ) {
    this.line = line;
    this.texts = cells;
  }

  has(name: Name): boolean {
    return this.format.columns.has(name);
  }

  /** Empty if the field has no column. */
  text(name: Name): string {
    return this.cell(name)?.text ?? '';
  }

  /** Undefined if it is empty, or the field has no column. */
  cell(name: Name): Cell | undefined {
    return this.cells(name)[0];
  }

  /** Those of a repeated field that hold anything. */
  cells(name: Name): Cell[] {
    const cells: Cell[] = [];
    for (const column of this.format.columns.get(name) ?? []) {
      const text = this.texts[column.number - 1];
      if (text) cells.push(new Cell(text, this.line, column, this.format.layout));
    }
    return cells;
  }

  /** For a title or the like, whose cells are not what their columns hold. */
  cellAt(number: number, definition: TableField): Cell {
    const column = { number, heading: '', field: null, definition, currencies: undefined };
    return new Cell(this.texts[number - 1] ?? '', this.line, column, this.format.layout);
  }

  /** Throws if a separator without quotes has moved the cells. Call it before you read them. */
  checkWidth(): void {
    const { width, layout, columns } = this.format;
    if (this.texts.length <= width) return;
    // A number that has its cents is whole.
    const mayBeCut = ({ number, definition }: MappedColumn): boolean =>
      definition.kind === 'number' && /\d(?<!\.\d\d),\d\d/.test(this.texts.slice(number - 1, number + 1).join());
    if (
      this.texts.slice(width).some(Boolean) ||
      (layout.separator === 'COMMA' && [...columns.values()].flat().some(mayBeCut))
    ) {
      throw new RowError(
        this.line,
        `It has ${this.texts.length} cells, but the table has ${width} columns. Put quotes around a value that contains the separator.`,
      );
    }
  }
}

/** Its readings throw a RowError that names the line, the column and the cause. */
export class Cell {
  constructor(
    readonly text: string,
    readonly line: number,
    readonly column: MappedColumn,
    private readonly layout: Layout,
  ) {}

  isDay(): boolean {
    return isDay(this.text);
  }

  day(): Day {
    const readings = readDay(this.text);
    const day = this.layout.dateOrder ? readings[this.layout.dateOrder] : soleValue(readings);
    if (day) return day;
    if (Object.values(readings).some(Boolean)) this.refuse('has day and month in another order than the rest');
    if (DAY_NUMBER.test(this.text))
      this.refuse("is a spreadsheet's number for a day. Format the column as dates, and save it again");
    this.refuse('is not a date');
  }

  number(): Decimal {
    const written = readNumber(this.text);
    const { positiveSide } = this.column.definition;
    if (!written || (written.side && !positiveSide)) this.refuse('is not a number');
    const value = this.layout.decimalMark ? written.values[this.layout.decimalMark] : soleValue(written.values);
    if (!value) this.refuse('has another decimal mark than the rest');
    return written.side && written.side !== positiveSide ? parseDecimal(`-${value}`) : value;
  }

  /** In minor units. Refuses more decimals than the currency has, and the code or sign of another. */
  amount(currency: Currency): bigint {
    const [value, decimals] = [this.number(), decimalsOf(currency)];
    if (this.currencies()?.includes(currency) === false) this.refuse(`is not in ${currency}`);
    if (decimalPlaces(value) > decimals) this.refuse(`has more than the ${decimals} decimals of ${currency}`);
    const minorUnits = scale(value, decimals);
    if (String(minorUnits).replace('-', '').length > MAX_AMOUNT_DIGITS) this.refuse('is too large');
    return minorUnits;
  }

  /** Those that the code or sign in it, or else in its heading, can stand for. "$" has many. */
  currencies(): readonly Currency[] | undefined {
    return (/[^\d.,-]/.test(this.text) ? readNumber(this.text)?.currencies : undefined) ?? this.column.currencies;
  }

  refuse(predicate: string): never {
    throw new RowError(this.line, `${quoted(this.text)} in ${describeColumn(this.column)} ${predicate}.`);
  }
}

function soleValue<Value>(readings: Record<string, Value | undefined>): Value | undefined {
  const [first, ...others] = Object.values(readings).filter(Boolean);
  return others.every((other) => other === first) ? first : undefined;
}
