// class-validator's `isIBAN` is no substitute: it lacks a dozen countries, and refuses letters that others allow.

/** Release 101 of SWIFT's registry, with DZ, IR, MA and MZ, whose banks use the form without being listed. */
const COUNTRIES_BY_LENGTH: Partial<Record<number, string>> = {
  15: 'NO',
  16: 'BE',
  18: 'DK FI FK FO GL NL SD',
  19: 'MK SI',
  20: 'AT BA EE KZ LT LU MN XK',
  21: 'CH HR LI LV',
  22: 'BG BH CR DE GB GE IE ME RS VA',
  23: 'AE GI IL IQ OM SO TL',
  24: 'AD CZ ES MD PK RO SA SE SK TN VG',
  25: 'LY MZ PT ST',
  26: 'DZ IR IS TR',
  27: 'BI DJ FR GR IT MC MR SM',
  28: 'AL AZ BY CY DO GT HN HU LB MA NI PL SV',
  29: 'BR EG PS QA UA',
  30: 'JO KW MU YE',
  31: 'MT SC',
  32: 'LC',
  33: 'RU',
};

/** Check digits run from 02 to 98. */
const FORM = /^[A-Z]{2}(?!00|01|99)\d\d[A-Z\d]+$/;

/** By ISO 13616. It takes one in capitals and without spaces. */
export function isIban(text: string): boolean {
  if (!FORM.test(text) || !COUNTRIES_BY_LENGTH[text.length]?.includes(text.slice(0, 2))) return false;
  const digits = Array.from(text.slice(4) + text.slice(0, 4), (character) => parseInt(character, 36));
  return BigInt(digits.join('')) % 97n === 1n;
}
