// The numbers whose check digits Peppol's rules work out.

/** The sum of each digit times the weight in its place. */
function weighted(digits: string, weights: readonly number[]): number {
  return weights.reduce((total, weight, place) => total + weight * Number(digits[place]), 0);
}

export function isGlobalLocationNumber(id: string): boolean {
  return /^\d{13}$/.test(id) && weighted(id, [1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1]) % 10 === 0;
}

export function isNorwegianNumber(id: string): boolean {
  return /^(?!0+$)\d{9}$/.test(id) && weighted(id, [3, 2, 7, 6, 5, 4, 3, 2, 1]) % 11 === 0;
}

export function isBelgianNumber(id: string): boolean {
  return /^[01]\d{9}$/.test(id) && 97 - (Number(id.slice(0, 8)) % 97) === Number(id.slice(8));
}

/** By Luhn's algorithm, which adds up the digits of each product. */
export function isSwedishNumber(id: string): boolean {
  const products = Array.from(id, (digit, place) => Number(digit) * (2 - (place % 2))).join('');
  return /^\d{10}$/.test(id) && Array.from(products, Number).reduce((total, digit) => total + digit) % 10 === 0;
}

/** The first digit counts one less. */
export function isAustralianNumber(id: string): boolean {
  return /^\d{11}$/.test(id) && (weighted(id, [10, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19]) - 10) % 89 === 0;
}
