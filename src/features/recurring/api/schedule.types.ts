import { Field, Int } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { CurrencyScalar, DateScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import { enumOf, MoneyField, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { BillingInterval, BillingTiming } from '../calendar';
import { RecurringInvoice, type RecurringInvoiceStatus } from '../recurring-invoice.entity';

export const BillingIntervalEnum = enumOf<BillingInterval>('BillingInterval', 'What a period is counted in.', {
  WEEK: 'Seven days.',
  MONTH: 'Up to the same day of the next month, or its last if it has no such day.',
  YEAR: 'Twelve months.',
});

export const BillingTimingEnum = enumOf<BillingTiming>('BillingTiming', "Which day is a period's billing day.", {
  IN_ADVANCE: 'Its first day.',
  IN_ARREARS: 'The day after its last.',
});

export const RecurringInvoiceStatusEnum = enumOf<RecurringInvoiceStatus>(
  'RecurringInvoiceStatus',
  'Whether a schedule bills.',
  {
    ACTIVE: 'Each period is billed on its day.',
    PAUSED: 'A period whose billing day passes is never billed.',
    ENDED: 'It was ended, or its last period has come due. That is for good.',
  },
);

@NodeType(RecurringInvoice, 'A schedule, which issues one invoice for each period.')
export class RecurringInvoiceType {
  @Field(() => RecurringInvoiceStatusEnum, { description: 'Whether it bills.' })
  status!: RecurringInvoiceStatus;

  @NullableField(() => String, 'Your own id for this schedule; unique in the tenant.')
  externalId?: string;

  @Field(() => BillingIntervalEnum, { description: 'What a period is counted in.' })
  interval!: BillingInterval;

  @Field(() => Int, { description: 'How many intervals make a period.' })
  every!: number;

  @Field(() => BillingTimingEnum, { description: 'When a period is billed.' })
  timing!: BillingTiming;

  @Field(() => DateScalar, { description: "The first period's first day, whether or not that period was billed." })
  startsOn!: Day;

  @NullableField(() => DateScalar, 'No period starts after this day.')
  endsOn?: Day;

  @NullableField(() => DateScalar, 'The next billing day. Null unless it is ACTIVE.')
  nextOn?: Day;

  @Field(() => CurrencyScalar, { description: 'The currency of its next invoices.' })
  currency!: Currency;

  @MoneyField('What it earns in a month while it is ACTIVE, without tax. A year counts as 52 weeks.')
  monthlyRevenue!: bigint;

  @Field(() => DateTimeScalar, { description: 'When it was created.' })
  createdAt!: Date;
}

export const { Connection: RecurringInvoiceConnection } = connectionOf('RecurringInvoice', () => RecurringInvoiceType);

@PayloadType('The outcome of a change to a schedule.')
export class RecurringInvoicePayload {
  @NullableField(() => RecurringInvoiceType, 'Null on a refusal.')
  recurringInvoice?: RecurringInvoice;
}
