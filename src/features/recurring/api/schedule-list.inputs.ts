import { ArgsType, ID } from 'type-graphql';
import { orderOf } from '../../../platform/graphql/list-arguments';
import { DateScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { RecurringInvoiceStatus } from '../recurring-invoice.entity';
import type { ScheduleSortKey } from '../schedule-list';
import { RecurringInvoiceStatusEnum } from './schedule.types';

export const RecurringInvoiceOrder = orderOf<ScheduleSortKey>('RecurringInvoice', {
  CREATED_AT: 'When the schedule was created.',
  NEXT_ON: 'Its next billing day. Schedules that have none are left out.',
});

@ArgsType()
export class RecurringInvoiceFilter {
  @NullableField(() => RecurringInvoiceStatusEnum, 'With this status.')
  status?: RecurringInvoiceStatus | null;

  @NullableField(() => ID, 'Of this customer.')
  customerId?: string | null;

  @NullableField(() => String, 'Only the schedule with this `externalId`.')
  externalId?: string | null;

  @NullableField(() => DateScalar, 'Next billed on or before this day.')
  nextThrough?: Day | null;
}
