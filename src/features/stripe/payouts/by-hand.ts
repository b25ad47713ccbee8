import type { Transaction } from '../../../platform/database/transaction';
import { pluck } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { BY_DATE } from '../../ledger/ledger-entry.entity';
import { MANUAL_KEY, REVERSAL_KEY } from '../../ledger/ledger-keys';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { STRIPE_CLEARING } from '../accounts';
import type { Payout } from './balance-transaction.entity';
import type { ExpectedLine } from './banks';

export interface ManualEntry {
  id: string;
  sequence: bigint;
  /** From which it took the money. */
  accountCode: string;
  /** All that it moved at Stripe. With fees, that is not the payout's amount. */
  amount: bigint;
  effectiveOn: Day;
}

const IS_NOT_REVERSED = `NOT EXISTS (
  SELECT FROM ledger_transactions WHERE tenant_id = $1 AND idempotency_key = '${REVERSAL_KEY}' || posted.id
)`;

/** The payout's amount is on Stripe's side or on the bank's. The other side may include fees. */
const MANUAL_PAYOUTS = `
  SELECT DISTINCT ON (posted.sequence) posted.id, posted.sequence, account_code AS "accountCode", sides.amount,
    posted.effective_on AS "effectiveOn"
  FROM ledger_entries AS entry
  JOIN ledger_transactions AS posted ON posted.tenant_id = $1 AND posted.sequence = entry.transaction_sequence,
  LATERAL (
    SELECT sum(other.amount) FILTER (WHERE code = ANY ($7) AND other.currency = $2)::bigint AS amount,
      bool_or(code <> ALL ($7) AND (entry.amount = $3 OR other.currency = $2 AND -other.amount = $3)) AS has_payout
    FROM ledger_entries AS other JOIN accounts ON accounts.tenant_id = $1 AND code = other.account_code
    WHERE other.tenant_id = $1 AND other.transaction_sequence = posted.sequence AND type = 'ASSET'
  ) AS sides
  WHERE entry.tenant_id = $1 AND account_code = ANY ($7) AND currency = $2 AND (entry.amount < 0) = ($3::bigint < 0)
    AND entry.effective_on BETWEEN $4 AND $5 AND ${BY_DATE} AND starts_with(posted.idempotency_key, '${MANUAL_KEY}')
    AND has_payout
    AND ${IS_NOT_REVERSED}
    AND NOT EXISTS (
      SELECT FROM stripe_balance_transactions
      WHERE tenant_id = $1 AND record_key = posted.id AND id <> $6 AND arrived_in IS NULL
    )
  ORDER BY posted.sequence, abs(entry.amount) DESC`;

/**
 * The journal entries that move this payout between a bank and one of these accounts, and stand for no other payout.
 * A payout that has arrived by a posting of its own only suspects its entry.
 */
export function findPostedByHand(
  transaction: Transaction,
  { id, currency, amount }: Payout,
  { from, through }: ExpectedLine,
  accountCodes: string[],
): Promise<ManualEntry[]> {
  return transaction.query(MANUAL_PAYOUTS, [transaction.tenantId, currency, amount, from, through, id, accountCodes]);
}

export const MAX_FEE_ENTRIES = 10;

const MANUAL_FEES = `
  SELECT DISTINCT posted.sequence FROM ledger_entries AS entry
  JOIN ledger_transactions AS posted ON posted.tenant_id = $1 AND posted.sequence = entry.transaction_sequence
  WHERE entry.tenant_id = $1 AND account_code = '${STRIPE_CLEARING}' AND currency = $2 AND amount < 0
    AND entry.effective_on >= $3 AND entry.effective_on < $4 AND ${BY_DATE}
    AND starts_with(posted.idempotency_key, '${MANUAL_KEY}') AND ${IS_NOT_REVERSED}
    AND EXISTS (
      SELECT FROM ledger_entries AS other JOIN accounts ON accounts.tenant_id = $1 AND code = other.account_code
      WHERE other.tenant_id = $1 AND other.transaction_sequence = posted.sequence AND type = 'EXPENSE'
    )
  ORDER BY posted.sequence DESC LIMIT ${MAX_FEE_ENTRIES}`;

/** Such an entry may stand for any of Stripe's fees, or for those before the first day. Only a person can tell. */
export async function findFeesPostedByHand(
  transaction: Transaction,
  currency: Currency,
  from: Day,
  before?: Day,
): Promise<LedgerTransaction[]> {
  const values = [transaction.tenantId, currency, from, before ?? 'infinity'];
  const rows = await transaction.query<{ sequence: bigint }>(MANUAL_FEES, values);
  return transaction.findAll(LedgerTransaction, 'sequence', pluck(rows, 'sequence'));
}
