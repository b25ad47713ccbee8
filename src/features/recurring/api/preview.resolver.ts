import { Arg, Field, Int, ObjectType, Resolver } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { dropIdleNulls } from '../../../platform/graphql/validation';
import type { Day } from '../../../platform/values/dates';
import { found, Refusal } from '../../../platform/values/refusal';
import { type Calendar, nextPeriods, passOver, periodsWhile, type PlannedPeriod } from '../calendar';
import { refuseEnded } from '../change-status';
import { RecurringInvoice } from '../recurring-invoice.entity';
import { changedCalendar, newCalendar } from '../set-calendar';
import { standingOn } from '../standing';
import { PlannedPeriodType } from './period.types';
import { RecurringInvoicePreviewInput } from './schedule.inputs';

const PERIODS_SHOWN = 12;

@ObjectType({ description: 'When a schedule would bill.' })
class RecurringInvoicePreview {
  @Field(() => Int, { description: 'How many periods would be billed at once, as their day is today or has passed.' })
  dueCount!: number;

  @Field(() => [PlannedPeriodType], { description: `Its next ${PERIODS_SHOWN} periods, starting with those.` })
  periods!: PlannedPeriod[];
}

@Resolver()
export class RecurringInvoicePreviewResolver {
  @QueryFor(
    'READER',
    () => RecurringInvoicePreview,
    'The periods that a new, changed or resumed schedule would bill. It stores nothing. `previewInvoice` prices lines.',
  )
  async previewRecurringInvoice(
    @Arg('input', () => RecurringInvoicePreviewInput, { description: 'The calendar.' })
    input: RecurringInvoicePreviewInput,
    @Reads() reader: Reader,
  ): Promise<Readonly<RecurringInvoicePreview>> {
    dropIdleNulls(input);
    const today = await reader.today();
    const calendar = await calendarFor(reader, input, today);
    return {
      dueCount: periodsWhile(calendar, ({ billingDay }) => billingDay <= today).length,
      periods: nextPeriods(calendar, PERIODS_SHOWN),
    };
  }
}

async function calendarFor(
  reader: Reader,
  input: Readonly<RecurringInvoicePreviewInput>,
  today: Day,
): Promise<Calendar> {
  const { recurringInvoiceId, interval, startsOn } = input;
  if (recurringInvoiceId === undefined) {
    if (interval && startsOn) return newCalendar({ ...input, interval, startsOn }, today);
    throw new Refusal('INVALID_INPUT', [], 'Give interval and startsOn, or a recurringInvoiceId.');
  }
  const stored = await reader.find(RecurringInvoice, recurringInvoiceId);
  const schedule = found(stored, 'recurring invoice', ['recurringInvoiceId']);
  refuseEnded(schedule, 'previewed');
  const calendar = changedCalendar(standingOn(today, schedule), input, today);
  return schedule.status === 'PAUSED' ? passOver(calendar, 'billingDay', today) : calendar;
}
