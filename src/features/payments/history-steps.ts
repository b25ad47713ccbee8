// A correction makes the books read, on every open day, as if the payment had been entered rightly from the start.
// Each of the old payment's transactions is a step, which is undone on its own day, and done again for its replacement.

import { groupBy, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import type { Books } from '../../platform/writer/books';
import type { Movement, MovementKind } from '../invoices/movement.entity';
import type { AtBank } from './at-bank';
import type { LoadedPayments } from './loaded-payments';
import type { Payment } from './payment.entity';

export const STEP_NAMES: Partial<Record<MovementKind, string>> = {
  PAYMENT: 'Payment',
  ALLOCATION: 'Credit applied',
  UNALLOCATION: 'Payment unallocated',
  REFUND: 'Refund',
  REFUND_FAILURE: 'Failed refund',
};

export interface Correction {
  books: Books;
  loaded: LoadedPayments;
  /** Says which correction a transaction belongs to. */
  name: string;
}

export interface Step {
  kind: MovementKind;
  effectiveOn: Day;
  documentId?: string;
  movements: Movement[];
  atBank?: AtBank;
}

/** In the order of their days. */
export function stepsOf(loaded: LoadedPayments, { id }: Payment): (Step & { atBank: AtBank })[] {
  return [...groupBy(loaded.paymentHistories.of(id), (movement) => movement.transactionSequence).values()]
    .map((movements) => {
      const { kind, effectiveOn, documentId } = present(movements[0]);
      return {
        kind,
        effectiveOn,
        documentId: documentId ?? undefined,
        movements,
        atBank: loaded.bankSides.of(movements),
      };
    })
    .sort((left, right) => left.effectiveOn.localeCompare(right.effectiveOn));
}
