import { IsTimeZone, Matches } from 'class-validator';
import { Field, InputType, Int } from 'type-graphql';
import { ExpectedVersion } from '../../../platform/graphql/expected-version';
import { IsEmailAddress, IsName, IsNotBlank, IsPercent, IsText, Rule } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import { NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { Clearable, ClearableField } from '../../../platform/graphql/validation';
import type { Currency } from '../../../platform/values/currency';
import { type Day, isAbbreviationOrOffset } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { IsTermsDays } from '../../customers/api/party.types';
import { SellerDetailsType } from '../../customers/api/seller.types';
import { FURTHER_DETAILS } from '../../invoices/party';

const MAX_REMINDERS = 10;
const MAX_DAYS_OVERDUE = 365;

function IsReminderDays(): PropertyDecorator {
  return Rule(
    `be at most ${MAX_REMINDERS} numbers from 1 to ${MAX_DAYS_OVERDUE}`,
    (steps: number[]) => steps.length <= MAX_REMINDERS && steps.every((days) => days >= 1 && days <= MAX_DAYS_OVERDUE),
  );
}

@NodeType(Tenant, 'The firm whose books these are.')
export class TenantType extends SellerDetailsType {
  @Field(() => String, { description: 'The seller on invoices.' })
  name!: string;

  @Field(() => CurrencyScalar, { description: 'The default for invoices, balances and reports.' })
  currency!: Currency;

  @Field(() => String, { description: 'The IANA time zone that decides what day it is.' })
  timeZone!: string;

  @NullableField(() => String, 'The postal address on invoices.')
  address?: string;

  @NullableField(() => String, 'The VAT or other tax number on invoices.')
  taxId?: string;

  @NullableField(() => String, 'Where customers can write.')
  email?: string;

  @NullableField(() => String, 'How to pay, such as bank details. Shown on invoices.')
  paymentInstructions?: string;

  @Field(() => String, { description: 'What invoice numbers start with.' })
  invoicePrefix!: string;

  @Field(() => DecimalScalar, { description: 'The platform fee of an invoice that names none.' })
  defaultFeePercent!: Decimal;

  @Field(() => DecimalScalar, { description: 'The tax rate of a line that names none.' })
  defaultTaxPercent!: Decimal;

  @Field(() => Int, { description: 'The days to pay an invoice in, if neither it nor its customer says otherwise.' })
  defaultPaymentTermsDays!: number;

  @Field(() => Int, { description: 'The month in which the financial year starts: 1 for January.' })
  yearStartMonth!: number;

  @NullableField(() => DateScalar, 'Nothing can be posted on or before this day.')
  closedThrough?: Day;
}

@InputType({
  description: 'Settings to change. What is left out stays as it is, and null clears a setting that may be empty.',
})
@Clearable(FURTHER_DETAILS)
export class UpdateTenantInput extends SellerDetailsType {
  @NullableField(() => String, 'The seller on invoices.')
  @IsName()
  name?: string;

  @NullableField(() => CurrencyScalar, 'The default currency. Nothing is converted.')
  currency?: Currency;

  @NullableField(() => String, 'An IANA name, such as "Europe/Paris". No abbreviation but UTC and GMT.')
  @Rule(
    'name a place, such as "Europe/London", not an abbreviation or an offset',
    (name: string) => !isAbbreviationOrOffset(name),
  )
  @IsTimeZone({ message: 'timeZone must be an IANA name, such as "Europe/Paris".' })
  timeZone?: string;

  @ClearableField(() => String, 'The postal address, on several lines.')
  @IsText()
  address?: string | null;

  @ClearableField(() => String, 'The VAT or other tax number.')
  @IsName()
  taxId?: string | null;

  @ClearableField(() => String, 'Where customers can write.')
  @IsEmailAddress()
  email?: string | null;

  @ClearableField(() => String, 'How to pay, such as bank details.')
  @IsText()
  paymentInstructions?: string | null;

  @NullableField(() => String, 'What invoice numbers start with. The series goes on counting.')
  @Matches(/^[\p{L}\p{N}#./_-]{0,20}$/u, { message: 'invoicePrefix must be at most 20 letters, digits and # . / _ -' })
  invoicePrefix?: string;

  @NullableField(() => DecimalScalar, 'The platform fee of new invoices, from 0 to 100.')
  @IsPercent()
  defaultFeePercent?: Decimal;

  @NullableField(() => DecimalScalar, 'The tax rate of new lines, from 0 to 100.')
  @IsPercent()
  defaultTaxPercent?: Decimal;

  @NullableField(() => Int, 'The days to pay new invoices in, counted from the day of issue.')
  @IsTermsDays()
  defaultPaymentTermsDays?: number;

  @NullableField(() => Int, 'The month in which the financial year starts: 1 for January.')
  @Rule('be a month from 1 to 12', (month: number) => month >= 1 && month <= 12)
  yearStartMonth?: number;

  @NullableField(() => [Int], 'As `daysOverdue` in `configureReminders`.')
  @IsReminderDays()
  reminderDaysOverdue?: number[];

  @ExpectedVersion()
  expectedVersion?: string;
}

@InputType({ description: 'When to remind customers of overdue invoices.' })
export class ConfigureRemindersInput {
  @Field(() => [Int], {
    description: 'Days after the due date, such as [1, 7, 21]. An empty list turns reminders off.',
  })
  @IsReminderDays()
  daysOverdue!: number[];
}

@InputType({ description: 'The period to close.' })
export class ClosePeriodInput {
  @Field(() => DateScalar, {
    description: "Its last day. It is before today, so that today's money can always be booked.",
  })
  through!: Day;

  @NullableField(() => String, 'Kept in the `period.closed` event, for the auditor.')
  @IsText()
  reason?: string;
}

@InputType({ description: 'The days to open again.' })
export class ReopenPeriodInput {
  @NullableField(() => DateScalar, 'The first day to open. Left out: all of them.')
  from?: Day;

  @Field(() => String, { description: 'Kept in the `period.reopened` event, for the auditor.' })
  @IsNotBlank()
  @IsText()
  reason!: string;
}

@PayloadType('The outcome of a change to the tenant.')
export class TenantPayload {
  @NullableField(() => TenantType, 'Null on a refusal.')
  tenant?: Tenant;
}
