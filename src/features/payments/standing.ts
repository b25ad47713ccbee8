import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { latest } from '../../platform/values/dates';
import type { Movement } from '../invoices/movement.entity';
import { PaymentStanding } from './payment-standing.entity';

export type Standing = Omit<PaymentStanding, 'tenantId' | 'paymentId' | 'customerId' | 'currency'>;

/** That of a payment that has no row. */
export const WHOLLY_APPLIED: Readonly<Standing> = {
  amountUnapplied: 0n,
  amountRefunded: 0n,
  amountReversed: 0n,
  amountToRecover: 0n,
  reversedOn: null,
  lastUnappliedOn: null,
  movementCount: 0,
  hasFreedCredit: false,
};

export async function findStandings(transaction: Transaction, paymentIds: readonly string[]): Promise<Standing[]> {
  const stored = await transaction.findEach(PaymentStanding, 'paymentId', paymentIds);
  return paymentIds.map((id) => stored.get(id) ?? WHOLLY_APPLIED);
}

export async function findStanding(transaction: Transaction, paymentId: string): Promise<Standing> {
  return present((await findStandings(transaction, [paymentId]))[0]);
}

export function standingOf(history: readonly Movement[]): Standing {
  return history.filter((movement) => !paysOnArrival(movement)).reduce(standingAfter, WHOLLY_APPLIED);
}

/** Such a movement changes no standing, so that a settlement stores none. */
export function paysOnArrival({ kind, invoiceId }: Movement): boolean {
  return kind === 'PAYMENT' && invoiceId !== null;
}

export function standingAfter(before: Standing, movement: Movement): Standing {
  const { kind, effectiveOn, creditChange, recoveryChange, documentId } = movement;
  return {
    amountUnapplied: before.amountUnapplied + creditChange,
    amountRefunded: before.amountRefunded + (isOfRefund(movement) ? paidOut(movement) : 0n),
    amountReversed: before.amountReversed + (isOfReversal(movement) ? paidOut(movement) : 0n) - recoveryChange,
    amountToRecover: before.amountToRecover + recoveryChange,
    reversedOn: kind === 'REVERSAL' ? latest(effectiveOn, before.reversedOn) : before.reversedOn,
    lastUnappliedOn: creditChange > 0n ? latest(effectiveOn, before.lastUnappliedOn) : before.lastUnappliedOn,
    movementCount: before.movementCount + 1,
    hasFreedCredit: before.hasFreedCredit || (creditChange > 0n && documentId !== null),
  };
}

export function isOfRefund({ kind }: Movement): boolean {
  return kind === 'REFUND' || kind === 'REFUND_FAILURE' || kind === 'REFUND_MOVED';
}

export function isOfReversal({ kind }: Movement): boolean {
  return kind === 'REVERSAL' || kind === 'REFUND_TO_RECOVER';
}

/** What a reversal must take on top of what is left. The first release's reversals did not. */
export function refundedButNotTakenBack({ amountRefunded, amountToRecover }: Standing): bigint {
  return amountRefunded - amountToRecover;
}

/** How much a payment's movement takes out of the account that received the payment. */
export function paidOut({
  dueChange,
  creditChange,
  recoveryChange,
}: Pick<Movement, 'dueChange' | 'creditChange' | 'recoveryChange'>): bigint {
  return dueChange - creditChange + recoveryChange;
}
