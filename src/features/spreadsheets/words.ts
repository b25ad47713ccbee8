import { normalized } from '../../platform/values/text';

const MAX_QUOTED = 60;

/** Only its letters, digits, + and %, in lower case and without accents. */
export function fold(text: string): string {
  return normalized(text, 'NFKD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\d+%]/gu, '');
}

/** The folded words or phrases of a list that is separated by commas. */
export function wordSet(list: string): Set<string> {
  return new Set(list.split(',').map(fold).filter(Boolean));
}

/** A file's text, for a message. */
export function quoted(text: string): string {
  return `"${text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED).toWellFormed()}…` : text}"`;
}
