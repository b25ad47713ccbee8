import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import type { Books } from '../../../platform/writer/books';
import { loadRates } from '../../currencies/load-rates';
import { netDebitsOf } from '../../ledger/balances';
import { CUSTOMER_CREDIT, RECEIVABLE } from '../../ledger/chart';
import { currenciesInUse } from '../../ledger/currencies-in-use';

export interface Owed {
  amount: bigint;
  /** What belongs to it, and could not be converted. */
  withoutRate: { amount: bigint; currency: Currency }[];
}

/** What customers owed less their credit. A file has it in the tenant's currency for those that it does not list. */
export async function findOwed(
  { transaction, tenant }: Books,
  currency: Currency,
  listed: Currency[],
  on: Day,
): Promise<Owed> {
  const owedIn = async (each: Currency): Promise<bigint> =>
    sum(await netDebitsOf(transaction, [RECEIVABLE, CUSTOMER_CREDIT], each, on), (amount) => amount);
  const owed: Owed = { amount: await owedIn(currency), withoutRate: [] };
  if (currency !== tenant.currency) return owed;

  const foreign = (await currenciesInUse(transaction, currency)).filter((each) => !listed.includes(each));
  const rates = await loadRates(
    transaction,
    foreign.map((each) => ({ currency: each, on })),
  );
  for (const each of foreign) {
    const amount = await owedIn(each);
    if (rates.find(each, on)) owed.amount += rates.into(currency)(amount, each, on);
    else if (amount !== 0n) owed.withoutRate.push({ amount, currency: each });
  }
  return owed;
}
