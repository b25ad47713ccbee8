import { Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsName } from '../../../platform/graphql/rules';
import { DateScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import { MoneyField, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import { Nested } from '../../../platform/writer/input-errors';
import { SheetLayout } from '../../spreadsheets/api/sheet.types';
import type { BankAccount } from '../bank-account.entity';
import { BankImport } from '../bank-import.entity';
import { BankAccountType } from './bank-account.types';

const ADDED = 'The lines that were new, possible duplicates included.';
const KNOWN = 'The lines that an earlier import had brought.';
const POSSIBLE_DUPLICATES = 'The new lines that had the day and amount of a stored line from another format.';

@NodeType(BankImport, 'One file, read into one bank account.')
export class BankImportType {
  @NullableField(() => String, "The file's name, if it was given.")
  fileName?: string;

  @NullableField(() => DateScalar, "The day of the file's first line. Null if it had none.")
  firstDay?: Day;

  @NullableField(() => DateScalar, "The day of the file's last line.")
  lastDay?: Day;

  @Field(() => Int, { description: ADDED })
  added!: number;

  @Field(() => Int, { description: KNOWN })
  known!: number;

  @Field(() => Int, { description: POSSIBLE_DUPLICATES })
  possibleDuplicates!: number;

  @Field(() => DateTimeScalar, { description: 'When it was imported.' })
  createdAt!: Date;

  @NullableField(() => DateTimeScalar, 'When it was taken back.')
  withdrawnAt?: Date;
}

export const { Connection: BankImportConnection } = connectionOf('BankImport', () => BankImportType);

@ObjectType({ description: 'How far an import has come. Its lines all appear at its end.' })
export class BankImportProgress {
  @Field(() => Int, { description: 'The new lines that are stored so far.' })
  stored!: number;

  @Field(() => Int, { description: 'All of its new lines.' })
  total!: number;
}

@ObjectType({ description: 'Days over which the stored lines do not lead from one stated balance to the next.' })
export class BankGap {
  @Field(() => DateScalar, { description: 'The first day whose lines may be missing.' })
  from!: Day;

  @Field(() => DateScalar, { description: 'The last.' })
  through!: Day;

  @MoneyField('What the missing lines add up to. Negative for money out.')
  missing!: bigint;
}

@InputType({ description: 'A file to import.' })
export class ImportBankStatementInput {
  @Field(() => ID, { description: 'The bank account that the file is for.' })
  bankAccountId!: string;

  @Field(() => ID, { description: 'From `POST /uploads`.' })
  uploadId!: string;

  @NullableField(() => String, "The file's name, to tell imports apart.")
  @IsName()
  fileName?: string;

  @NullableField(() => String, 'Such as windows-1252. Left out: the one that the file names, or else UTF-8.')
  @IsName()
  encoding?: string;

  @NullableField(() => SheetLayout, 'How to read a CSV file. The bank account remembers it for the next one.')
  @Nested(() => SheetLayout)
  layout?: SheetLayout;

  @NullableField(() => Boolean, "For a file with several accounts' statements: leaves out those of the others.")
  skipOtherAccounts?: boolean;
}

@InputType({ description: 'An import to take back.' })
export class WithdrawBankImportInput {
  @Field(() => ID, { description: 'The import.' })
  bankImportId!: string;
}

@PayloadType('The outcome of `importBankStatement`.')
export class BankImportPayload {
  @NullableField(() => Int, ADDED)
  added?: number;

  @NullableField(() => Int, KNOWN)
  known?: number;

  @NullableField(() => Int, POSSIBLE_DUPLICATES)
  possibleDuplicates?: number;

  @NullableField(() => BankImportType, 'The import.')
  bankImport?: BankImport;

  @NullableField(() => BankAccountType, 'The bank account. Its `gaps` tell whether a statement is missing.')
  bankAccount?: BankAccount;
}

@PayloadType('The outcome of `withdrawBankImport`.')
export class WithdrawBankImportPayload {
  @NullableField(() => BankImportType, 'The import.')
  bankImport?: BankImport;
}
