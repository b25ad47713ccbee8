// Banks write names in capitals, without accents, in another order, or cut short.
import { termsOf } from '../../../search/spellings';
import { withNumbersPadded } from '../tokens';

const MAX_WORDS = 8;
const MIN_WORD_LENGTH = 3;
/** Legal forms and titles, which tell no two customers apart. */
const COMMON_WORDS = new Set(
  'AB AG AND AS BV CO COMPANY CORP DR GBR GMBH HERR FRAU INC KG LIMITED LLC LLP LTD MR MRS MS NV OHG OY PLC SA SARL SAS SE SL SPA SRL THE UG UND'.split(
    ' ',
  ),
);

/** The words of a name, for each of its spellings. */
export type Name = string[][];

export function wordsOf(name: string): Name {
  return termsOf(name.replaceAll('.', '')).map((spelling) =>
    (spelling.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !COMMON_WORDS.has(word)),
  );
}

/** What a customer's `name_order` would start with, if this were its name in some order. */
export function prefixesOf(name: Name): string[] {
  const prefixes = name.flatMap((all) => {
    const words = all.slice(0, MAX_WORDS);
    const pairs = words
      .slice(1)
      .flatMap((word, index) => [`${words[index] ?? ''} ${word}`, `${word} ${words[index] ?? ''}`]);
    return [words.join(' '), ...pairs, ...words].filter(({ length }) => length >= MIN_WORD_LENGTH);
  });
  // The column has Müller as MULLER.
  return [...new Set(prefixes.flatMap((prefix) => [prefix, prefix.replace(/([AOU])E/g, '$1')]))].map(withNumbersPadded);
}

/** All of the customer's words are among those given. */
export function hasName(given: Name, customer: Name): boolean {
  return customer.some((words) => words.length > 0 && given.some((all) => words.every((word) => all.includes(word))));
}

/** Also if the bank's name is the start of the customer's, or leaves out a word. */
export function isSameName(banks: Name, customer: Name): boolean {
  const isShortFor = (words: string[], all: string[]): boolean =>
    2 * words.length >= all.length &&
    words.join('').length > MIN_WORD_LENGTH &&
    words.every((word) =>
      all.some((each) => each === word || (word === words.at(-1) && !/\d/.test(word) && each.startsWith(word))),
    );
  return hasName(banks, customer) || banks.some((words) => customer.some((all) => isShortFor(words, all)));
}
