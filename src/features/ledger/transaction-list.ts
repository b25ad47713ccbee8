// The orders and filters of the journal.
import { inOrder, type Listing, type Narrow, type Order } from '../../platform/database/paging';
import { queryUpToLimit, withTenantHidden } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { dayIndex, sortedByDay } from '../../platform/lists/indexes';
import { allOf } from '../../platform/lists/keyset';
import type { Selection } from '../../platform/lists/selection';
import { present } from '../../platform/values/collections';
import { Account } from './account.entity';
import { type TransactionArgs, TransactionFilter } from './api/transaction-list.inputs';
import { accountColumnOf } from './chart';
import { JOURNAL } from './journal-listing';
import { LedgerTransaction } from './ledger-transaction.entity';
import { byAccount, byCurrency, byExternalId, byValue, DAY, type Finder, type Scope } from './transaction-finders';

export type TransactionSortKey = 'SEQUENCE' | 'EFFECTIVE_ON';

/** How far each filter's matches are counted. The first is enough if one of them is rare. */
const COUNTED_UP_TO = [200, 20_000];

export function transactionListing(order?: Order<TransactionSortKey> | null): Listing<LedgerTransaction> {
  return inOrder(JOURNAL, order, { SEQUENCE: undefined, EFFECTIVE_ON: sortedByDay(DAY) });
}

/** The filter with the fewest matches finds the transactions, and the others are checked on each. */
export async function selectTransactions(
  transaction: Transaction,
  { filter, effectiveFrom, effectiveThrough, currency }: Readonly<TransactionArgs>,
): Promise<Selection<LedgerTransaction>> {
  const { externalId, accountCode, metadata } = filter ?? new TransactionFilter();
  const from = [filter?.from, effectiveFrom].filter(Boolean).sort().at(-1);
  const through = [filter?.through, effectiveThrough].filter(Boolean).sort().at(0);
  const values: Record<string, unknown> = {};
  function parameter(value: unknown): string {
    const name = `wanted${Object.keys(values).length}`;
    values[name] = value;
    return `:${name}`;
  }
  const inPeriod = allOf(from && `${DAY} >= ${parameter(from)}`, through && `${DAY} <= ${parameter(through)}`);
  const scope: Scope = {
    parameter,
    inPeriod,
    hasPeriod: Boolean(from ?? through),
    byDay: dayIndex(DAY, from, through),
  };
  const where =
    (...conditions: string[]): Narrow<LedgerTransaction> =>
    (query) =>
      query.andWhere(allOf(inPeriod, ...conditions), values);

  const finders = Object.entries(metadata ?? {}).map(([name, value]) => byValue(scope, name, value));
  if (typeof accountCode === 'string') {
    const [account] = await transaction.findAll(Account, 'code', [accountCode]);
    finders.push(byAccount(scope, account ? accountColumnOf(account) : 'account_code', accountCode));
  }
  if (currency) finders.push(byCurrency(scope, currency, finders.length === 0));

  const leader =
    typeof externalId === 'string' ? byExternalId(scope, externalId) : await rarest(transaction, finders, values);
  if (!leader) return { narrow: where(), indexes: [scope.byDay] };
  const checked = finders.filter((finder) => finder !== leader || finder.findsOthersToo);
  const { indexes, countedIn } = leader;
  return { narrow: where(...checked.map(({ condition }) => condition)), indexes, countedIn };
}

/** The first, if all have many matches. Statistics could not tell, for one value of one tenant. */
async function rarest(
  transaction: Transaction,
  finders: Finder[],
  values: Record<string, unknown>,
): Promise<Finder | undefined> {
  for (const limit of finders.length > 1 ? COUNTED_UP_TO : []) {
    const each = finders.map(({ matches }) => `(SELECT count(*)::integer FROM (${matches} LIMIT ${limit}) AS match)`);
    const [sql, given] = transaction
      .select(LedgerTransaction, `(SELECT CAST(:tenantId AS text) AS tenant_id, ARRAY[${each.join(', ')}] AS counts)`)
      .select('item.counts AS counts')
      .setParameters(values)
      .getQueryAndParameters();
    const [row] = await queryUpToLimit<{ counts: number[] }>(transaction, withTenantHidden(transaction, sql), given);
    const { counts } = present(row);
    const fewest = Math.min(...counts);
    if (fewest < limit) return finders[counts.indexOf(fewest)];
  }
  return finders[0];
}
