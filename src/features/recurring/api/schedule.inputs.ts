import { Field, ID, InputType, Int } from 'type-graphql';
import { ExpectedVersion } from '../../../platform/graphql/expected-version';
import { IsList, IsMetadata, IsName, IsPercent, IsText, Rule } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateScalar, DecimalScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';
import { Clearable, ClearableField } from '../../../platform/graphql/validation';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import type { JsonObject } from '../../../platform/values/json';
import { Nested } from '../../../platform/writer/input-errors';
import { IsTermsDays } from '../../customers/api/party.types';
import { InvoiceLineInput, PricingInput } from '../../invoices/api/draft.inputs';
import type { BillingInterval, BillingTiming } from '../calendar';
import { BillingIntervalEnum, BillingTimingEnum } from './schedule.types';

// With these two limits, every day that is worked out has a year of four digits.
const MAX_EVERY = 120;

function IsIntervalCount(): PropertyDecorator {
  return Rule(`be from 1 to ${MAX_EVERY}`, (count: number) => count >= 1 && count <= MAX_EVERY);
}

function IsStart(): PropertyDecorator {
  return Rule('be before the year 3000', (day: Day) => day < '3000');
}

@InputType({ description: 'A new schedule. Unless it says otherwise, each period is billed in advance, and sent.' })
export class CreateRecurringInvoiceInput extends PricingInput {
  @Field(() => ID, { description: 'Who is billed. It cannot change.' })
  customerId!: string;

  @Field(() => BillingIntervalEnum, { description: 'What a period is counted in.' })
  interval!: BillingInterval;

  @NullableField(() => Int, `3 with MONTH is quarterly. At most ${MAX_EVERY}. Left out: 1.`)
  @IsIntervalCount()
  every?: number;

  @NullableField(() => BillingTimingEnum, 'When a period is billed. Left out: IN_ADVANCE.')
  timing?: BillingTiming;

  @Field(() => DateScalar, { description: "The first period's first day. Every later period is counted from it." })
  @IsStart()
  startsOn!: Day;

  @NullableField(() => DateScalar, 'No period starts after this day. The last one is billed whole.')
  endsOn?: Day;

  @NullableField(() => Boolean, 'Also bills the periods that started before today.')
  catchUp?: boolean;

  @NullableField(() => Int, "The days to pay. Left out: the customer's, or else the tenant's, when each is issued.")
  @IsTermsDays()
  paymentTermsDays?: number;

  @NullableField(
    () => String,
    "What the customer routes its invoices by. Left out: the customer's when each is issued.",
  )
  @IsName()
  buyerReference?: string;

  @NullableField(() => String, "The number of the customer's order.")
  @IsName()
  purchaseOrder?: string;

  @NullableField(() => String, 'Your own id for this schedule; unique in the tenant. Its invoices do not take it.')
  @IsName()
  externalId?: string;

  @NullableField(() => String, 'A note for the customer, on each invoice.')
  @IsText()
  memo?: string;

  @NullableField(() => JsonScalar, 'Your own data, as a JSON object. Each invoice gets a copy.')
  @IsMetadata()
  metadata?: JsonObject;

  @NullableField(() => Boolean, 'False leaves each invoice as a draft, for review. Left out: true.')
  send?: boolean;

  @NullableField(() => Boolean, 'True books each invoice without emailing it. Not for drafts.')
  skipEmail?: boolean;

  @NullableField(() => Boolean, "True pays each invoice from the customer's credit, as far as it goes. Not for drafts.")
  applyCredit?: boolean;
}

@InputType()
export abstract class CalendarChanges {
  @NullableField(() => BillingIntervalEnum, 'Periods of a new length count from the first day that is not billed yet.')
  interval?: BillingInterval;

  @NullableField(() => Int, `How many intervals make a period. At most ${MAX_EVERY}.`)
  @IsIntervalCount()
  every?: number;

  @NullableField(() => BillingTimingEnum, 'When a period is billed.')
  timing?: BillingTiming;

  @NullableField(() => DateScalar, "The first period's first day. It can change until a period has been billed.")
  @IsStart()
  startsOn?: Day;

  @NullableField(() => DateScalar, 'No period starts after this day. Null clears it.')
  endsOn?: Day | null;

  @NullableField(() => Boolean, 'Until a period has been billed: also bills those that started before today.')
  catchUp?: boolean;
}

@InputType({ description: 'Changes to a schedule, from the next period that is billed. What is left out stays.' })
@Clearable(['endsOn'])
export class UpdateRecurringInvoiceInput extends CalendarChanges {
  @Field(() => ID, { description: 'The schedule to change.' })
  recurringInvoiceId!: string;

  @NullableField(() => CurrencyScalar, 'Prices keep their digits: nothing is converted.')
  currency?: Currency;

  @NullableField(() => [InvoiceLineInput], 'Replaces all lines.')
  @IsList(1)
  @Nested(() => InvoiceLineInput)
  lines?: InvoiceLineInput[];

  @NullableField(() => Boolean, 'Whether prices include tax. They keep their digits, so the total changes.')
  pricesIncludeTax?: boolean;

  @NullableField(() => DecimalScalar, 'From 0 to 100.')
  @IsPercent()
  platformFeePercent?: Decimal;

  @ClearableField(() => Int, "The days to pay. Null goes back to the customer's, or else the tenant's.")
  @IsTermsDays()
  paymentTermsDays?: number | null;

  @ClearableField(() => String, "What the customer routes its invoices by. Null goes back to the customer's.")
  @IsName()
  buyerReference?: string | null;

  @ClearableField(() => String, "The number of the customer's order. Null clears it.")
  @IsName()
  purchaseOrder?: string | null;

  @ClearableField(() => String, 'Your own id for this schedule. Null clears it.')
  @IsName()
  externalId?: string | null;

  @ClearableField(() => String, 'A note for the customer. Null clears it.')
  @IsText()
  memo?: string | null;

  @ClearableField(() => JsonScalar, 'Replaces all metadata. Null clears it.')
  @IsMetadata()
  metadata?: JsonObject | null;

  @NullableField(() => Boolean, 'False leaves each invoice as a draft, for review.')
  send?: boolean;

  @NullableField(() => Boolean, 'True books each invoice without emailing it.')
  skipEmail?: boolean;

  @NullableField(() => Boolean, "True pays each invoice from the customer's credit, as far as it goes.")
  applyCredit?: boolean;

  @ExpectedVersion()
  expectedVersion?: string;
}

@InputType({ description: "A new schedule's calendar, which needs `interval` and `startsOn`, or changes to one." })
@Clearable(['endsOn'])
export class RecurringInvoicePreviewInput extends CalendarChanges {
  @NullableField(() => ID, 'The schedule to change. One that is paused is shown as if it were resumed today.')
  recurringInvoiceId?: string;
}

@InputType({ description: 'Names a schedule.' })
export class RecurringInvoiceIdInput {
  @Field(() => ID, { description: 'The schedule.' })
  recurringInvoiceId!: string;
}

@InputType({ description: 'The schedule to end.' })
export class EndRecurringInvoiceInput extends RecurringInvoiceIdInput {
  @NullableField(
    () => Boolean,
    'If it is active and bills in arrears: true keeps it so until the period that has begun is billed.',
  )
  billRunningPeriod?: boolean;
}
