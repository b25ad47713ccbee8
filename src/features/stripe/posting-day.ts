import { type Day, dayIn, latest } from '../../platform/values/dates';
import type { Books } from '../../platform/writer/books';
import { firstOpenDay } from '../ledger/posting-date';
import type { StripeEvent } from './stripe-event.entity';

/** The event's own day, or the first later one that is open and not before what it depends on. */
export function postingDay(
  books: Books,
  { occurredAt }: Pick<StripeEvent, 'occurredAt'>,
  ...notBefore: (Day | null | undefined)[]
): Day {
  const day = dayIn(books.tenant.timeZone, occurredAt);
  return firstOpenDay(books, latest(day < books.today ? day : books.today, ...notBefore));
}
