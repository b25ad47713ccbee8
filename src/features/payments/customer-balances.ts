import { viewOf } from '../../platform/access/policy';
import type { Principal } from '../../platform/access/principal';
import { withTenantHidden } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { groupBy } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { CurrencyAmount } from '../../platform/values/money';
import { Invoice } from '../invoices/invoice.entity';

/** What each customer owes on open invoices, in every currency in which that is anything. */
function amountsDue(transaction: Transaction, customerIds: readonly string[]): Promise<CurrencyAmount[][]> {
  return sumByCustomer(transaction, customerIds, 'invoice_summaries', 'amount_due', 'amount_due > 0');
}

export function amountsDueAsSeen(
  transaction: Transaction,
  customerIds: readonly string[],
  principal: Principal,
): Promise<CurrencyAmount[][]> {
  const due = viewOf(principal, Invoice)?.columns.amount_due;
  if (!due) return amountsDue(transaction, customerIds);
  // The summaries' index by customer lacks those that are written off.
  return sumByCustomer(transaction, customerIds, transaction.table(Invoice).source('$1'), due, `${due} > 0`);
}

/** What each customer has paid that is not applied to any invoice. */
export function credits(transaction: Transaction, customerIds: readonly string[]): Promise<CurrencyAmount[][]> {
  return sumByCustomer(transaction, customerIds, 'payment_standings', 'amount_unapplied', 'amount_unapplied > 0');
}

// A condition that is also a partial index's keeps paid history out of the way.
async function sumByCustomer(
  transaction: Transaction,
  customerIds: readonly string[],
  table: string,
  column: string,
  condition: string,
): Promise<CurrencyAmount[][]> {
  const sql = `
    SELECT customer_id AS "customerId", currency, sum(${column}) AS amount FROM ${table} AS item
    WHERE tenant_id = $1 AND customer_id = ANY ($2) AND ${condition}
    GROUP BY customer_id, currency HAVING sum(${column}) <> 0 ORDER BY currency`;
  const rows = await transaction.query<{ customerId: string; currency: Currency; amount: string }>(
    withTenantHidden(transaction, sql),
    [transaction.tenantId, customerIds],
  );
  const byCustomer = groupBy(rows, (row) => row.customerId);
  return customerIds.map((id) =>
    (byCustomer.get(id) ?? []).map(({ currency, amount }) => ({ currency, amount: BigInt(amount) })),
  );
}
