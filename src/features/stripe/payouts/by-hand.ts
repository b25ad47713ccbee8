import type { Transaction } from '../../../platform/database/transaction';
import type { Day } from '../../../platform/values/dates';
import { MANUAL_KEY } from '../../ledger/journal';
import { BY_DATE } from '../../ledger/ledger-entry.entity';
import { reversalKey } from '../../ledger/reverse-transaction';
import type { Payout } from './balance-transaction.entity';
import type { ExpectedLine } from './banks';

export interface ManualEntry {
  id: string;
  /** From which it took the money. */
  accountCode: string;
  effectiveOn: Day;
}

const MANUAL_PAYOUTS = `
  SELECT posted.id, account_code AS "accountCode", posted.effective_on AS "effectiveOn"
  FROM ledger_entries AS entry
  JOIN ledger_transactions AS posted ON posted.tenant_id = $1 AND posted.sequence = entry.transaction_sequence
  WHERE entry.tenant_id = $1 AND account_code = ANY ($7) AND currency = $2 AND amount = $3
    AND entry.effective_on BETWEEN $4 AND $5 AND ${BY_DATE} AND starts_with(posted.idempotency_key, '${MANUAL_KEY}')
    AND EXISTS (
      SELECT FROM ledger_entries AS other JOIN accounts ON accounts.tenant_id = $1 AND code = other.account_code
      WHERE other.tenant_id = $1 AND other.transaction_sequence = posted.sequence
        AND type = 'ASSET' AND code <> ALL ($7)
    )
    AND NOT EXISTS (
      SELECT FROM ledger_transactions WHERE tenant_id = $1 AND idempotency_key = '${reversalKey('')}' || posted.id
    )
    AND NOT EXISTS (SELECT FROM stripe_balance_transactions WHERE tenant_id = $1 AND record_key = posted.id AND id <> $6)
  ORDER BY posted.sequence`;

/** The journal entries that move this payout between a bank and one of these accounts, and stand for no other payout. */
export function findPostedByHand(
  transaction: Transaction,
  { id, currency, amount }: Payout,
  { from, through }: ExpectedLine,
  accountCodes: string[],
): Promise<ManualEntry[]> {
  return transaction.query(MANUAL_PAYOUTS, [transaction.tenantId, currency, amount, from, through, id, accountCodes]);
}
