import { readIban } from '../../platform/values/identifiers';

/** Fewer digits than this could be the end of any account's number. */
const MIN_SHARED_LENGTH = 4;
/** An IBAN's country and check digits. */
const IBAN_PREFIX_LENGTH = 4;

/** An IBAN in its one spelling, or any other number as it was typed. */
export function tidyAccountNumber(typed: string): string {
  return readIban(typed) ?? typed.trim();
}

/**
 * Banks spell one account in many ways: as its IBAN, as a bank code and a number, as the number alone, with its
 * currency after it, or masked but for the end. Leading zeros come and go.
 */
export function isSameAccount(left: string, right: string): boolean {
  const [first, second] = [spellingOf(left), spellingOf(right)];
  if (first.iban && second.iban) return first.iban === second.iban;
  return isPartOf(first, second) || isPartOf(second, first);
}

interface Spelling {
  iban: string | undefined;
  /** Its letters and digits, with the zeros that they have. */
  whole: string;
  /** The account's own number, which comes after any bank code or mask. */
  own: string;
}

function spellingOf(number: string): Spelling {
  const text = number.toUpperCase().replace(/(?<=\d)[\s/]*[A-Z]{3}\s*$/, '');
  const iban = readIban(number) ?? readIban(text) ?? readIban(text.split('/').at(-1) ?? '');
  const whole = iban ? iban.slice(IBAN_PREFIX_LENGTH) : text.replace(/[^0-9A-Z]/g, '');
  const last = iban ? whole : (text.split(/\/|\*+|X{2,}/).findLast((part) => /\d/.test(part)) ?? text);
  return { iban, whole, own: last.replace(/[^0-9A-Z]/g, '').replace(/^0+/, '') };
}

function isPartOf(short: Spelling, long: Spelling): boolean {
  if (short.whole === long.whole || short.own === long.own) return true;
  if (short.iban || short.own.length < MIN_SHARED_LENGTH) return false;
  // A Polish number is the IBAN without its country.
  if (long.iban?.slice(2) === short.whole) return true;
  // In some countries' IBANs, such as France's and Belgium's, up to two check digits follow the number.
  const ends = long.iban && /^(FR|MC|BE|PT)/.test(long.iban) ? [long.whole, long.whole.slice(0, -2)] : [long.whole];
  return ends.some((each) => each.endsWith(short.own));
}
