import { serverTask } from '../../platform/access/principal';
import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import type { Writer } from '../../platform/writer/writer';
import { bookDispute } from './book-dispute';
import { bookPayment } from './book-payment';
import { bookRefund, bookRefundFailure } from './book-refund';
import { type BookingResult, waiting } from './booking-result';
import { OPEN_STATUSES, StripeEvent, type StripeEventKind, tellsOfSameMoney } from './stripe-event.entity';
import { isUncapturedPart } from './uncaptured';

/** Each looks at the books first, so money that is there already, from Stripe or through the API, is not booked again. */
const BOOK: Record<
  StripeEventKind,
  (books: Books, event: StripeEvent, related: StripeEvent[]) => Promise<BookingResult>
> = {
  PAYMENT: bookPayment,
  REFUND: bookRefund,
  REFUND_FAILURE: bookRefundFailure,
  DISPUTE_WITHDRAWAL: bookDispute,
  DISPUTE_REINSTATEMENT: bookDispute,
};

const bookStripeEvents: Operation<{ paymentIntentId: string }, { hasOpenEvents: boolean }> = {
  name: 'bookStripeEvents',
  returns: {},

  async decide(books, { paymentIntentId }) {
    const events = await books.transaction.findAll(StripeEvent, 'paymentIntentId', [paymentIntentId]);
    if (!events.some(isOpen)) throw new Refusal('NOT_FOUND', ['paymentIntentId'], 'Nothing is left to book.');
    await bookOpenEvents(books, events);
    return { hasOpenEvents: events.some(isOpen) };
  },
};

/** Books what it can of one payment's stored events, in one commit. True if some are still open. */
export async function bookEventsOf(writer: Writer, tenantId: string, paymentIntentId: string): Promise<boolean> {
  // Any key will do: an event's status changes in the same commit as its money.
  const { result } = await writer.submit(serverTask(tenantId, 'stripe'), bookStripeEvents, { paymentIntentId });
  return result?.hasOpenEvents ?? false;
}

/** Takes all events of one payment. Booking one may free another, so it goes round until nothing moves. */
export async function bookOpenEvents(books: Books, events: StripeEvent[]): Promise<void> {
  // The payment goes first, because it tells which refund is only the rest of a hold.
  const inOrder = events.toSorted(
    (left, right) =>
      Number(right.kind === 'PAYMENT') - Number(left.kind === 'PAYMENT') ||
      left.occurredAt.getTime() - right.occurredAt.getTime(),
  );
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    for (const event of inOrder) {
      if (!mayChange(event, inOrder)) continue;
      const before = event.status;
      const result = await judge(books, event, inOrder);
      books.update(event, { ...result, triedAt: books.now, triedAtSequence: books.head.eventSequence });
      hasMoved ||= !isOpen(event) && event.status !== before;
    }
  }
}

export function isOpen({ status }: StripeEvent): boolean {
  return OPEN_STATUSES.includes(status);
}

/** A payment's other events can show that a refund was the release of a hold, or that it was not. */
function mayChange(event: StripeEvent, related: StripeEvent[]): boolean {
  return (
    isOpen(event) || event.status === 'RELEASED' || (event.status === 'BOOKED' && isUncapturedPart(event, related))
  );
}

async function judge(books: Books, event: StripeEvent, related: StripeEvent[]): Promise<BookingResult> {
  const dismissed = related.find((other) => other.status === 'DISMISSED' && tellsOfSameMoney(event, other));
  if (dismissed) return { status: 'DISMISSED', reason: null, message: dismissed.message };
  try {
    return await books.attempt(() => BOOK[event.kind](books, event, related));
  } catch (error) {
    if (error instanceof Refusal) return waiting('REFUSED', error.message);
    throw error;
  }
}
