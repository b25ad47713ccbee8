import type { Dice } from '../dice';
import { DECIMALS, divide, shift } from '../units';

/** Rates are kept in units of this part of one. */
const SCALE = 10n ** 8n;
const PER_DOLLAR: Record<string, bigint> = { USD: SCALE, JPY: 150n * SCALE, KWD: (3n * SCALE) / 10n };

/** Publishes on working days how much of each currency one unit of the firm's own buys. */
export class Market {
  readonly foreign: string[];
  private readonly rates = new Map<string, bigint>();

  constructor(
    readonly home: string,
    private readonly dice: Dice,
  ) {
    this.foreign = Object.keys(DECIMALS).filter((currency) => currency !== home);
  }

  /** What it publishes for the day, which on a weekend is nothing. */
  bulletin(on: string) {
    return isWeekend(on)
      ? []
      : this.foreign.map((currency) => ({ currency, on, rate: quote(this.rate(currency, on)) }));
  }

  /** Withdraws a day's rates, and publishes others. */
  revise(day: string) {
    for (const currency of this.foreign) this.rates.delete(`${currency} ${day}`);
  }

  rate(currency: string, day: string): bigint {
    if (currency === this.home) return SCALE;
    if (isWeekend(day)) return this.rate(currency, shift(day, -1));
    const key = `${currency} ${day}`;
    const usual = (PER_DOLLAR[currency]! * SCALE) / PER_DOLLAR[this.home]!;
    if (!this.rates.has(key)) this.rates.set(key, (usual * BigInt(90_000 + this.dice.below(20_000))) / 100_000n);
    return this.rates.get(key)!;
  }

  convert(amount: bigint, from: string, into: string, day: string) {
    return divide(amount * this.rate(into, day) * unit(into), this.rate(from, day) * unit(from));
  }

  /** At a rate that was noted earlier, whatever the market has said since. */
  atRate(amount: bigint, currency: string, rate: bigint) {
    return divide(amount * SCALE * unit(this.home), rate * unit(currency));
  }
}

export function quote(rate: bigint) {
  return `${rate / SCALE}.${String(rate % SCALE).padStart(8, '0')}`;
}

function unit(currency: string) {
  return 10n ** BigInt(DECIMALS[currency]!);
}

function isWeekend(day: string) {
  return [0, 6].includes(new Date(day).getUTCDay());
}
