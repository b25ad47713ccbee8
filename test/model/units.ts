export const DECIMALS: Record<string, number> = { USD: 2, JPY: 0, KWD: 3 };

export function toMoney(minorUnits: bigint, currency: string) {
  const digits = String(minorUnits < 0n ? -minorUnits : minorUnits).padStart(DECIMALS[currency]! + 1, '0');
  const point = digits.length - DECIMALS[currency]!;
  const fraction = digits.slice(point);
  return { amount: `${minorUnits < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`, currency };
}

/** Rounds half away from zero. */
export function percentOf(amount: bigint, percent: string): bigint {
  return amount < 0n ? -percentOf(-amount, percent) : (amount * scaled(percent, 3) + 50_000n) / 100_000n;
}

export function withoutTax(gross: bigint, percent: string): bigint {
  if (gross < 0n) return -withoutTax(-gross, percent);
  const divisor = 100_000n + scaled(percent, 3);
  return (gross * 200_000n + divisor) / (2n * divisor);
}

/** Rounds half away from zero. */
export function divide(amount: bigint, divisor: bigint): bigint {
  return amount < 0n ? -divide(-amount, divisor) : (2n * amount + divisor) / (2n * divisor);
}

export function shift(day: string, days: number) {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}

export function total(amounts: bigint[]) {
  return amounts.reduce((sum, amount) => sum + amount, 0n);
}

export function least<Value extends bigint | string>(left: Value, right: Value) {
  return left < right ? left : right;
}

export function most<Value extends bigint | string>(left: Value, right: Value) {
  return left > right ? left : right;
}

function scaled(decimal: string, places: number) {
  const [whole, fraction = ''] = decimal.split('.');
  return BigInt(whole + fraction.padEnd(places, '0'));
}
