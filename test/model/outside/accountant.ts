import { total } from '../units';
import { EXCHANGED, type Facts } from './facts';
import type { Market } from './market';

/** Debits less credits, by account code. */
export type Balances = Record<string, bigint>;

/** What the firm holds or owes is worth what it would fetch now. Tax is owed at the rate of the sale. */
function isRevalued(code: string, type: string) {
  return ['ASSET', 'LIABILITY'].includes(type) && code !== 'tax-payable';
}

/** Is handed each day's books in every currency, in the order of the days, and puts them into the firm's own. */
export class Accountant {
  private readonly before = new Map<string, bigint>();
  /** By currency and account, and then by the day whose rate the amount takes. */
  private readonly byRateDay = new Map<string, Map<string, bigint>>();

  constructor(
    private readonly facts: Facts,
    private readonly market: Market,
  ) {}

  consolidate(day: string, books: { currency: string; code: string; type: string; balance: bigint }[]) {
    const balances: Balances = {};
    for (const { currency, code, type, balance } of books.filter(({ code }) => code !== EXCHANGED)) {
      const parts = isRevalued(code, type) ? new Map([[day, balance]]) : this.enter(day, currency, code, balance);
      const values = [...parts].map(([on, amount]) => this.market.convert(amount, currency, this.market.home, on));
      balances[code] = (balances[code] ?? 0n) + total(values);
    }
    return { balances, gain: total(Object.values(balances)) };
  }

  /** What undoes a sale goes with that sale, and the rest of the day's change with the day. */
  private enter(day: string, currency: string, code: string, balance: bigint) {
    const key = `${currency} ${code}`;
    const parts = this.byRateDay.get(key) ?? new Map<string, bigint>();
    const add = (on: string, amount: bigint) => parts.set(on, (parts.get(on) ?? 0n) + amount);
    add(day, balance - (this.before.get(key) ?? 0n));
    for (const { soldOn, amount } of this.facts.undoneOn(day, currency, code)) {
      add(day, -amount);
      add(soldOn, amount);
    }
    this.before.set(key, balance);
    this.byRateDay.set(key, parts);
    return parts;
  }
}
