import { addDays, type Day, latest } from '../../platform/values/dates';
import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';

/** The day that an input field asks for, or today. Refuses the future and closed periods. */
export function postingDate(books: Books, requested: Day | undefined, field: string): Day {
  const day = requested ?? books.today;
  const { closedThrough, timeZone } = books.tenant;
  if (day > books.today) {
    throw new Refusal('FUTURE_DATE', [field], `${day} is in the future: today is ${books.today} in ${timeZone}.`);
  }
  if (closedThrough && day <= closedThrough) {
    throw new Refusal(
      'PERIOD_CLOSED',
      [field],
      `The books are closed through ${closedThrough}. Use ${addDays(closedThrough, 1)} or later, or reopen the period.`,
    );
  }
  return day;
}

/** This day, or the first later one that is not closed. */
export function firstOpenDay({ tenant: { closedThrough } }: Pick<Books, 'tenant'>, day: Day): Day {
  return latest(day, closedThrough && addDays(closedThrough, 1));
}

/** `because` says what happened on the earliest day, such as "the payment was received". */
export function refuseBefore(earliest: Day | null | undefined, day: Day, field: string, because: string): void {
  if (earliest && day < earliest) {
    throw new Refusal(
      'DATE_TOO_EARLY',
      [field],
      `${day} is too early: ${because} on ${earliest}. Use that day or a later one.`,
    );
  }
}
