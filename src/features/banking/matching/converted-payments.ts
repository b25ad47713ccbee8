// Marking a foreign invoice as paid books its own currency. Only the statement shows what the bank made of it.
import type { Currency } from '../../../platform/values/currency';
import { sum } from '../../../platform/values/decimal';
import { type MoneyInput, toMoneyInput } from '../../../platform/values/money';
import type { BankLine } from '../bank-line.entity';
import type { Arrival } from './arrivals';

export interface Conversion {
  received: MoneyInput;
  fee?: MoneyInput;
}

/** Whether it is booked as arriving whole in its own currency, which is not this one. */
export function isUnconverted(arrival: Arrival, into: Currency): boolean {
  const { currency, amount, postedCurrency, postedAmount } = arrival;
  return currency !== into && postedCurrency === currency && postedAmount === amount;
}

/** By payment id. They share the line and its charges in proportion, if all are unconverted and in one currency. */
export function conversionsOf(line: BankLine, arrivals: Arrival[]): Map<string, Conversion> {
  const { currency } = line;
  const isAlike = (each: Arrival): boolean => isUnconverted(each, currency) && each.currency === arrivals[0]?.currency;
  if (line.amount < 0n || !arrivals.every(isAlike)) return new Map();

  const total = sum(arrivals, ({ amount }) => amount);
  let through = 0n;
  return new Map(
    arrivals.map(({ id, amount }): [string, Conversion] => {
      through += amount;
      // Running totals are rounded, so the shares add up.
      const shareOf = (whole: bigint): bigint => (whole * through) / total - (whole * (through - amount)) / total;
      const [received, fee] = [shareOf(line.amount), shareOf(line.charges ?? 0n)];
      return [
        id,
        {
          received: toMoneyInput({ amount: received, currency }),
          fee: fee > 0n ? toMoneyInput({ amount: fee, currency }) : undefined,
        },
      ];
    }),
  );
}
