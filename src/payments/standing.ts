import type { Snapshot } from '../books/event.entity';
import { packedSnapshot } from '../books/snapshots';
import type { Transaction } from '../database/transaction';
import { lastDayOf } from '../invoices/movement-dates';
import { Movement, type MovementKind } from '../invoices/movement.entity';
import { groupBy, present } from '../values/collections';
import type { Day } from '../values/dates';
import { sum } from '../values/decimal';
import { found } from '../values/refusal';
import { Payment } from './payment.entity';

/** Where a payment's money stands: amount = applied + unapplied + refunded + reversed. */
export interface Standing {
  amountUnapplied: bigint;
  amountRefunded: bigint;
  amountReversed: bigint;
  reversedOn: Day | null;
}

/** What one invoice has of one payment now. */
export interface Allocation {
  invoiceId: string;
  paymentId: string;
  amount: bigint;
  /** It cannot be undone on an earlier day. */
  lastAppliedOn: Day;
}

export async function loadPayment(
  transaction: Transaction,
  paymentId: string,
): Promise<{ payment: Payment; history: Movement[] }> {
  const [payment, history] = await Promise.all([
    transaction.find(Payment, paymentId),
    transaction.findAll(Movement, 'paymentId', [paymentId]),
  ]);
  return { payment: found(payment, 'payment', ['paymentId']), history };
}

export function standingOf(history: Movement[]): Standing {
  const ofKind = (...kinds: MovementKind[]): Movement[] => history.filter(({ kind }) => kinds.includes(kind));
  const paidOut = ({ dueChange, creditChange }: Movement): bigint => dueChange - creditChange;
  return {
    amountUnapplied: sum(history, ({ creditChange }) => creditChange),
    amountRefunded: sum(ofKind('REFUND', 'REFUND_FAILURE'), paidOut),
    amountReversed: sum(ofKind('REVERSAL'), paidOut),
    reversedOn: lastDayOf(ofKind('REVERSAL')) ?? null,
  };
}

/** The allocations in force among a payment's or an invoice's movements, the one made last first. */
export function allocationsIn(history: Movement[]): Allocation[] {
  const applications = history.filter(({ invoiceId, paymentId }) => invoiceId && paymentId);
  return [...groupBy(applications, (movement) => [movement.invoiceId, movement.paymentId].join()).values()]
    .map((movements) => {
      const applied = movements.filter(({ dueChange }) => dueChange < 0n);
      const last = present(applied.at(-1));
      const lastAppliedOn = present(lastDayOf(applied));
      const amount = -sum(movements, ({ dueChange }) => dueChange);
      return {
        invoiceId: present(last.invoiceId),
        paymentId: present(last.paymentId),
        amount,
        lastAppliedOn,
        order: lastAppliedOn + last.id,
      };
    })
    .filter(({ amount }) => amount > 0n)
    .sort((left, right) => (left.order < right.order ? 1 : -1));
}

/** Unapplied money cannot be used on a day before this. */
export function lastUnappliedOn(history: Movement[]): Day | undefined {
  return lastDayOf(history.filter(({ creditChange }) => creditChange > 0n));
}

export function failedOn(history: Movement[], refundId: string): Day | undefined {
  return lastDayOf(history.filter(({ kind, documentId }) => kind === 'REFUND_FAILURE' && documentId === refundId));
}

/** The payment for an event, with any details of what happened. */
export function paymentSnapshot(payment: Payment, history: Movement[], details?: object): Snapshot {
  return packedSnapshot('pay', Object.assign(standingOf(history), payment), details);
}
