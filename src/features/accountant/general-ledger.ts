import { forEachWanted, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { addDays } from '../../platform/values/dates';
import { hasRates } from '../currencies/load-rates';
import type { Account } from '../ledger/account.entity';
import { netDebitsOnDays } from '../ledger/balances';
import { inChartOrder } from '../ledger/chart-order';
import { currenciesInUse } from '../ledger/currencies-in-use';
import { ACCOUNT_COLUMNS, BY_DATE } from '../ledger/ledger-entry.entity';
import { topLevelAccounts } from '../ledger/top-level';
import { translatedBalances } from '../reports/account-changes';
import type { Period } from '../reports/period';
import { rateKindOf } from '../reports/translation/translate-entries';
import type { Days } from './period';

/** Debits less credits, before the period's first day and at the end of its last. */
export interface Balances {
  currency: Currency;
  opening: bigint;
  closing: bigint;
}

/** One account in one currency. */
export interface LedgerSection extends Balances {
  account: Account;
  /** Its part of the consolidated balances. Null for `currency-exchange`, and where a tenant has no rates. */
  converted: Balances | null;
}

/** A query for `columns` of tenant $1's entries under each account of $2, in currency $3, from day $4 through day $5. */
export function fromEntriesOfEach(columns: string, ending = ''): string {
  const queries = ACCOUNT_COLUMNS.map(
    (column) => `(
      SELECT ${columns} FROM ledger_entries
      WHERE ${column} = wanted AND currency = $3 AND tenant_id = $1 AND effective_on BETWEEN $4 AND $5 AND ${BY_DATE} ${ending}
    )`,
  );
  return forEachWanted('$2::text[]', queries.join(' UNION ALL '));
}

const POSTED_TO = fromEntriesOfEach('wanted AS code', 'ORDER BY effective_on LIMIT 1');

/** What has a balance or an entry in these days: by the firm's own numbers, then by code, and the tenant's currency first. */
export async function generalLedger(
  transaction: Transaction,
  tenantCurrency: Currency,
  days: Days,
): Promise<LedgerSection[]> {
  const [accounts, currencies, isConverted] = await Promise.all([
    topLevelAccounts(transaction),
    currenciesInUse(transaction, tenantCurrency),
    hasRates(transaction),
  ]);
  const byCurrency = await Promise.all(
    currencies.map((currency) => {
      const into = isConverted || currency === tenantCurrency ? tenantCurrency : null;
      return sectionsOf(transaction, accounts, { currency, ...days }, into);
    }),
  );
  return inChartOrder(byCurrency.flat());
}

async function sectionsOf(
  transaction: Transaction,
  accounts: Account[],
  { currency, from, through }: Period,
  into: Currency | null,
): Promise<LedgerSection[]> {
  const codes = pluck(accounts, 'code');
  const ends = [addDays(from, -1), through];
  const values = [transaction.tenantId, codes, currency, from, through];
  const [[openings = [], closings = []], [openingIn, closingIn], used] = await Promise.all([
    netDebitsOnDays(transaction, codes, currency, ends),
    into && into !== currency ? translatedBalances(transaction, into, currency, accounts, ends) : [],
    queryWithGenericPlan<{ code: string }>(transaction, `SELECT code FROM ${POSTED_TO} AS used`, values),
  ]);
  const postedTo = new Set(pluck(used, 'code'));

  return accounts.flatMap((account, index) => {
    const { code } = account;
    const [opening, closing] = [present(openings[index]), present(closings[index])];
    const converted =
      into && rateKindOf(account) !== 'NONE'
        ? { currency: into, opening: openingIn?.of(code) ?? opening, closing: closingIn?.of(code) ?? closing }
        : null;
    // Amounts that cancel in their own currency can leave one at the rates of their days.
    const isUsed = postedTo.has(code) || opening !== 0n || Boolean(converted?.opening);
    return isUsed ? { account, currency, opening, closing, converted } : [];
  });
}
