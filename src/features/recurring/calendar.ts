// Which periods a schedule has, and on which days they are billed. It knows only days, so no time zone.
import { addDays, addMonths, type Day, daysApart } from '../../platform/values/dates';

export type BillingInterval = 'WEEK' | 'MONTH' | 'YEAR';
export type BillingTiming = 'IN_ADVANCE' | 'IN_ARREARS';

export interface Calendar {
  interval: BillingInterval;
  every: number;
  timing: BillingTiming;
  /** The first day of period 0. Each is counted from here, so a short month moves no later one. */
  countedFrom: Day;
  /** The first period that has been neither billed nor passed over. */
  nextIndex: number;
  endsOn: Day | null;
}

export interface PlannedPeriod {
  startsOn: Day;
  endsOn: Day;
  billingDay: Day;
}

const LONGEST_IN_DAYS = { WEEK: 7, MONTH: 31, YEAR: 366 };

function startOf({ interval, every, countedFrom }: Calendar, index: number): Day {
  if (interval === 'WEEK') return addDays(countedFrom, 7 * every * index);
  return addMonths(countedFrom, (interval === 'YEAR' ? 12 : 1) * every * index);
}

function periodAt(calendar: Calendar, index: number): PlannedPeriod {
  const [startsOn, dayAfter] = [startOf(calendar, index), startOf(calendar, index + 1)];
  const billingDay = calendar.timing === 'IN_ADVANCE' ? startsOn : dayAfter;
  return { startsOn, endsOn: addDays(dayAfter, -1), billingDay };
}

export function firstUnbilledDay(calendar: Calendar): Day {
  return startOf(calendar, calendar.nextIndex);
}

/** The next periods, for as long as they are wanted and the calendar has any. */
export function periodsWhile(
  calendar: Calendar,
  isWanted: (period: PlannedPeriod, countSoFar: number) => boolean,
): PlannedPeriod[] {
  const periods: PlannedPeriod[] = [];
  for (;;) {
    const period = periodAt(calendar, calendar.nextIndex + periods.length);
    if ((calendar.endsOn && period.startsOn > calendar.endsOn) || !isWanted(period, periods.length)) return periods;
    periods.push(period);
  }
}

export function nextPeriods(calendar: Calendar, count: number): PlannedPeriod[] {
  return periodsWhile(calendar, (_, countSoFar) => countSoFar < count);
}

/** The calendar without the periods that start, or are billed, before this day. */
export function passOver(calendar: Calendar, which: 'startsOn' | 'billingDay', day: Day): Calendar {
  const { interval, every, countedFrom } = calendar;
  // It starts just short of the answer, since the first period may be a century back.
  const daysGone = day > countedFrom ? daysApart(day, countedFrom) : 0;
  let nextIndex = Math.max(calendar.nextIndex, Math.floor(daysGone / (LONGEST_IN_DAYS[interval] * every)) - 1);
  while (periodAt(calendar, nextIndex)[which] < day) nextIndex++;
  return { ...calendar, nextIndex };
}
