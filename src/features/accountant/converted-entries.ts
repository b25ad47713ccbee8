import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { abs, type Decimal } from '../../platform/values/decimal';
import { Tenant } from '../../platform/writer/tenant.entity';
import { convert } from '../currencies/convert';
import { loadRates } from '../currencies/load-rates';
import type { LedgerEntry } from '../ledger/ledger-entry.entity';
import { rateDaysOf } from '../reports/translation/rate-days-of-entries';

export interface Converted {
  currency: Currency;
  amount: bigint;
  rate: Decimal;
  on: Day;
}

/** In order. Null for one that has no rate. */
export async function convertEntries(
  transaction: Transaction,
  entries: readonly LedgerEntry[],
): Promise<(Converted | null)[]> {
  const [tenant, days] = await Promise.all([
    transaction.find(Tenant, transaction.tenantId),
    rateDaysOf(transaction, entries),
  ]);
  const into = present(tenant).currency;
  const wanted = entries.map(({ currency, amount }, index) => ({ currency, amount, on: present(days[index]) }));
  const rates = await loadRates(transaction, wanted);
  return wanted.map(({ currency, amount, on }) => {
    const rate = rates.find(currency, on)?.rate;
    return rate ? { currency: into, amount: convert(abs(amount), currency, into, rate), rate, on } : null;
  });
}
