import type { ReactNode } from 'react';
import { formatMoney, isZero, type Money } from '../values/money';

export const NOTHING = <span className="muted">—</span>;

/** In a table, a zero is drawn as a dash, so that the figures which matter stand out. */
export function amountOrDash(money: Money): ReactNode {
  return isZero(money) ? NOTHING : formatMoney(money);
}

/** For a fact that is only worth a line when it is not zero. */
export function amountIfAny(money: Money): string | null {
  return isZero(money) ? null : formatMoney(money);
}

/** One line for each currency, since they cannot be added up. */
export function amountsOrDash(amounts: readonly Money[]): ReactNode {
  return amounts.length === 0 ? NOTHING : amounts.map((money) => <div key={money.currency}>{formatMoney(money)}</div>);
}
