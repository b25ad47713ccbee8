// What every change to the rates shares. It is stored before the tenant's lock is taken, and judged under it.
import type { Transaction } from '../../platform/database/transaction';
import { chunksOf, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { addDays, type Day } from '../../platform/values/dates';
import type { Decimal } from '../../platform/values/decimal';
import { type InputPath, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { Tenant } from '../../platform/writer/tenant.entity';
import { CURRENCY_EXCHANGE } from '../ledger/chart';
import { loadStandardAccount } from '../ledger/standard-accounts';
import type { RateSource } from './exchange-rate.entity';

const MAX_CHANGES_PER_EVENT = 1_000;

export interface RateChange {
  currency: Currency;
  on: Day;
  /** Null if it is added. */
  old: Decimal | null;
  /** Null if it is removed. */
  new: Decimal | null;
  /** The first day that had a rate before the call, and has another or none after it. */
  altersFrom?: Day;
}

export interface StoredChanges {
  /** The tenant's, when they were worked out. */
  currency: Currency;
  source: RateSource;
  changes: RateChange[];
}

/** Makes this the only transaction that changes the tenant's rates. Always call it before the tenant's lock is taken. */
export async function lockRates(transaction: Transaction): Promise<Tenant> {
  const { tenantId } = transaction;
  await transaction.query("SELECT pg_advisory_xact_lock(hashtextextended('exchange rates ' || $1, 0))", [tenantId]);
  return transaction.getOwn(Tenant);
}

export function altersClosedDay({ altersFrom }: RateChange, { closedThrough }: Tenant): boolean {
  return altersFrom !== undefined && closedThrough !== null && altersFrom <= closedThrough;
}

/** Refuses the changes, or logs them. `pathOf` gives a change's place in the input. */
export async function acceptChanges(
  books: Books,
  stored: StoredChanges,
  pathOf: (change: RateChange) => InputPath,
): Promise<{ changed: number }> {
  const { tenant } = books;
  const { changes } = stored;
  if (tenant.currency !== stored.currency) {
    throw new Refusal('EDIT_CONFLICT', [], `The tenant's currency has just changed to ${tenant.currency}.`);
  }
  const late = changes.find((change) => altersClosedDay(change, tenant));
  if (late) {
    const closedThrough = present(tenant.closedThrough);
    throw new Refusal(
      'PERIOD_CLOSED',
      pathOf(late),
      `This would change the rate of ${late.currency} on ${present(late.altersFrom)}, and the books are closed through ${closedThrough}. Keep to ${addDays(closedThrough, 1)} and later, or reopen the period.`,
    );
  }

  if (changes.length > 0) {
    // The consolidated trial balance shows the exchange gain in this account's row.
    (await loadStandardAccount(books.transaction, CURRENCY_EXCHANGE))(books);
    logChanges(books, stored);
  }
  return { changed: changes.length };
}

/** What a large import adds is only counted. A rate that is replaced or removed is always listed. */
function logChanges(books: Books, { source, changes }: StoredChanges): void {
  const isLargeImport = source === 'ECB' && changes.length > MAX_CHANGES_PER_EVENT;
  const listed = isLargeImport ? changes.filter(({ old }) => old !== null) : changes;
  const emit = (part: RateChange[], unlistedAdditions: number): void => {
    books.emit('exchange_rates.changed', {
      id: books.tenant.id,
      source,
      changes: part.map(({ currency, on, old, new: rate }) => ({ currency, on, old, new: rate })),
      unlistedAdditions,
    });
  };
  if (listed.length < changes.length) emit([], changes.length - listed.length);
  for (const part of chunksOf(listed, MAX_CHANGES_PER_EVENT)) emit(part, 0);
}
