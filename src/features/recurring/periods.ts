// What can become of a period, other than an invoice.
import type { RowsBy } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { MINUTE_MS } from '../../platform/values/dates';
import { found, Refusal, type UserErrorCode } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { RecurringPeriodIdInput } from './api/period.types';
import { RecurringPeriod } from './recurring-period.entity';
import { periodSnapshot } from './snapshots';

const MAX_MINUTES_BETWEEN_ATTEMPTS = 60;

export interface PeriodResult {
  period: RecurringPeriod;
}

export interface Failure {
  periodId: string;
  /** Null unless the invoice was refused. */
  code: UserErrorCode | null;
  reason: string;
}

/** The columns of a period that waits no longer. */
export const DECIDED = { nextAttemptAt: null, failureCode: null, failureReason: null };

export function isWaiting({ nextAttemptAt }: RecurringPeriod): boolean {
  return nextAttemptAt !== null;
}

export function waitingPeriodIn(periods: RowsBy<RecurringPeriod>, periodId: string): RecurringPeriod {
  const period = found(periods.get(periodId), 'period', ['periodId']);
  if (!isWaiting(period)) {
    const message = period.invoiceId
      ? 'This period has its invoice, and gets no other.'
      : 'This period was skipped for good. To bill it after all, create an invoice.';
    throw new Refusal('INVALID_SCHEDULE_STATUS', ['periodId'], message, period.invoiceId ?? undefined);
  }
  return period;
}

export const skipRecurringPeriod: Operation<RecurringPeriodIdInput, PeriodResult, RowsBy<RecurringPeriod>> = {
  name: 'skipRecurringPeriod',
  input: RecurringPeriodIdInput,
  returns: { period: RecurringPeriod },

  load: (transaction, inputs) => transaction.findEach(RecurringPeriod, 'id', pluck(inputs, 'periodId')),

  decide(books, { periodId }, periods) {
    const period = waitingPeriodIn(periods, periodId);
    skipPeriod(books, period);
    return { period };
  },
};

export function skipPeriod(books: Books, period: RecurringPeriod): void {
  books.update(period, { ...DECIDED, status: 'SKIPPED' });
  books.emit('recurring_period.skipped', periodSnapshot(period));
}

/** Each failure doubles the wait for the next attempt. Only a new cause is announced. */
export const recordFailures: Operation<{ failures: Failure[] }, object> = {
  name: 'recordRecurringFailures',
  returns: {},

  async decide(books, { failures }) {
    const periods = await books.transaction.findEach(RecurringPeriod, 'id', pluck(failures, 'periodId'));
    for (const { periodId, code, reason } of failures) {
      const period = present(periods.get(periodId));
      // Another worker may have issued it, or recorded this failure.
      if (!period.nextAttemptAt || period.nextAttemptAt > books.now) continue;
      const isNews = period.status !== 'FAILED' || period.failureCode !== code;
      const minutes = Math.min(2 ** period.failureCount, MAX_MINUTES_BETWEEN_ATTEMPTS);
      books.update(period, {
        status: 'FAILED',
        failureCount: period.failureCount + 1,
        failureCode: code,
        failureReason: reason,
        nextAttemptAt: new Date(books.now.getTime() + minutes * MINUTE_MS),
      });
      if (isNews) books.emit('recurring_period.failed', periodSnapshot(period, { code, reason }));
    }
    return {};
  },
};
