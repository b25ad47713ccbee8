import { timingSafeEqual } from 'node:crypto';

/** For signatures and hashes, whose length is no secret. Its time does not tell where two of them differ. */
export function isSameSecret(one: string, other: string): boolean {
  const [left, right] = [Buffer.from(one), Buffer.from(other)];
  return left.length === right.length && timingSafeEqual(left, right);
}
