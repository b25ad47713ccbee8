// Finds a customer in text that is tied to nobody, such as a file or a bank line.
import type { Subject } from '../../platform/personal-data';
import { termsOf } from '../search/spellings';

export const ERASED_NAME = 'Erased customer';

const MIN_LETTERS = 2;
/** A shorter number would be found in amounts and dates. */
const MIN_DIGITS = 7;
/** A message quotes only the start of a long value. */
const TELLING_LENGTH = 40;
/** These scripts put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** Letter case, accents and punctuation are ignored, and only whole words count. */
export function subjectOf(customerId: string, identifiers: string[]): Subject {
  const known = identifiers
    .flatMap(wordsIn)
    .filter((words) => words.length >= (/\p{L}/u.test(words) ? MIN_LETTERS : MIN_DIGITS));
  const phrases = [...new Set(known.flatMap(phrasesOf))];
  // An IBAN or a tax number is written with and without spaces, and a name in some scripts always without.
  const runs = known.map(withoutSpaces).filter((run) => UNSPACED.test(run) || /^[A-Z]{2,3}\d{2}\w{6,}$/.test(run));

  return {
    customerId,
    isNamedIn: (text) =>
      wordsIn(text ?? '').some((words) => {
        const [spaced, unspaced] = [` ${words} `, withoutSpaces(words)];
        return phrases.some((phrase) => spaced.includes(phrase)) || runs.some((run) => unspaced.includes(run));
      }),
  };
}

/** Each spelling of the text, as words with one space between them. */
function wordsIn(text: string): string[] {
  return termsOf(text).map((term) => term.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim());
}

/** Files and banks also put the family name first. */
function phrasesOf(words: string): string[] {
  const lastFirst = words.replace(/^(.*) (\S+)$/, '$2 $1');
  const firstLast = words.replace(/^(\S+) (.*)$/, '$2 $1');
  return [words, lastFirst, firstLast].map((phrase) => ` ${phrase} `.slice(0, TELLING_LENGTH));
}

function withoutSpaces(words: string): string {
  return words.replaceAll(' ', '');
}
