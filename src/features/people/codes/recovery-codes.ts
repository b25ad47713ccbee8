import { hash, randomInt } from 'node:crypto';

const RECOVERY_CODE_COUNT = 10;

/** Crockford's base32, which has no letters that look like digits. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
/** That is 120 bits: too many to guess, even against a fast hash. */
const [GROUPS, GROUP_LENGTH] = [6, 4];

export function makeRecoveryCodes(): { recoveryCodes: string[]; recoveryHashes: string[] } {
  const makeGroup = (): string => times(GROUP_LENGTH, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
  const recoveryCodes = times(RECOVERY_CODE_COUNT, () => times(GROUPS, makeGroup).join('-'));
  return { recoveryCodes, recoveryHashes: recoveryCodes.map(hashRecoveryCode) };
}

/** The same for any way to type it. */
export function hashRecoveryCode(typed: string): string {
  const letters = typed.toLowerCase().replaceAll(/[\s\p{Pd}]/gu, '');
  return hash('sha256', letters.replaceAll('o', '0').replaceAll(/[il]/g, '1'));
}

function times(length: number, make: () => string): string[] {
  return Array.from({ length }, make);
}
