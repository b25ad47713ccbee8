// How texts from a file are compared, with each other and with the books.
import { normalized } from '../../platform/values/text';

/**
 * Equal for names and numbers that differ only in what typing them again, or a spreadsheet, changes: letter case,
 * spaces, the shape of apostrophes and dashes, and 001234 as 1234, 1,234 or 1234.0.
 */
export function folded(text: string): string {
  return normalized(withPlainMarks(text), 'NFKC')
    .toLowerCase()
    .replace(/^\d{1,3}([,. ]\d{3})+$/, (number) => number.replace(/\D/g, ''))
    .replace(/^0*([1-9]\d*|0)(?:\.0)?$/, '$1');
}

export function withPlainMarks(text: string): string {
  return text
    .replace(/[‘’´`]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[–—‐]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Lower-case words without accents or punctuation, to look a cell up in a list of words. */
export function plainWords(text: string): string {
  return normalized(text.toLowerCase(), 'NFKD')
    .replace(/\p{M}/gu, '')
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Such as "Total for Acme" or "Summe", in the languages of our documents. */
export function beginsAsTotal(text: string): boolean {
  return /^(grand |sub ?|sous |zwischen|gesamt|end|eind)?(totals?|totale?s?|totaux|totaal|totalen|totali|summen?|sum|sumas?|gesamt)\b/.test(
    plainWords(text),
  );
}
