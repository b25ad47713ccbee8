import { sum } from '../../platform/values/decimal';
import type { Movement, MovementKind } from '../invoices/movement.entity';
import type { MovementPosting } from '../invoices/post-movements';
import { firstOpenDay } from '../ledger/posting-date';
import { type AtBank, undone } from './at-bank';
import { type Correction, STEP_NAMES, stepsOf } from './history-steps';
import type { Payment } from './payment.entity';
import { isOfRefund, paidOut } from './standing';

/** Any other kind is undone by the same kind, with the opposite sign. */
const UNDONE_AS: Partial<Record<MovementKind, MovementKind>> = {
  PAYMENT: 'REVERSAL',
  ALLOCATION: 'UNALLOCATION',
  UNALLOCATION: 'ALLOCATION',
  REFUND: 'REFUND_MOVED',
};

/** Leaves the payment with no effect on any open day. */
export function undoHistory(correction: Correction, payment: Payment): void {
  const { loaded, name } = correction;
  for (const { kind, effectiveOn, documentId, movements, atBank } of stepsOf(loaded, payment)) {
    postUndoing(correction, payment, movements.map(opposite), {
      description: `${STEP_NAMES[kind] ?? 'Reversal'} undone: ${name}`,
      effectiveOn,
      documentId: kind === 'UNALLOCATION' ? undefined : documentId,
      atBank: undone(atBank),
    });
  }
}

/** Makes a reversed payment read as reversed on every open day. Its refunds stand, and are owed back from their days. */
export function backdateReversal(correction: Correction, payment: Payment): void {
  const { loaded, name } = correction;
  for (const { effectiveOn, movements, atBank } of stepsOf(loaded, payment)) {
    const undoings = movements.flatMap((movement): Undoing[] => {
      if (!isOfRefund(movement)) return [opposite(movement)];
      const refunded = movement.dueChange - movement.creditChange;
      if (refunded === 0n) return [];
      return [
        { ...opposite(movement), kind: 'REVERSAL' },
        { kind: 'REFUND_TO_RECOVER', invoiceId: null, dueChange: 0n, creditChange: 0n, recoveryChange: refunded },
      ];
    });
    if (undoings.length === 0) continue;
    postUndoing(correction, payment, undoings, {
      description: `Reversal backdated: ${name}`,
      effectiveOn,
      atBank: movements.some(isOfRefund) ? undefined : undone(atBank),
    });
  }
}

type Undoing = Pick<Movement, 'kind' | 'invoiceId' | 'dueChange' | 'creditChange' | 'recoveryChange'>;

function opposite({ kind, invoiceId, dueChange, creditChange, recoveryChange }: Movement): Undoing {
  return {
    kind: UNDONE_AS[kind] ?? kind,
    invoiceId,
    dueChange: -dueChange,
    creditChange: -creditChange,
    recoveryChange: -recoveryChange,
  };
}

function postUndoing(
  { books, loaded }: Correction,
  payment: Payment,
  undoings: Undoing[],
  { atBank, ...posting }: Pick<MovementPosting, 'description' | 'effectiveOn' | 'documentId'> & { atBank?: AtBank },
): void {
  const toRecover = sum(undoings, ({ recoveryChange }) => recoveryChange);
  loaded.post(
    books,
    {
      ...posting,
      effectiveOn: firstOpenDay(books, posting.effectiveOn),
      subject: payment,
      changes: undoings.map(({ kind, invoiceId, dueChange, creditChange, recoveryChange }) => ({
        kind,
        paymentId: payment.id,
        invoice: loaded.invoices.get(invoiceId),
        due: dueChange,
        credit: creditChange,
        recovery: recoveryChange,
      })),
      otherSide: toRecover === 0n ? {} : { [loaded.recoveryCode(books)]: toRecover },
    },
    [{ payment, amount: -sum(undoings, paidOut), atBank }],
  );
}
