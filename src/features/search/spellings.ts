// What people leave out or type differently when they search. It is worked out here, because the database's locale may
// know only ASCII. The results are stored, so after a change a migration must empty `search_cursors`.
import { normalized } from '../../platform/values/text';

/** Letters whose stroke, hook or join is no accent to Unicode. */
// prettier-ignore
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  Æ: 'AE', Ɓ: 'B', Ð: 'D', Đ: 'D', Ɗ: 'D', Ɛ: 'E', Ħ: 'H', Ƙ: 'K', Ł: 'L', Ŋ: 'N', Ø: 'O', Ɔ: 'O', Œ: 'OE', Ŧ: 'T', Þ: 'TH',
};
/** As German, Danish and Norwegian write them where only ASCII will do. */
const SPELLED_OUT: Partial<Record<string, string>> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };
const APOSTROPHES = /[`´ʹʻʼ‘’‚‛′]/gu;
const QUOTES = /[«»“”„‟″]/gu;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u0640]/gu;
/** In other scripts a mark is a vowel or makes another letter, so it stays. The nukta is often left out. */
const ACCENTS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Arabic}])\p{M}+|\u093c/gu;
/** Printable ASCII without the backtick. Most texts are, and skip the slow steps. */
const PLAIN_TEXT = /^[ -_a-~]*$/;
/** Such as "DE 123456789", "ES B 123 456 78", "NL 8200.98.395.B01" or "CHE-123.456.789". */
const GROUPED_TAX_ID = /^[A-Z]{2,3}[ -]?(?:[A-Z] ?)?\d[ .\d]{6}[ .A-Z\d]*$/;

/** A record's text to search in. Each spelling has a line, so that no match runs from one into the next. */
export function textToSearch(texts: readonly string[]): string {
  return [...new Set(texts.flatMap(spellingsOf))].join('\n');
}

/** A record matches if its text holds any of these. There are none for a blank search. */
export function termsOf(search: string): string[] {
  const terms = spellingsOf(search);
  return terms.flatMap((term) => (GROUPED_TAX_ID.test(term) ? [term, term.replace(/[ .-]/g, '')] : term));
}

/** Müller is both MULLER and MUELLER. So it finds, and is found by, either, while neither finds the other. */
function spellingsOf(text: string): string[] {
  const spellings = PLAIN_TEXT.test(text) ? [text.toUpperCase()] : [fold(text), fold(spellOut(text))];
  return [...new Set(spellings.map((each) => each.replace(/\s+/g, ' ').trim()))].filter(Boolean);
}

function spellOut(text: string): string {
  return normalized(text).replace(/[äöüøå]/giu, (letter) => SPELLED_OUT[letter.toLowerCase()] ?? letter);
}

function fold(text: string): string {
  const plain = normalized(text.replace(APOSTROPHES, "'").replace(QUOTES, '"'), 'NFKD')
    .replace(INVISIBLE, '')
    .replace(ACCENTS, '')
    // Only by way of ß does ẞ become SS.
    .toLowerCase()
    .toUpperCase()
    .replace(/[^ -~]/gu, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/\p{Dash}/gu, '-');
  return normalized(plain);
}
