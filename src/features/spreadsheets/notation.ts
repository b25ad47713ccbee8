// The order of dates and the decimal mark, from the values that allow only one.
import { readDay } from './days';
import type { DateOrder, DecimalMark, Question } from './layout';
import { readNumber } from './numbers';
import { quoted } from './words';

type Readings<Way extends string> = Partial<Record<Way, string>>;

/** Narrows down the ways to read a kind of value, as it is shown the cells of a file. */
class Evidence<Way extends DateOrder | DecimalMark> {
  private firstDoubt?: { line: number; cell: string; readings: Readings<Way> };

  constructor(
    private readonly about: 'dateOrder' | 'decimalMark',
    protected ways: Way[],
    private readonly read: (cell: string) => Readings<Way>,
    private readonly advice: string,
  ) {}

  get isSettled(): boolean {
    return this.ways.length === 1;
  }

  /** Null if nothing tells. */
  get way(): Way | null {
    return this.isSettled ? (this.ways[0] ?? null) : null;
  }

  see(cell: string, line: number): Readings<Way> {
    if (this.isSettled || !cell) return {};
    const readings = this.read(cell);
    const possible = this.ways.filter((way) => readings[way]);
    // A cell that fits no way is its row's problem.
    if (possible.length > 0) this.ways = possible;
    if (new Set(possible.map((way) => readings[way])).size > 1) this.firstDoubt ??= { line, cell, readings };
    return readings;
  }

  /** Takes this way, unless a value has ruled it out. */
  prefer(way: Way | null | undefined): void {
    if (way && this.ways.includes(way)) this.ways = [way];
  }

  question(): Question | undefined {
    if (this.isSettled || !this.firstDoubt) return undefined;
    const { line, cell, readings } = this.firstDoubt;
    const values = this.ways.map((way) => readings[way] ?? '');
    return {
      about: this.about,
      message: `${quoted(cell)} on line ${line} can be read as ${[...new Set(values)].join(' or ')}, and nothing in the file tells which. ${this.advice}`,
      answers: this.ways.map((way, index) => ({
        label: `${LABELS[way]}: ${values[index] ?? ''}`,
        layout: { [this.about]: way },
      })),
    };
  }
}

const LABELS: Record<DateOrder | DecimalMark, string> = {
  DAY_FIRST: 'Day first',
  MONTH_FIRST: 'Month first',
  YEAR_FIRST: 'Year first',
  POINT: 'Decimal point',
  COMMA: 'Decimal comma',
};

export class DateEvidence extends Evidence<DateOrder> {
  private readonly years = { first: new Set<string>(), last: new Set<string>() };

  constructor() {
    super('dateOrder', ['DAY_FIRST', 'MONTH_FIRST', 'YEAR_FIRST'], readDay, 'Choose the order of day and month.');
  }

  override see(cell: string, line: number): Readings<DateOrder> {
    const readings = super.see(cell, line);
    const yearLast = readings.DAY_FIRST ?? readings.MONTH_FIRST;
    if (yearLast && readings.YEAR_FIRST) {
      this.years.first.add(readings.YEAR_FIRST.slice(0, 4));
      this.years.last.add(yearLast.slice(0, 4));
    }
    return readings;
  }

  /** 13/03/26 and 15/03/26 are two days of 2026, not 26 March of two years. */
  weighYears(): void {
    const { first, last } = this.years;
    if (!this.isSettled && first.size > last.size) this.ways = this.ways.filter((way) => way !== 'YEAR_FIRST');
  }
}

export class MarkEvidence extends Evidence<DecimalMark> {
  constructor() {
    super('decimalMark', ['POINT', 'COMMA'], (cell) => readNumber(cell)?.values ?? {}, 'Choose the decimal mark.');
  }
}
