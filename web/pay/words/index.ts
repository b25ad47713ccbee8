import { type Language, LANGUAGES } from '../../../src/platform/values/language';
import { de } from './de';
import { en, type Words } from './en';
import { es } from './es';
import { fr } from './fr';
import { it } from './it';
import { nl } from './nl';

export type { Words };

const WORDS: Record<Language, Words> = { en, de, fr, es, it, nl };

export function wordsIn(tag: string): Words {
  return WORDS[languageAmong([tag])];
}

/** The first of these BCP 47 tags that the page has words for. */
export function languageAmong(tags: readonly string[]): Language {
  return tags.flatMap((tag) => LANGUAGES.filter((language) => language === tag.split('-')[0]))[0] ?? 'en';
}
