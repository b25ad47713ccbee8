import type { GivenColumn } from '../../platform/database/paired';
import { plannedApart, unindexedText, withTenantHidden } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { groupBy, indexBy, pluck, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { lastDayOf } from '../invoices/movement-dates';
import { Movement } from '../invoices/movement.entity';

/** A payment, and an invoice that it may have paid. */
export interface AllocationKey {
  paymentId: string;
  invoiceId: string;
}

/** What one invoice has of one payment now. */
export interface Allocation extends AllocationKey {
  amount: bigint;
  /** It cannot be undone on an earlier day. */
  lastAppliedOn: Day;
}

/** The allocations in force among a payment's or an invoice's movements, the one made last first. */
export function allocationsIn(history: readonly Movement[]): Allocation[] {
  const applications = history.filter(({ invoiceId, paymentId }) => invoiceId && paymentId);
  return [...groupBy(applications, (movement) => [movement.invoiceId, movement.paymentId].join()).values()]
    .map((movements) => {
      const applied = movements.filter(({ dueChange }) => dueChange < 0n);
      const lastAppliedOn = present(lastDayOf(applied));
      const last = present(applied.findLast(({ effectiveOn }) => effectiveOn === lastAppliedOn));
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

/** Each pair among these, once. */
export function allocationKeysIn(
  items: readonly { paymentId: string | null; invoiceId?: string | null }[],
): AllocationKey[] {
  const keys = items.flatMap(({ paymentId, invoiceId }) => (paymentId && invoiceId ? [{ paymentId, invoiceId }] : []));
  return [...indexBy(keys, textOf).values()];
}

export function keyColumns(keys: AllocationKey[]): GivenColumn[] {
  return [
    { name: 'payment_id', type: 'text', values: pluck(keys, 'paymentId') },
    { name: 'invoice_id', type: 'text', values: pluck(keys, 'invoiceId') },
  ];
}

/** All that passed between each payment and its invoice, oldest first. */
export async function findMovementsOf(transaction: Transaction, keys: AllocationKey[]): Promise<Movement[]> {
  if (keys.length === 0) return [];
  const table = transaction.table(Movement);
  const rows = await transaction.paired<object>({
    columns: keyColumns(keys),
    // By invoice, because a payment is the likelier of the two to have thousands of movements.
    sql: (given, tenant) =>
      `SELECT found.* FROM ${given}, LATERAL ${plannedApart(`
      SELECT ${table.selection} FROM movements AS item WHERE item.tenant_id = ${tenant}
        AND item.invoice_id = given.invoice_id AND ${unindexedText('item.payment_id')} = given.payment_id
    `)} AS found ORDER BY id`,
  });
  return rows.map((row) => table.hydrate(row));
}

/** For allocations that are in force. */
export async function findAllocations(transaction: Transaction, keys: readonly AllocationKey[]): Promise<Allocation[]> {
  const byKey = indexBy(allocationsIn(await findMovementsOf(transaction, [...keys])), textOf);
  return keys.map((key) => present(byKey.get(textOf(key))));
}

const AMOUNTS_APPLIED = `
  SELECT payment_id AS "paymentId", invoice_id AS "invoiceId", -sum(due_change)::bigint AS amount FROM movements
  WHERE tenant_id = $1 AND invoice_id = ANY ($2) AND ${unindexedText('payment_id')} = ANY ($3)
  GROUP BY payment_id, invoice_id`;

/** What each invoice has of its payment now. It reads an invoice's movements once, for all its payments. */
export async function findAmountsApplied(transaction: Transaction, keys: readonly AllocationKey[]): Promise<bigint[]> {
  const ids = [pluck(keys, 'invoiceId'), pluck(keys, 'paymentId')];
  const rows = await transaction.query<AllocationKey & { amount: bigint }>(
    withTenantHidden(transaction, AMOUNTS_APPLIED),
    [transaction.tenantId, ...ids],
  );
  const byKey = indexBy(rows, textOf);
  return keys.map((key) => present(byKey.get(textOf(key))).amount);
}

function textOf({ paymentId, invoiceId }: AllocationKey): string {
  return JSON.stringify([paymentId, invoiceId]);
}
