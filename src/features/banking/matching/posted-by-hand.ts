import { forEachWanted, plannedApart, queryWithGenericPlan } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { groupBy, pluck } from '../../../platform/values/collections';
import { type Day, daysApart } from '../../../platform/values/dates';
import { BY_DATE } from '../../ledger/ledger-entry.entity';
import { MANUAL_KEY, REVERSAL_KEY } from '../../ledger/ledger-keys';
import type { BankAccount } from '../bank-account.entity';
import { isMatched } from './matched-posting.entity';
import { FEW_DAYS } from './matches';
import { daysAround } from './open-postings';

/** What an import books comes after a day's other entries, and must not be read again for each batch of its lines. */
const MAX_ENTRIES_OF_DAY = 500;

const OF_DAY = plannedApart(`
  SELECT tenant_id, transaction_sequence, line, amount, effective_on FROM ledger_entries
  WHERE tenant_id = $1 AND account_code = $2 AND currency = $3 AND effective_on = wanted AND ${BY_DATE}
  LIMIT ${MAX_ENTRIES_OF_DAY}`);

const UNMATCHED = forEachWanted(
  '$4::date[]',
  `SELECT * FROM ${OF_DAY} AS entry WHERE amount = ANY ($5::bigint[]) AND NOT ${isMatched('entry')}`,
);

const BY_HAND = `
  SELECT amount, effective_on AS day FROM ${UNMATCHED} AS entry, LATERAL ${plannedApart(`
    SELECT id FROM ledger_transactions
    WHERE tenant_id = $1 AND sequence = entry.transaction_sequence AND starts_with(idempotency_key, '${MANUAL_KEY}')`)} AS posted
  WHERE (SELECT id FROM ledger_transactions WHERE tenant_id = $1 AND idempotency_key = '${REVERSAL_KEY}' || posted.id) IS NULL`;

/** Whether a journal entry that waits for a line brought this amount, a few days apart. It may be the same money. */
export type IsPostedByHand = (amount: bigint, day: Day) => boolean;

export async function loadPostedByHand(
  transaction: Transaction,
  { accountCode, currency }: BankAccount,
  days: Day[],
  amounts: bigint[],
): Promise<IsPostedByHand> {
  const values = [transaction.tenantId, accountCode, currency, [...daysAround(days, FEW_DAYS)], [...new Set(amounts)]];
  const rows = await queryWithGenericPlan<{ amount: bigint; day: Day }>(transaction, BY_HAND, values);
  const byAmount = groupBy(rows, ({ amount }) => amount);
  return (amount, day) => pluck(byAmount.get(amount) ?? [], 'day').some((on) => daysApart(on, day) <= FEW_DAYS);
}
