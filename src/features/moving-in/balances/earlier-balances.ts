import type { Transaction } from '../../../platform/database/transaction';
import { indexBy, pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import { OPENING_BALANCES } from '../../invoices/accounts';
import { LedgerEntry } from '../../ledger/ledger-entry.entity';
import { reversalKey } from '../../ledger/ledger-keys';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { ImportedRow } from '../imported-row.entity';
import { keyOf } from '../imported-rows';

/** Every transaction of opening balances is remembered under it. */
export const OPENING_TRANSACTIONS = keyOf('opening balances');

export type EarlierBalance = LedgerEntry & { transactionId: string };

export function placeOf({ accountCode, currency }: { accountCode: string; currency: Currency }): string {
  return `${currency} ${accountCode}`;
}

/** What earlier imports have posted and nobody has reversed, by `placeOf`. */
export async function findEarlierBalances(transaction: Transaction): Promise<Map<string, EarlierBalance>> {
  const ids = pluck(await transaction.findAll(ImportedRow, 'key', [OPENING_TRANSACTIONS]), 'recordId');
  const [posted, reversals] = await Promise.all([
    transaction.findAll(LedgerTransaction, 'id', ids),
    transaction.findEach(LedgerTransaction, 'idempotencyKey', ids.map(reversalKey)),
  ]);
  const standing = indexBy(
    posted.filter(({ id }) => !reversals.has(reversalKey(id))),
    ({ sequence }) => sequence,
  );
  const entries = await transaction.findAll(LedgerEntry, 'transactionSequence', [...standing.keys()]);
  const balances = entries
    .filter(({ accountCode }) => accountCode !== OPENING_BALANCES)
    .map((entry) => Object.assign(entry, { transactionId: present(standing.get(entry.transactionSequence)).id }));
  return indexBy(balances, placeOf);
}
