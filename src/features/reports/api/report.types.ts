import { Field, ObjectType } from 'type-graphql';
import { DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import { enumOf, MoneyField, NullableField } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import type { TaxCategory } from '../../../platform/values/tax-category';
import { TaxCategoryEnum } from '../../customers/api/party.types';
import type { Account } from '../../ledger/account.entity';
import { AccountObjectType } from '../../ledger/api/account.types';
import type { Interval } from '../period';

@ObjectType({ description: 'One account in an income statement or a balance sheet.' })
export class ReportRow {
  @Field(() => AccountObjectType, { description: 'The account.' })
  account!: Account;

  @MoneyField("Positive on the account's normal side.")
  amount!: bigint;
}

@ObjectType({ description: 'The accounts of one type.' })
export class ReportSection {
  @Field(() => [ReportRow], {
    description: 'One for each account, by code, zero or not. Consolidated, currency-exchange has none.',
  })
  rows!: ReportRow[];

  @MoneyField('The sum of the rows.')
  total!: bigint;
}

@ObjectType('IncomeStatement', { description: 'What the firm earned and spent over a period.' })
export class IncomeStatementType {
  @Field(() => DateScalar, { description: 'The first day.' })
  from!: Day;

  @Field(() => DateScalar, { description: 'The last day.' })
  through!: Day;

  @Field(() => ReportSection, { description: 'The REVENUE accounts.' })
  revenue!: ReportSection;

  @Field(() => ReportSection, { description: 'The EXPENSE accounts.' })
  expenses!: ReportSection;

  @MoneyField('What changes of rates gained, or below zero lost. Zero unless consolidated.')
  exchangeGain!: bigint;

  @MoneyField('Revenue less expenses, with the exchange gain.')
  netIncome!: bigint;
}

@ObjectType('BalanceSheet', { description: 'What the firm had and owed at the end of a day.' })
export class BalanceSheetType {
  @Field(() => ReportSection, { description: 'The ASSET accounts.' })
  assets!: ReportSection;

  @Field(() => ReportSection, { description: 'The LIABILITY accounts.' })
  liabilities!: ReportSection;

  @Field(() => ReportSection, { description: 'The EQUITY accounts, without `earningsToDate`.' })
  equity!: ReportSection;

  @MoneyField('All net income since the books began, less what closing entries have moved to equity.')
  earningsToDate!: bigint;

  @MoneyField('Liabilities, equity and earnings to date together.')
  totalLiabilitiesAndEquity!: bigint;

  @Field(() => Boolean, { description: 'Whether that equals the assets. Consolidated, the exchange gain makes it so.' })
  balanced!: boolean;
}

@ObjectType({ description: 'Tax, and what it was charged on.' })
export class TaxedAmount {
  @MoneyField("The lines' net with their platform fee.")
  base!: bigint;

  @MoneyField('The tax.')
  tax!: bigint;
}

@ObjectType({ description: 'Tax over a period. Each document counts on its own date.' })
export class TaxFigures {
  @Field(() => TaxedAmount, { description: 'On invoices issued in the period, even if cancelled since.' })
  invoiced!: TaxedAmount;

  @Field(() => TaxedAmount, { description: 'On credit notes issued in the period.' })
  credited!: TaxedAmount;

  @Field(() => TaxedAmount, { description: 'On invoices cancelled in the period.' })
  cancelled!: TaxedAmount;

  @Field(() => TaxedAmount, { description: 'Invoiced, less credited and cancelled.' })
  net!: TaxedAmount;
}

@ObjectType({ description: 'Tax in one category at one rate over a period. Each document counts on its own date.' })
export class TaxReportRate extends TaxFigures {
  @Field(() => TaxCategoryEnum, { description: 'The category.' })
  category!: TaxCategory;

  @Field(() => DecimalScalar, { description: 'The rate.' })
  percent!: Decimal;
}

@ObjectType({ description: 'Sales in one category at one rate, to the customers with one VAT id and country.' })
export class TaxReportBuyer extends TaxReportRate {
  @NullableField(() => String, "The buyer's on the invoice. Null gathers all those who had none.")
  vatId?: string;

  @NullableField(() => String, "That of the buyer's `postalAddress` on the invoice, if it had one.")
  country?: string;
}

@ObjectType('TaxReport', { description: 'Tax by category and rate. Imported invoices are left out.' })
export class TaxReportType {
  @Field(() => [TaxReportRate], { description: 'The categories and rates used in the period, lowest rate first.' })
  rates!: TaxReportRate[];

  @Field(() => TaxFigures, {
    description: 'All rates together. Its net tax is the change in tax-payable, apart from manual entries.',
  })
  total!: TaxFigures;
}

export const IntervalEnum = enumOf<Interval>('ReportInterval', 'The length of each period in a series.', {
  DAY: 'One day.',
  WEEK: 'Monday to Sunday.',
  MONTH: 'A calendar month.',
});

@ObjectType('InvoicedAndCollected', { description: 'What was billed and what came in over one period, tax included.' })
export class InvoicedAndCollectedType {
  @Field(() => DateScalar, { description: 'The first day.' })
  from!: Day;

  @Field(() => DateScalar, { description: 'The last day.' })
  through!: Day;

  @MoneyField('Invoices sent, less credit notes and cancellations. Imported invoices are left out.')
  invoiced!: bigint;

  @MoneyField('Payments received, applied or not, less refunds and reversals.')
  collected!: bigint;
}
