import { groupBy, present } from '../../platform/values/collections';
import { type Day, latest } from '../../platform/values/dates';
import { min, sum } from '../../platform/values/decimal';
import { describeMoney } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import type { Movement } from '../invoices/movement.entity';
import type { Change } from '../invoices/post-movements';
import type { AtBank } from './at-bank';
import { type Correction, type Step, STEP_NAMES, stepsOf } from './history-steps';
import { RECEIPT_KEY } from './ledger-keys';
import type { LoadedPayments } from './loaded-payments';
import { type Invoices, takeUpTo } from './money-out';
import type { Payment } from './payment.entity';
import { paidOut } from './standing';

export const IF_IT_FAILED = 'If the refund failed, reverse the payment and record it again instead.';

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
  const [arrival, ...later] = stepsOf(loaded, payment).filter(({ kind }) => STEP_NAMES[kind]);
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
        key: kind === 'PAYMENT' ? RECEIPT_KEY + to.id : undefined,
        description: `${present(STEP_NAMES[kind])} entered again: ${name}`,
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
  for (const { invoiceId, amount } of takeUpTo([...kept, ...more], balance)) {
    changes.set(invoiceId, (changes.get(invoiceId) ?? 0n) - amount);
  }
  return new Map([...changes].filter(([, due]) => due !== 0n));
}
