import { queryWithGenericPlan, unindexedText } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { Currency } from '../../platform/values/currency';
import { sum } from '../../platform/values/decimal';
import type { DayScope } from './scope';
import { loadTranslation } from './translation/load-translation';

/** All customers' unapplied money. It is summed from their movements, so that it can be held against the account. */
export async function customerCredit(transaction: Transaction, scope: DayScope): Promise<bigint> {
  const rows = await queryWithGenericPlan<{ currency: Currency; credit: string }>(
    transaction,
    `SELECT ${unindexedText('currency')} AS currency, coalesce(sum(credit_change) FILTER (WHERE effective_on <= $2), 0) AS credit
     FROM movements WHERE tenant_id = $1 AND credit_change <> 0 GROUP BY 1`,
    [transaction.tenantId, scope.asOf ?? 'infinity'],
  );
  const counted = rows
    .filter(({ currency }) => scope.isConsolidated || currency === scope.currency)
    .map((row) => ({ ...row, on: scope.day }));
  const translate = await loadTranslation(transaction, scope.currency, counted);
  return sum(counted, ({ credit, currency, on }) => translate(BigInt(credit), currency, on));
}
