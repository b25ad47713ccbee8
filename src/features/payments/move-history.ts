// A correction makes the books read, on every open day, as if the payment had been entered rightly from the start.
// Each of the old payment's transactions is undone on its own day, and done again for its replacement.
import { groupBy, present } from '../../platform/values/collections';
import { type Day, latest } from '../../platform/values/dates';
import { min, sum } from '../../platform/values/decimal';
import { describeMoney } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Movement, MovementKind } from '../invoices/movement.entity';
import type { Change, MovementPosting } from '../invoices/post-movements';
import { firstOpenDay } from '../ledger/posting-date';
import { type AtBank, undone } from './at-bank';
import type { LoadedPayments } from './loaded-payments';
import { type Invoices, takeBack } from './money-out';
import type { Payment } from './payment.entity';
import { isOfRefund, paidOut } from './standing';

/** Any other kind is undone by the same kind, with the opposite sign. */
const UNDONE_AS: Partial<Record<MovementKind, MovementKind>> = {
  PAYMENT: 'REVERSAL',
  ALLOCATION: 'UNALLOCATION',
  UNALLOCATION: 'ALLOCATION',
  REFUND: 'REFUND_MOVED',
};

const STEPS: Partial<Record<MovementKind, string>> = {
  PAYMENT: 'Payment',
  ALLOCATION: 'Credit applied',
  UNALLOCATION: 'Payment unallocated',
  REFUND: 'Refund',
  REFUND_FAILURE: 'Failed refund',
};

export const IF_IT_FAILED = 'If the refund failed, reverse the payment and record it again instead.';

export interface Correction {
  books: Books;
  loaded: LoadedPayments;
  /** Says which correction a transaction belongs to. */
  name: string;
}

/** Leaves the payment with no effect on any open day. */
export function undoHistory(correction: Correction, payment: Payment): void {
  const { loaded, name } = correction;
  for (const { kind, effectiveOn, documentId, movements, atBank } of transactionsOf(loaded, payment)) {
    postUndoing(correction, payment, movements.map(opposite), {
      description: `${STEPS[kind] ?? 'Reversal'} undone: ${name}`,
      effectiveOn,
      documentId: kind === 'UNALLOCATION' ? undefined : documentId,
      atBank: undone(atBank),
    });
  }
}

/** Makes a reversed payment read as reversed on every open day. Its refunds stand, and are owed back from their days. */
export function backdateReversal(correction: Correction, payment: Payment): void {
  const { loaded, name } = correction;
  for (const { effectiveOn, movements, atBank } of transactionsOf(loaded, payment)) {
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

/**
 * The payment's arrival, allocations and refunds, but not its reversal. If the money now comes before an invoice was
 * due, that invoice's share waits as credit. Call it before `undoHistory`, which raises the amounts due.
 */
export function stepsToRedo(
  loaded: LoadedPayments,
  payment: Payment,
  invoices: Invoices,
  { receivedOn, atBank }: { receivedOn: Day; atBank: AtBank },
): Step[] {
  const [arrival, ...later] = transactionsOf(loaded, payment).filter(({ kind }) => STEPS[kind]);
  const { effectiveOn, movements } = present(arrival);
  const byDay = groupBy(movements, ({ invoiceId }) => {
    const dueFrom = invoices.get(invoiceId)?.lastRaisedOn ?? receivedOn;
    return latest(receivedOn, dueFrom < effectiveOn ? dueFrom : effectiveOn);
  });
  const waiting = [...byDay]
    .filter(([day]) => day > receivedOn)
    .sort(([left], [right]) => left.localeCompare(right))
    .map(([day, parts]): Step => ({ kind: 'ALLOCATION', effectiveOn: day, movements: parts }));
  return [
    { kind: 'PAYMENT', effectiveOn: receivedOn, movements: byDay.get(receivedOn) ?? [], atBank },
    ...waiting,
    ...later,
  ];
}

/** The replacement's money must cover the refunds after every step. */
export function refuseBelowRefunds(steps: Step[], { amount, currency }: Pick<Payment, 'amount' | 'currency'>): void {
  let balance = 0n;
  for (const step of steps) {
    if ((balance += cashIn(step, amount)) >= 0n) continue;
    const message = `${describeMoney(amount - balance, currency)} of that payment was refunded, so it cannot be less than that. ${IF_IT_FAILED}`;
    throw new Refusal('INVALID_INPUT', ['amount', 'amount'], message);
  }
}

/**
 * Takes the steps for the replacement. After each, the invoices have of it what they had of the old one, as far as its
 * amount goes. Those not in `invoices` get nothing.
 */
export function redoHistory(
  { books, loaded, name }: Correction,
  steps: Step[],
  invoices: Invoices,
  to: Pick<Payment, 'id' | 'customerId' | 'currency' | 'amount' | 'accountCode' | 'receivedOn'>,
): void {
  const [had, has] = [new Map<string, bigint>(), new Map<string, bigint>()];
  let [balance, applied] = [0n, 0n];

  for (const step of steps) {
    const { kind, effectiveOn, documentId, movements, atBank } = step;
    const named = new Set<string>();
    for (const { invoiceId, dueChange } of movements) {
      if (!invoiceId || !invoices.has(invoiceId)) continue;
      had.set(invoiceId, (had.get(invoiceId) ?? 0n) - dueChange);
      named.add(invoiceId);
    }
    const cash = cashIn(step, to.amount);
    balance += cash;

    // The other invoices keep what they have, unless the balance falls short of that.
    const ofOthers = applied - sum([...named], (invoiceId) => has.get(invoiceId) ?? 0n);
    const dues =
      balance >= applied
        ? dueChanges(only(named, had), only(named, has), balance - ofOthers, movements)
        : dueChanges(had, has, balance, movements);
    const changes = [...dues].map(([invoiceId, due]): Change => {
      has.set(invoiceId, (has.get(invoiceId) ?? 0n) - due);
      applied -= due;
      return { kind, paymentId: to.id, invoice: invoices.get(invoiceId), due, credit: cash === 0n ? due : 0n };
    });
    const credit = cash + sum(changes, ({ due = 0n }) => due);
    if (cash !== 0n && credit !== 0n) changes.push({ kind, paymentId: to.id, credit });
    if (changes.length === 0) continue;

    loaded.post(
      books,
      {
        key: kind === 'PAYMENT' ? `PAYMENT_RECEIPT_${to.id}` : undefined,
        description: `${present(STEPS[kind])} entered again: ${name}`,
        effectiveOn: latest(effectiveOn, to.receivedOn),
        subject: to,
        documentId,
        changes,
      },
      [{ payment: to, amount: cash, atBank }],
    );
  }
}

function cashIn({ kind, movements }: Step, amount: bigint): bigint {
  return kind === 'PAYMENT' ? amount : kind === 'ALLOCATION' ? 0n : -sum(movements, paidOut);
}

type ByInvoice = Map<string, bigint>;

function only(invoiceIds: Set<string>, amounts: ByInvoice): ByInvoice {
  return new Map([...invoiceIds].flatMap((id) => (amounts.has(id) ? [[id, present(amounts.get(id))]] : [])));
}

/** Invoices keep what they have, up to what they had and what the balance allows. Those paid in this step get more. */
function dueChanges(had: ByInvoice, has: ByInvoice, balance: bigint, step: Movement[]): ByInvoice {
  const paidNow = new Set(step.filter(({ dueChange }) => dueChange < 0n).map(({ invoiceId }) => invoiceId));
  const kept = [...has].map(([invoiceId, amount]) => ({ invoiceId, amount: min(amount, present(had.get(invoiceId))) }));
  const more = [...had]
    .filter(([invoiceId]) => paidNow.has(invoiceId))
    .map(([invoiceId, amount]) => ({ invoiceId, amount: amount - (has.get(invoiceId) ?? 0n) }));

  const changes = new Map(has);
  for (const { invoiceId, amount } of takeBack([...kept, ...more], balance)) {
    changes.set(invoiceId, (changes.get(invoiceId) ?? 0n) - amount);
  }
  return new Map([...changes].filter(([, due]) => due !== 0n));
}

export interface Step {
  kind: MovementKind;
  effectiveOn: Day;
  documentId?: string;
  movements: Movement[];
  atBank?: AtBank;
}

/** In the order of their days. */
function transactionsOf(loaded: LoadedPayments, { id }: Payment): (Step & { atBank: AtBank })[] {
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
