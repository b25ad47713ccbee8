import { Field, ID, InputType } from 'type-graphql';
import { IsName, IsReadable } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateScalar } from '../../../platform/graphql/scalars';
import { enumOf, NullableField } from '../../../platform/graphql/types';
import { readCountry } from '../../../platform/values/country';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { Nested } from '../../../platform/writer/input-errors';
import { SheetLayout } from '../../spreadsheets/api/sheet.types';
import type { LayoutChoices } from '../../spreadsheets/layout';
import type { ImportKind } from '../spreadsheet-import.entity';

export const ImportKindEnum = enumOf<ImportKind>('SpreadsheetKind', 'What a file from another system holds.', {
  CUSTOMERS: 'A customer in each row.',
  OPEN_INVOICES: "An invoice in each row, with what is still due of it. An amount below zero is the customer's credit.",
  OPENING_BALANCES: 'A trial balance: an account in each row, with its balance.',
});

@InputType({ description: 'A CSV file from another system, and how to take it.' })
export class ImportSpreadsheetInput {
  @Field(() => ImportKindEnum, { description: 'What it holds.' })
  kind!: ImportKind;

  @Field(() => ID, { description: 'From `POST /uploads`.' })
  uploadId!: string;

  @NullableField(() => String, 'Such as `windows-1252`. Left out: what its byte order mark says, or else UTF-8.')
  @IsName()
  encoding?: string;

  @NullableField(() => SheetLayout, 'Corrections to how it is read.')
  @Nested(() => SheetLayout)
  layout?: LayoutChoices;

  @NullableField(
    () => DateScalar,
    "The old system's last day, on which invoices and balances are posted. Required for those.",
  )
  effectiveOn?: Day;

  @NullableField(() => CurrencyScalar, "The currency of amounts that name none. Defaults to the tenant's.")
  currency?: Currency;

  @NullableField(() => String, 'The country of addresses that name none. Without it they are kept as plain text.')
  @IsReadable('be a country\'s two-letter code, such as "DE"', readCountry)
  country?: string;

  @NullableField(() => Boolean, 'True opts the invoices in to overdue reminders.')
  sendsReminders?: boolean;

  @NullableField(
    () => Boolean,
    'True takes balances whose debits and credits differ, and posts the difference to `opening-balances`.',
  )
  acceptsDifference?: boolean;

  @NullableField(
    () => Boolean,
    'True imports the other customers or invoices although some rows are bad. Balances are all or nothing.',
  )
  skipsBadRows?: boolean;
}
