import { Max, Min } from 'class-validator';
import { ArgsType, Field, ID, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { DateScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import {
  enumOf,
  MoneyField,
  NodeType,
  NullableField,
  NullableMoneyField,
  PayloadType,
  UserErrorType,
} from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { UserError } from '../../../platform/values/refusal';
import { SheetType } from '../../spreadsheets/api/sheet.types';
import type { SheetPreview } from '../../spreadsheets/sheet';
import { MAX_PROBLEMS } from '../check-file';
import type { RowOutcome } from '../importer';
import { type ImportKind, type ImportStatus, SpreadsheetImport } from '../spreadsheet-import.entity';
import { ImportKindEnum } from './import.inputs';

const MAX_LISTED_ROWS = 10_000;
export const USUALLY_LISTED_ROWS = 100;

const StatusEnum = enumOf<ImportStatus>('SpreadsheetImportStatus', 'How far an import has come.', {
  RUNNING: 'A worker is writing its rows, or will.',
  COMPLETED: 'Every row has been dealt with.',
  STOPPED: 'Its file could no longer be read. Import it again.',
});

const OutcomeEnum = enumOf<RowOutcome>('ImportRowOutcome', 'What an import does with a row.', {
  NEW: 'It is added.',
  KNOWN: 'The books have it already.',
  SKIPPED: 'There is nothing to add, as for a total or a paid invoice.',
  BAD: 'It cannot be imported.',
});

@ObjectType()
abstract class RowCounts {
  @Field(() => Int, { description: 'Rows that are new to the books.' })
  added!: number;

  @Field(() => Int, { description: 'Rows that the books had already.' })
  known!: number;

  @Field(() => Int, { description: 'Rows with nothing to add, such as totals and paid invoices.' })
  skipped!: number;

  @Field(() => Int, { description: 'Rows that cannot be imported.' })
  bad!: number;
}

@NodeType(
  SpreadsheetImport,
  'The import of one file from another system. Its counts are of the rows dealt with so far.',
)
export class SpreadsheetImportType extends RowCounts {
  @Field(() => ImportKindEnum, { description: 'What the file holds.' })
  kind!: ImportKind;

  @Field(() => StatusEnum, { description: 'How far it has come.' })
  status!: ImportStatus;

  @NullableField(() => DateScalar, 'The day on which it posts. Null for customers.')
  effectiveOn?: Day;

  @Field(() => Int, { description: "All of the file's rows below its headings, but for empty ones." })
  rowCount!: number;

  @Field(() => [UserErrorType], {
    description: `Why it stopped, and up to ${MAX_PROBLEMS} bad rows: those skipped on request, and those that the books came to refuse while it ran.`,
  })
  problems!: UserError[];

  @Field(() => [String], { description: 'As its preview had them.' })
  notes!: string[];

  @Field(() => DateTimeScalar, { description: 'When it began.' })
  createdAt!: Date;
}

export const { Connection: SpreadsheetImportConnection } = connectionOf(
  'SpreadsheetImport',
  () => SpreadsheetImportType,
);

@PayloadType('The outcome of asking for an import.')
export class SpreadsheetImportPayload {
  @NullableField(() => SpreadsheetImportType, 'Null on a refusal.')
  import?: SpreadsheetImport;
}

@ObjectType({ description: 'A row, and what an import would do with it.' })
export class ImportRow {
  @Field(() => Int, { description: 'The line on which it starts, from 1.' })
  line!: number;

  @Field(() => String, { description: "Its customer's name, invoice number or account." })
  title!: string;

  @Field(() => OutcomeEnum, { description: 'What would become of it.' })
  outcome!: RowOutcome;

  @NullableField(() => String, 'Why it is bad or skipped, or what else there is to know.')
  message?: string;

  @NullableField(() => String, 'How it was read, for people.')
  details?: string;

  @NullableMoneyField("What is due, or the account's debit balance. Credit is below zero.")
  amount?: bigint;

  @NullableField(() => ID, 'The record that stands in its way.')
  conflictingId?: string;
}

@ObjectType({ description: 'What the rows that are not bad add up to in one currency.' })
export class ImportTotal {
  @MoneyField('Amounts due, or debit balances.')
  debit!: bigint;

  @MoneyField("Customers' credit, or credit balances.")
  credit!: bigint;
}

@ObjectType({ description: 'What importing a file would do now.' })
export class SpreadsheetImportPreview extends RowCounts {
  @NullableField(() => SheetType, 'How the file is read. Null if it cannot be read at all.')
  sheet?: SheetPreview;

  @Field(() => [UserErrorType], {
    description: `Why it would be refused, with up to ${MAX_PROBLEMS} bad rows. Empty if it can be imported.`,
  })
  problems!: UserError[];

  @Field(() => [String], {
    description: 'What to know before importing, such as receivables that differ from the open invoices.',
  })
  notes!: string[];
}

@ArgsType()
export class RowArgs {
  @NullableField(() => OutcomeEnum, 'Only the rows with this outcome.')
  outcome?: RowOutcome | null;

  @NullableField(() => Int, 'Only those after this line.')
  afterLine?: number | null;

  @NullableField(() => Int, `How many: ${USUALLY_LISTED_ROWS} unless it is given, and at most ${MAX_LISTED_ROWS}.`)
  @Min(0)
  @Max(MAX_LISTED_ROWS)
  limit?: number | null;
}
