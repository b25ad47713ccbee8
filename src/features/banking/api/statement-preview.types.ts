import { ArgsType, Field, ID, Int, ObjectType } from 'type-graphql';
import { Rule } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateScalar } from '../../../platform/graphql/scalars';
import { enumOf, MoneyField, NullableField, NullableMoneyField, UserErrorType } from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { UserError } from '../../../platform/values/refusal';
import { Nested } from '../../../platform/writer/input-errors';
import { SheetLayout, SheetType } from '../../spreadsheets/api/sheet.types';
import type { SheetPreview } from '../../spreadsheets/sheet';
import type { StatementFormat } from '../statements/statement';

export const MAX_PREVIEWED_LINES = 10_000;

@ArgsType()
export class StatementPreviewArgs {
  @Field(() => ID, { description: 'From `POST /uploads`.' })
  uploadId!: string;

  @NullableField(() => CurrencyScalar, "For a file that names none. A bank account's outranks it.")
  currency?: Currency | null;

  @NullableField(() => String, 'Such as windows-1252. Left out: the one that the file names, or else UTF-8.')
  encoding?: string | null;

  @NullableField(() => SheetLayout, 'How to read a CSV file, where that is asked or was worked out wrongly.')
  @Nested(() => SheetLayout)
  layout?: SheetLayout | null;

  @NullableField(() => ID, 'Reads the file as an import into this bank account would.')
  bankAccountId?: string | null;

  @NullableField(() => Boolean, "With `bankAccountId`: leaves out other accounts' statements.")
  skipOtherAccounts?: boolean | null;

  @NullableField(() => Int, 'How many lines to leave out at the start.')
  @Rule('be 0 or more', (offset: number) => offset >= 0)
  offset?: number | null;

  @NullableField(() => Int, `How many lines to give. At most, and by default, ${MAX_PREVIEWED_LINES}.`)
  @Rule(`be from 0 to ${MAX_PREVIEWED_LINES}`, (limit: number) => limit >= 0 && limit <= MAX_PREVIEWED_LINES)
  limit?: number | null;
}

const BankFileFormat = enumOf<StatementFormat>('BankFileFormat', "The format of a bank's file.", {
  CAMT_052: "ISO 20022's report on an account, during the day.",
  CAMT_053: "ISO 20022's statement.",
  CAMT_054: "ISO 20022's notification of debits and credits.",
  MT940: "SWIFT's statement.",
  OFX: 'OFX or QFX.',
  CSV: 'A table, with any separator.',
});

@ObjectType({ description: 'A booked line of a file.' })
export class BankLinePreview {
  @Field(() => DateScalar, { description: 'The day on which the bank booked it.' })
  bookedOn!: Day;

  @NullableField(() => DateScalar, 'The day from which it bears interest.')
  valueOn!: Day | null;

  @MoneyField('Negative for money out.')
  amount!: bigint;

  @NullableField(() => String, 'Who paid, or was paid.')
  counterparty!: string | null;

  @NullableField(() => String, "The counterparty's IBAN or account number.")
  counterpartyAccount!: string | null;

  @Field(() => String, { description: "What the payer wrote, or else the bank's description. It may be empty." })
  text!: string;

  @NullableField(() => String, "The bank's id for it.")
  bankReference!: string | null;

  currency!: Currency;
}

@ObjectType({ description: "A file's statements for one account, in one currency and format, taken together." })
export class BankFileAccount {
  @Field(() => BankFileFormat, { description: 'Recognised from the content.' })
  format!: StatementFormat;

  @NullableField(() => String, 'The IBAN or account number, as the file spells it.')
  number!: string | null;

  @Field(() => CurrencyScalar, { description: 'Of its lines and balances.' })
  currency!: Currency;

  @Field(() => Int, { description: 'Its booked lines.' })
  lineCount!: number;

  @NullableField(() => DateScalar, 'The day of its earliest line.')
  firstDay!: Day | null;

  @NullableField(() => DateScalar, 'The day of its latest line.')
  lastDay!: Day | null;

  @MoneyField('What came in.')
  moneyIn!: bigint;

  @MoneyField('What went out. Positive.')
  moneyOut!: bigint;

  @NullableMoneyField('Before its earliest statement, if the file says.')
  openingBalance!: bigint | null;

  @NullableMoneyField('After its latest statement, if the file says.')
  closingBalance!: bigint | null;
}

@ObjectType({ description: "What a bank's file holds." })
export class BankStatementPreview {
  @Field(() => [BankLinePreview], {
    description:
      "The booked lines that could be read, in the file's order, even where there are problems. `offset` and `limit` choose among them.",
  })
  lines!: BankLinePreview[];

  @Field(() => Int, { description: 'How many there are in all.' })
  lineCount!: number;

  @Field(() => Int, { description: 'The lines that are left out, because the bank has not booked them yet.' })
  pendingCount!: number;

  // Only GraphQL's own resolver calls a property that is a function.
  @Field(() => Int, {
    nullable: true,
    simple: true,
    description: 'How many an import would add. Null without `bankAccountId`, or where there are problems.',
  })
  newCount!: () => Promise<number | undefined>;

  @Field(() => [BankFileAccount], { description: 'The accounts that it has statements for.' })
  accounts!: BankFileAccount[];

  @NullableField(() => SheetType, 'How a CSV file is read. Null for the other formats.')
  sheet?: SheetPreview;

  @Field(() => [UserErrorType], {
    description:
      'Why it cannot be imported as it is, such as balances that do not add up. At most 20. Each `field` names the argument that may mend it.',
  })
  problems!: UserError[];
}
