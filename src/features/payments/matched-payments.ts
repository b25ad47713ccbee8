// An event comes too late to prevent a duplicate, so the feature that matches bank lines declares what payments must ask it.
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import type { Day } from '../../platform/values/dates';
import type { Books } from '../../platform/writer/books';
import type { OpenedBooks } from '../../platform/writer/operation';
import type { Payment } from './payment.entity';

export type Entered = Pick<Payment, 'customerId' | 'accountCode' | 'currency' | 'amount' | 'receivedOn'>;

/** Refuses a payment that a bank line has booked already. */
export type RefuseIfBooked = (payment: Entered) => void;

/** Call it straight after staging a correction. The old payment's line goes to the replacement, or waits again. */
export type PassOnMatch = (books: Books, oldId: string, replacement: Payment) => void;

interface MatchedPayments {
  loadBooked(transaction: Transaction, entered: Entered[]): Promise<RefuseIfBooked>;
  loadMatches(transaction: Transaction, paymentIds: string[]): Promise<PassOnMatch>;
}

declare module '../../platform/features' {
  interface Feature {
    matchedPayments?: MatchedPayments;
  }
}

const doNothing = (): void => undefined;

// The tenant's row is read anyway, so a tenant that has never matched a line pays nothing for these.

export async function loadBooked(
  transaction: Transaction,
  opening: Promise<OpenedBooks>,
  enteredOn: (today: Day) => Entered[],
): Promise<RefuseIfBooked> {
  const { tenant, today } = await opening;
  if (!tenant.hasBankMatches) return doNothing;
  return (await declared('matchedPayments')[0]?.loadBooked(transaction, enteredOn(today))) ?? doNothing;
}

export async function loadMatches(
  transaction: Transaction,
  opening: Promise<OpenedBooks>,
  paymentIds: string[],
): Promise<PassOnMatch> {
  if (paymentIds.length === 0 || !(await opening).tenant.hasBankMatches) return doNothing;
  return (await declared('matchedPayments')[0]?.loadMatches(transaction, paymentIds)) ?? doNothing;
}
