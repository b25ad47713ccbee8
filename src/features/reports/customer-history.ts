// One customer's movements, and what they add up to. In the SQL, $1 to $3 are the tenant, the customer and the currency.
import { isStaff, type Principal } from '../../platform/access/principal';
import { queryWithGenericPlan, unindexedText } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { amountIn } from '../../platform/values/money';
import { amountsDueAsSeen, credits } from '../payments/customer-balances';
import type { Period } from './period';

export const THEIR_MOVEMENTS = 'movements WHERE customer_id = $2 AND tenant_id = $1';

const CHANGING_THE_BALANCE = `${THEIR_MOVEMENTS} AND ${unindexedText('currency')} = $3
  AND (payment_id IS NULL OR due_change <> credit_change)`;

/** To the customer a debt stands when it is written off, as it does on their invoices. */
export function movementsSeenBy(principal: Principal): string {
  return `${CHANGING_THE_BALANCE}${isStaff(principal) ? '' : " AND kind NOT IN ('WRITE_OFF', 'WRITE_OFF_UNDONE')"}`;
}

/** What the customer owed on invoices, less their credit. It is worked out from the nearer end of their history. */
export async function balancesAround(
  transaction: Transaction,
  principal: Principal,
  customerId: string,
  period: Period,
): Promise<{ opening: bigint; closing: bigint }> {
  const { currency, from, through } = period;
  async function changes(days: string): Promise<{ before: bigint; within: bigint; after: bigint }> {
    const sum = (when: string): string =>
      `coalesce(sum(due_change - credit_change) FILTER (WHERE effective_on ${when}), 0)`;
    const [row] = await queryWithGenericPlan<{ before: string; within: string; after: string }>(
      transaction,
      `SELECT ${sum('< $4')} AS before, ${sum('BETWEEN $4 AND $5')} AS within, ${sum('> $5')} AS after
       FROM ${movementsSeenBy(principal)} AND effective_on ${days}`,
      [transaction.tenantId, customerId, currency, from, through],
    );
    const { before, within, after } = present(row);
    return { before: BigInt(before), within: BigInt(within), after: BigInt(after) };
  }

  if (await isNearerToStart(transaction, customerId, period)) {
    const { before, within } = await changes('<= $5');
    return { opening: before, closing: before + within };
  }
  const [due, credit, { within, after }] = await Promise.all([
    amountsDueAsSeen(transaction, [customerId], principal),
    credits(transaction, [customerId]),
    changes('>= $4'),
  ]);
  const closing = amountIn(currency, due.flat()) - amountIn(currency, credit.flat()) - after;
  return { opening: closing - within, closing };
}

async function isNearerToStart(
  transaction: Transaction,
  customerId: string,
  { from, through }: Period,
): Promise<boolean> {
  // `min` and `max` would read every row, if the statistics show few.
  const edge = (way: string): string =>
    `(SELECT effective_on FROM ${THEIR_MOVEMENTS} ORDER BY effective_on ${way} LIMIT 1)`;
  const rows = await queryWithGenericPlan(
    transaction,
    `SELECT WHERE $3::date - ${edge('ASC')} < ${edge('DESC')} - $4::date`,
    [transaction.tenantId, customerId, from, through],
  );
  return rows.length > 0;
}
