// From what a caller asks for to a calendar. Creating, changing and previewing a schedule share it.
import type { Day } from '../../platform/values/dates';
import { Refusal } from '../../platform/values/refusal';
import type { CalendarChanges } from './api/schedule.inputs';
import { type Calendar, firstUnbilledDay, nextPeriods, passOver, periodsWhile } from './calendar';
import type { Standing } from './standing';

/** One command may make so many periods due at once. More is a slip in the year, as a rule. */
const MAX_DUE_AT_ONCE = 250;

type NewCalendar = Readonly<CalendarChanges> & Required<Pick<CalendarChanges, 'interval' | 'startsOn'>>;

export function newCalendar(input: NewCalendar, today: Day): Calendar {
  const { interval, every = 1, timing = 'IN_ADVANCE', startsOn, endsOn = null, catchUp } = input;
  refuseEarlyEnd(startsOn, endsOn);
  const whole = { interval, every, timing, countedFrom: startsOn, nextIndex: 0, endsOn };
  const calendar = catchUp ? whole : passOver(whole, 'startsOn', today);
  if (nextPeriods(calendar, 1).length === 0) {
    const message = 'Every period began before today, so none would be billed. Give a later endsOn, or catchUp.';
    throw new Refusal('INVALID_INPUT', ['endsOn'], message);
  }
  refuseManyDue(calendar, today, 'startsOn');
  return calendar;
}

export function changedCalendar(
  { schedule, calendar, due }: Standing,
  changes: Readonly<CalendarChanges>,
  today: Day,
): Calendar {
  const { interval = calendar.interval, every = calendar.every, timing = calendar.timing } = changes;
  const { startsOn = schedule.startsOn, endsOn = calendar.endsOn, catchUp } = changes;
  if (startsOn !== schedule.startsOn || catchUp) {
    if (schedule.periodCount + due.length > 0) {
      const message = 'A period has been billed, so the start cannot change. End this schedule, and create another.';
      throw new Refusal('INVALID_INPUT', [catchUp ? 'catchUp' : 'startsOn'], message);
    }
    return newCalendar({ interval, every, timing, startsOn, endsOn, catchUp }, today);
  }

  refuseEarlyEnd(startsOn, endsOn);
  const hasNewLength = interval !== calendar.interval || every !== calendar.every;
  const counting = hasNewLength && { countedFrom: firstUnbilledDay(calendar), nextIndex: 0 };
  const changed = { ...calendar, interval, every, timing, endsOn, ...counting };
  if (schedule.status === 'ACTIVE') refuseManyDue(changed, today, 'interval');
  return changed;
}

function refuseEarlyEnd(startsOn: Day, endsOn: Day | null): void {
  if (endsOn && endsOn < startsOn) {
    throw new Refusal('INVALID_INPUT', ['endsOn'], `The schedule cannot end before it starts, on ${startsOn}.`);
  }
}

function refuseManyDue(calendar: Calendar, today: Day, field: string): void {
  const due = periodsWhile(calendar, ({ billingDay }, count) => billingDay <= today && count <= MAX_DUE_AT_ONCE);
  if (due.length > MAX_DUE_AT_ONCE) {
    const message = `More than ${MAX_DUE_AT_ONCE} periods would be billed at once. Check ${field}.`;
    throw new Refusal('INVALID_INPUT', [field], message);
  }
}
