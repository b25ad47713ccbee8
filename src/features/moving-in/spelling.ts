// How texts from a file are compared, with each other and with the books.

/** Equal for texts that differ only in what saving a file again can change: spaces, line ends and leading zeros. */
export function steady(text: string): string {
  return text
    .normalize()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^0+(?=\d+$)/, '');
}

/** Equal for names and numbers that people would call the same. */
export function folded(text: string): string {
  return steady(text).toLowerCase();
}

/** Lower-case words without accents or punctuation, to look a cell up in a list of words. */
export function plainWords(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFKD')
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
