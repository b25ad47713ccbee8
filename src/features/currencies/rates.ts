import { getOrCreate, groupBy, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { addDays, type Day, daysApart } from '../../platform/values/dates';
import { type Decimal, ZERO } from '../../platform/values/decimal';
import { type InputPath, Refusal } from '../../platform/values/refusal';
import { convertBy, type Fraction, fractionOf } from './convert';
import type { DatedRate } from './exchange-rate.entity';

/** A rate applies on its own day and this many after it, unless a later one does. */
export const MAX_RATE_AGE_DAYS = 35;

/** Completes "… must". */
export const RATE_RANGE = 'be above zero, with at most 12 digits before the point and 20 after it';

export function isUsableRate(rate: Decimal): boolean {
  return rate !== ZERO && /^\d{1,12}(\.\d{1,20})?$/.test(rate);
}

/** Gives minor units of the tenant's currency. It refuses if the amount needs a rate and none applies. */
export type Translate = (amount: bigint, currency: Currency, day: Day) => bigint;

/** Some of a tenant's rates. It answers rightly only for the days that they were loaded for. */
export class Rates<Rate extends DatedRate = DatedRate> {
  private readonly byCurrency: Map<Currency, Rate[]>;

  constructor(rates: readonly Rate[]) {
    this.byCurrency = groupBy(rates, (rate) => rate.currency);
    for (const list of this.byCurrency.values()) list.sort((left, right) => (left.on < right.on ? -1 : 1));
  }

  /** The rate that applies on the day, if any does. */
  find(currency: Currency, day: Day): Rate | undefined {
    const list = this.byCurrency.get(currency) ?? [];
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (present(list[middle]).on <= day) low = middle + 1;
      else high = middle;
    }
    const latest = list[low - 1];
    return latest && daysApart(latest.on, day) <= MAX_RATE_AGE_DAYS ? latest : undefined;
  }

  require(currency: Currency, day: Day, path: InputPath = []): Decimal {
    const found = this.find(currency, day);
    if (found) return found.rate;
    throw new Refusal(
      'EXCHANGE_RATE_MISSING',
      path,
      `There is no exchange rate for ${currency} on ${day}. Enter or import one dated from ${addDays(day, -MAX_RATE_AGE_DAYS)} to that day.`,
    );
  }

  into(tenantCurrency: Currency): Translate {
    // A report asks for each day once for each account.
    const fractions = new Map<Currency, Map<Day, Fraction>>();
    return (amount, currency, day) => {
      if (amount === 0n || currency === tenantCurrency) return amount;
      const find = (): Fraction => fractionOf(currency, tenantCurrency, this.require(currency, day));
      const byDay = getOrCreate(fractions, currency, () => new Map<Day, Fraction>());
      return convertBy(amount, getOrCreate(byDay, day, find));
    };
  }
}
