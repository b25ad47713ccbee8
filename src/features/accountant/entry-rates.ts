import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import type { Decimal } from '../../platform/values/decimal';
import { loadRates } from '../currencies/load-rates';
import type { LedgerEntry } from '../ledger/ledger-entry.entity';
import { rateDaysOf } from '../reports/translation/rate-days-of-entries';

export interface EntryRate {
  rate: Decimal;
  /** The day whose rate it is. */
  on: Day;
}

/** It serves as a loader's key, so the sequence is text. */
type EntryKey = Pick<LedgerEntry, 'currency' | 'effectiveOn'> & { sequence: string };

/** In order. Undefined for an entry to which none applies. */
export async function ratesOfEntries(
  transaction: Transaction,
  keys: readonly EntryKey[],
): Promise<(EntryRate | undefined)[]> {
  const entries = keys.map(({ sequence, effectiveOn }) => ({ transactionSequence: BigInt(sequence), effectiveOn }));
  const days = await rateDaysOf(transaction, entries);
  const wanted = keys.map(({ currency }, index) => ({ currency, on: present(days[index]) }));
  const rates = await loadRates(transaction, wanted);
  return wanted.map(({ currency, on }) => {
    const found = rates.find(currency, on);
    return found && { rate: found.rate, on };
  });
}
