export const SEPARATORS = { COMMA: ',', SEMICOLON: ';', TAB: '\t', BAR: '|' } as const;

export type Separator = keyof typeof SEPARATORS;
export type DateOrder = 'DAY_FIRST' | 'MONTH_FIRST' | 'YEAR_FIRST';
export type DecimalMark = 'POINT' | 'COMMA';

export const NO_HEADER = 0;

/** What the user says about a file. The rest is worked out. */
export interface LayoutChoices {
  separator?: Separator | null;
  headerLine?: number | null;
  columns?: readonly ColumnChoice[] | null;
  dateOrder?: DateOrder | null;
  decimalMark?: DecimalMark | null;
}

export interface ColumnChoice {
  /** From 1. */
  number: number;
  /** Null leaves the column out. */
  field?: string | null;
}

/** How a file is read. Given back as choices, it reads the same. */
export interface Layout extends LayoutChoices {
  separator: Separator;
  headerLine: number;
  columns: ColumnChoice[];
  /** Null where it makes no difference, or is being asked. */
  dateOrder: DateOrder | null;
  decimalMark: DecimalMark | null;
}

/** An earlier file's layout. It is used only for a file of the same shape, and never against that file's own values. */
export interface RememberedLayout extends Pick<LayoutChoices, 'columns' | 'dateOrder' | 'decimalMark'> {
  shape: string;
}

/** The file can be read in more than one way. */
export interface Question {
  about: keyof LayoutChoices;
  message: string;
  /** Each adds to the choices made so far. */
  answers: { label: string; layout: LayoutChoices }[];
}
