// Finds a customer in text that is tied to nobody, such as a file or a bank line.
import type { Subject } from '../../platform/personal-data';
import { termsOf } from '../search/spellings';

export const ERASED_NAME = 'Erased customer';

export interface Identifiers {
  /** The texts by which the customer is or was known. */
  own: string[];
  /** Those of other customers in which one of them would be found. */
  ofNamesakes: string[];
}

const MIN_LETTERS = 2;
/** A shorter number would be found in amounts and dates. */
const MIN_DIGITS = 7;
/** Fewer characters, as in "N/A", are found in texts about anything. So is a single word, such as "Bank". */
const MIN_DISTINCTIVE = 5;
/** A message quotes only the start of a long value. */
const TELLING_LENGTH = 40;
/** These scripts put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** What sets off a quotation, a cell or the content of an XML element. */
const AROUND_VALUES = /["“”;\t]|,(?! )|<[^<>]*>/;

/** Letter case, accents and punctuation are ignored, and only whole words count. */
export function subjectOf(customerId: string, { own, ofNamesakes }: Identifiers): Subject {
  const [known, others] = [own.flatMap(wordsIn).filter(isLongEnough), ofNamesakes.flatMap(wordsIn)];
  const othersPhrases = others.flatMap(phrasesOf);
  const hasRun = finderOf(known.map(withoutSpaces).filter(isRun), others.map(withoutSpaces));
  const hasAnyPhrase = finderOf(known.flatMap(phrasesOf), []);
  const hasDistinctivePhrase = finderOf(known.filter(isDistinctive).flatMap(phrasesOf), othersPhrases);
  const wholeValues = new Set(known.flatMap(phrasesOf).filter((phrase) => !othersPhrases.includes(phrase)));
  const hasWholeValue = (text: string): boolean =>
    text.split(AROUND_VALUES).some((value) => wordsIn(value).some((words) => wholeValues.has(` ${words} `)));

  const finds = (text: string | null, isMeant: (spaced: string, text: string) => boolean): boolean =>
    wordsIn(text ?? '').some(
      (words) => hasRun(withoutSpaces(words)) || (hasAnyPhrase(` ${words} `) && isMeant(` ${words} `, text ?? '')),
    );
  return {
    customerId,
    isNamedIn: (text) => finds(text, (spaced, whole) => hasDistinctivePhrase(spaced) || hasWholeValue(whole)),
    isDistinctlyNamedIn: (text) => finds(text, hasDistinctivePhrase),
    mayBeNamedIn: (text) => finds(text, () => true),
  };
}

/** Whether a text has one of the parts, other than within someone else's that is the same or longer. */
function finderOf(parts: string[], others: string[]): (text: string) => boolean {
  const sought = [...new Set(parts)].map((part) => ({ part, around: others.filter((each) => each.includes(part)) }));
  return (text) =>
    sought.some(
      ({ part, around }) =>
        text.includes(part) && around.reduce((rest, other) => rest.replaceAll(other, ' | '), text).includes(part),
    );
}

function isLongEnough(words: string): boolean {
  return words.length >= (/\p{L}/u.test(words) ? MIN_LETTERS : MIN_DIGITS);
}

function isDistinctive(words: string): boolean {
  return /[ \d]/.test(words) && withoutSpaces(words).length >= MIN_DISTINCTIVE;
}

/** An IBAN or a tax number is written with and without spaces, and a name in some scripts always without. */
function isRun(unspaced: string): boolean {
  return UNSPACED.test(unspaced) || /^[A-Z]{2,3}\d{2}\w{6,}$/.test(unspaced);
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
