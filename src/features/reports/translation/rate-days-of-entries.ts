import { plannedApart, queryWithGenericPlan } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { pluck } from '../../../platform/values/collections';
import type { Day } from '../../../platform/values/dates';
import type { LedgerEntry } from '../../ledger/ledger-entry.entity';
import { undoings } from './undone-sales';

const OTHER_DAYS = `
  SELECT wanted AS sequence, day FROM unnest($2::bigint[]) AS wanted, LATERAL ${plannedApart(`
    SELECT sold_on AS day FROM ${undoings('sequence = wanted')} AS undoing
    UNION ALL
    SELECT closes_on FROM closing_entries WHERE tenant_id = $1 AND transaction_sequence = wanted`)} AS found`;

/** The day whose rate each entry takes: its own, or that of the invoice or closing entry that it undoes. */
export async function rateDaysOf(
  transaction: Transaction,
  entries: readonly Pick<LedgerEntry, 'transactionSequence' | 'effectiveOn'>[],
): Promise<Day[]> {
  const values = [transaction.tenantId, [...new Set(pluck(entries, 'transactionSequence'))]];
  const rows = await queryWithGenericPlan<{ sequence: bigint; day: Day | null }>(transaction, OTHER_DAYS, values);
  const days = new Map(rows.map(({ sequence, day }) => [sequence, day]));
  return entries.map(({ transactionSequence, effectiveOn }) => days.get(transactionSequence) ?? effectiveOn);
}
