// Many banks do not say what was sent in another currency. The day's rate then tells what is plausible.
import type { Transaction } from '../../../../platform/database/transaction';
import { present } from '../../../../platform/values/collections';
import type { Currency } from '../../../../platform/values/currency';
import type { Day } from '../../../../platform/values/dates';
import { divideRounded } from '../../../../platform/values/decimal';
import { Tenant } from '../../../../platform/writer/tenant.entity';
import { loadRates } from '../../../currencies/load-rates';

/** An amount of the account's currency in another, unless a rate is missing. */
export type AtDaysRate = (amount: bigint, currency: Currency, day: Day) => bigint | undefined;

/** So many minor units are translated, that their rounding does not show in a ratio. */
const SAMPLE = 10n ** 30n;

export async function loadDaysRates(
  transaction: Transaction,
  ofAccount: Currency,
  currencies: Currency[],
  days: Day[],
): Promise<AtDaysRate> {
  const all = [...new Set([ofAccount, ...currencies])];
  if (all.length === 1) return () => undefined;
  const [tenant, rates] = await Promise.all([
    transaction.find(Tenant, transaction.tenantId),
    loadRates(
      transaction,
      all.flatMap((currency) => days.map((on) => ({ currency, on }))),
    ),
  ]);
  const own = present(tenant).currency;
  const translate = rates.into(own);
  return (amount, currency, day) =>
    [ofAccount, currency].every((each) => each === own || rates.find(each, day))
      ? divideRounded(amount * translate(SAMPLE, ofAccount, day), translate(SAMPLE, currency, day))
      : undefined;
}
