import { queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import type { Currency } from '../../platform/values/currency';
import { UNSUMMED_ENTRIES } from './period-totals';

/** A query for the `code` of each currency in which tenant $1 has an entry. */
export const POSTED_IN = `
  SELECT unnest(currencies) AS code FROM period_total_cursors WHERE tenant_id = $1
  UNION
  SELECT currency FROM ${UNSUMMED_ENTRIES}
  ORDER BY code`;

/** The tenant's own currency, then every other that has an entry. */
export async function currenciesInUse(transaction: Transaction, own: Currency): Promise<Currency[]> {
  const rows = await queryWithGenericPlan<{ code: Currency }>(transaction, POSTED_IN, [transaction.tenantId]);
  return [own, ...rows.map(({ code }) => code).filter((code) => code !== own)];
}
