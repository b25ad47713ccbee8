// Where in a line's text an invoice's number could stand. Numbers have any form, so each candidate is looked up.

/** Enough for a line that names some hundreds of invoices. */
const MAX_PIECES = 1_500;
const MAX_PIECES_IN_A_NUMBER = 6;
const MAX_SPACES_IN_A_NUMBER = 2;
const MAX_LOOSE_PIECES = 60;
const PIECE = /[\p{L}\p{N}]+/gu;
const DIGIT = /\d/;

interface Piece {
  text: string;
  start: number;
  end: number;
}

/** The tokens that stand whole. INV-1 does in "INV-1,INV-2." and "Ref:INV-1", but not in "INV-10", "INV-1-2" or "INV-1/26". */
export function wholeTokens(text: string): string[] {
  const pieces = piecesOf(text, PIECE, MAX_PIECES);
  const tokens = new Set<string>();
  pieces.forEach((first, from) => {
    if (isJoined(text, pieces[from - 1], first)) return;
    let spaces = 0;
    for (let to = from; to < from + MAX_PIECES_IN_A_NUMBER; to++) {
      const last = pieces[to];
      if (!last) break;
      const gap = to > from ? text.slice(pieces[to - 1]?.end, last.start) : '';
      if (/[,;]/.test(gap) || (/\s/.test(gap) && ++spaces > MAX_SPACES_IN_A_NUMBER)) break;
      // Several words are a number only if they end like one. That spares most look-ups.
      if (isJoined(text, last, pieces[to + 1]) || (spaces > 0 && !DIGIT.test(last.text))) continue;
      const token = text.slice(first.start, last.end).replace(/\s+/g, ' ');
      tokens.add(token);
      if (text[first.start - 1] === '#') tokens.add(`#${token}`);
    }
  });
  return [...tokens];
}

/** Of a text's tokens, leaves out those that stand only within a longer one, as 2026/7 does in "RE/2026/7". */
export function withoutInner(text: string, tokens: string[]): string[] {
  const outer = tokens.filter((token) => tokens.some((other) => other !== token && token.includes(other)));
  if (outer.length === 0) return tokens;
  const standing = new Set<string>();
  let rest = text.replace(/\s+/g, ' ');
  for (const token of outer.sort((left, right) => right.length - left.length)) {
    if (rest.includes(token)) standing.add(token);
    rest = rest.replaceAll(token, ',');
  }
  for (const token of wholeTokens(rest)) standing.add(token);
  return tokens.filter((token) => standing.has(token));
}

/** Numbers as payers mistype them: "INV 42", "inv42" and "Ref-INV-42" all give INV-42. */
export function looseTokens(text: string): string[] {
  const pieces = piecesOf(text, /\p{L}+|\d+/gu, MAX_LOOSE_PIECES).map((piece) => piece.text);
  const runs = pieces.flatMap((_, from) => [2, 3].map((length) => pieces.slice(from, from + length)));
  const numbered = runs.filter((run) => run.length > 1 && DIGIT.test(run.at(-1) ?? ''));
  return [...new Set(numbered.flatMap((run) => ['-', '', '/', ' '].map((separator) => run.join(separator))))];
}

/** Any amount, date or customer's number could equal such a token, so it only suggests. */
export function isDigitsAlone(token: string): boolean {
  return /^\d+$/.test(token);
}

/** What a column such as `number_order` holds for this text, once that is in capitals. */
export function withNumbersPadded(text: string): string {
  return text.replace(/\d+/g, (digits) => digits.replace(/^0+/, '').padStart(20, '0')).slice(0, 200);
}

function piecesOf(text: string, pattern: RegExp, limit: number): Piece[] {
  const pieces: Piece[] = [];
  for (const { 0: piece, index } of text.matchAll(pattern)) {
    if (pieces.push({ text: piece, start: index, end: index + piece.length }) === limit) break;
  }
  return pieces;
}

/** A hyphen always continues a token. A slash or a stop does between digits, and otherwise separates two. */
function isJoined(text: string, left: Piece | undefined, right: Piece | undefined): boolean {
  if (!left || right?.start !== left.end + 1) return false;
  return /^(.[-_].|\d[./]\d)$/.test(text.slice(left.end - 1, right.start + 1));
}
