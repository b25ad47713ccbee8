import { isAmong, plannedApart, unindexedText } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { groupBy, pluck, present } from '../../platform/values/collections';
import { type Day, latest } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { byId } from '../../platform/values/ids';
import type { Books } from '../../platform/writer/books';
import type { Movement } from '../invoices/movement.entity';
import { type AllocationKey, keyColumns } from './allocations';
import type { LoadedPayments } from './loaded-payments';
import { applyCredit, shareOut } from './money-in';
import { type InvoiceAmount, takeUpTo } from './money-out';
import type { Payment } from './payment.entity';

/**
 * Credit that belongs with an invoice: a credit note freed it from there, or a refund of it came back. Which of the
 * invoice's payments holds it is chance, so it takes the place of money that another of them gives back.
 */
export interface FreedCredit {
  payment: Payment;
  parts: InvoiceAmount[];
}

const MAY_HOLD_SOME = 'has_freed_credit AND amount_unapplied > 0';

const INVOICES = `
  SELECT DISTINCT invoice_id AS "invoiceId" FROM movements
  WHERE tenant_id = $1 AND ${unindexedText('document_id')} IS NOT NULL AND ${isAmong(
    'payment_id',
    `SELECT payment_id FROM payment_standings
     WHERE tenant_id = $1 AND customer_id = $2 AND ${MAY_HOLD_SOME} AND payment_id <> $3`,
  )}`;

/** For allocations that may be taken back: loads their invoices, and other payments that may hold credit for those. */
export async function loadForReopening(loaded: LoadedPayments, keys: AllocationKey[]): Promise<void> {
  if (keys.length === 0) return;
  const [holders] = await Promise.all([
    loaded.transaction.paired<{ id: string }>({ columns: keyColumns(keys), sql: holdersSql }),
    loaded.loadInvoices(pluck(keys, 'invoiceId')),
  ]);
  await loaded.loadWithHistories(pluck(holders, 'id'));
}

function holdersSql(given: string, tenant: string): string {
  const holders = plannedApart(`
    SELECT tenant_id AS "tenantId", payment_id AS id FROM movements AS freeing
    WHERE freeing.tenant_id = ${tenant} AND freeing.invoice_id = given.invoice_id
      AND ${unindexedText('document_id')} IS NOT NULL AND freeing.payment_id <> given.payment_id AND (
        SELECT ${MAY_HOLD_SOME} FROM payment_standings WHERE tenant_id = ${tenant} AND payment_id = freeing.payment_id
      )`);
  return `SELECT DISTINCT holder.* FROM ${given}, LATERAL ${holders} AS holder`;
}

/** The invoices for which the customer's other payments may hold credit. */
export async function findFreedInvoiceIds(transaction: Transaction, { id, customerId }: Payment): Promise<string[]> {
  const rows = await transaction.prepared<Pick<Movement, 'invoiceId'>>(INVOICES, [
    transaction.tenantId,
    customerId,
    id,
  ]);
  return rows.flatMap(({ invoiceId }) => invoiceId ?? []);
}

/** What the customer's other payments hold, oldest first. */
export function freedCreditBeside(loaded: LoadedPayments, { id, customerId }: Payment): FreedCredit[] {
  const holders = [...loaded.payments.values()].filter((other) => {
    const { hasFreedCredit, amountUnapplied } = loaded.standingOf(other);
    const isOther = other.customerId === customerId && other.id !== id;
    return isOther && hasFreedCredit && amountUnapplied > 0n && loaded.paymentHistories.has(other.id);
  });
  return holders.sort(byId).map((payment) => ({ payment, parts: freedParts(loaded.paymentHistories.of(payment.id)) }));
}

/** Applies it to the invoices that were just reopened by these amounts. */
export function applyFreedCredit(
  books: Books,
  loaded: LoadedPayments,
  freed: FreedCredit[],
  reopened: InvoiceAmount[],
  day: Day,
): void {
  const gaps = new Map<string, bigint>();
  for (const { invoiceId, amount } of reopened) gaps.set(invoiceId, (gaps.get(invoiceId) ?? 0n) + amount);

  for (const { payment, parts } of freed) {
    const shares = [...groupBy(parts, (part) => part.invoiceId)].flatMap(([invoiceId, held]) => {
      const gap = gaps.get(invoiceId);
      if (!gap) return [];
      const invoice = present(loaded.invoices.get(invoiceId));
      const used = shareOut(gap, [{ invoice, amount: sum(held, (part) => part.amount) }]);
      gaps.set(invoiceId, gap - sum(used, (share) => share.amount));
      return used;
    });
    if (shares.length === 0) continue;
    applyCredit(books, loaded, payment, shares, latest(day, loaded.standingOf(payment).lastUnappliedOn));
    loaded.announce(books, 'payment.allocated', payment);
  }
}

/** Follows a payment's credit through its history. A refund pays out freed credit first, and any other use last. */
function freedParts(history: readonly Movement[]): InvoiceAmount[] {
  const takenByRefunds = new Map<string | null, InvoiceAmount[]>();
  let parts: InvoiceAmount[] = [];
  let unapplied = 0n;

  for (const { kind, documentId, invoiceId, dueChange, creditChange } of history) {
    unapplied += creditChange;
    const taken = takenByRefunds.get(documentId) ?? [];
    if (kind === 'UNALLOCATION' && documentId) {
      parts.push({ invoiceId: present(invoiceId), amount: creditChange });
    } else if (kind === 'REFUND') {
      const from = invoiceId ? [{ invoiceId, amount: dueChange }] : takeUpTo(parts, -creditChange);
      takenByRefunds.set(documentId, [...taken, ...from]);
      parts = without(parts, -creditChange);
    } else if (kind === 'REFUND_FAILURE') {
      parts.push(...takeUpTo(taken, creditChange));
    } else if (kind === 'ALLOCATION') {
      const ofInvoice = parts.filter((part) => part.invoiceId === invoiceId);
      parts = [...parts.filter((part) => part.invoiceId !== invoiceId), ...without(ofInvoice, -creditChange)];
    }
    parts = takeUpTo(parts, unapplied);
  }
  return parts;
}

/** What `takeUpTo` leaves. */
function without(parts: InvoiceAmount[], amount: bigint): InvoiceAmount[] {
  const left = sum(parts, (part) => part.amount) - amount;
  return left > 0n ? takeUpTo(parts.toReversed(), left).reverse() : [];
}
