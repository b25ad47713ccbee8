// Which of a statement's lines are stored already. Only lines with the same day and amount are ever compared, and each
// stored line stands for at most one line of a statement. So two equal fees stay two, however often they are imported.
import { hash } from 'node:crypto';
import { getOrCreate, groupBy } from '../../../platform/values/collections';
import { normalized } from '../../../platform/values/text';
import type { StatementFormat, StatementLine } from '../statements/statement';

/** How a line was worded. A CSV file that is laid out anew counts as another format. */
export interface Source {
  format: StatementFormat;
  /** Null unless the format is CSV. */
  layout: string | null;
}

/** A line that is stored, or is about to be. */
export interface Identity {
  source: Source;
  bankReference: string | null;
  contentHash: string;
  occurrence: number;
  /** The line of which it is, or may be, a copy. */
  original: Identity | undefined;
}

export type Content = Pick<StatementLine, 'bookedOn' | 'amount' | 'counterparty' | 'text'>;

type Pairs = Map<Identity, Identity>;
type KeyOf = (line: Identity) => string | null;

/** Hashes are stored, so this must not change. Banks wrap a text in different places, and some put it in capitals. */
export function contentHashOf({ bookedOn, amount, counterparty, text }: Content): string {
  const words = [counterparty ?? '', text].map((each) => normalized(each).replace(/\s/g, '').toUpperCase());
  return hash('sha256', [bookedOn, amount, ...words].join('\n'), 'base64url').slice(0, 22);
}

/**
 * For the lines of one day and amount. Gives the stored line for each arriving one that has one. The others are new:
 * they get their `occurrence` and perhaps an `original`.
 */
export function recognise(arriving: Identity[], stored: Identity[], wordsOf: (line: Identity) => string[]): Pairs {
  const same = stored.length === 0 ? new Map<Identity, Identity>() : pairSame(arriving, stored);
  const added = arriving.filter((line) => !same.has(line));

  const occurrences = new Map<string, number>();
  for (const { contentHash, occurrence } of stored) {
    occurrences.set(contentHash, Math.max(occurrence, occurrences.get(contentHash) ?? 0));
  }
  for (const line of added) {
    line.occurrence = (occurrences.get(line.contentHash) ?? 0) + 1;
    occurrences.set(line.contentHash, line.occurrence);
  }

  const accountedFor = new Set([...same.values()].map((line) => line.original ?? line));
  const open = stored.filter((line) => !line.original && !accountedFor.has(line));
  if (open.length > 0) for (const [line, original] of pairAlike(added, open, wordsOf)) line.original = original;
  return same;
}

function pairSame(arriving: Identity[], stored: Identity[]): Pairs {
  const { pairs, pairBy } = pairing(arriving, stored);
  const content: KeyOf = (line) => line.contentHash;
  const contentIfNoReference: KeyOf = (line) => (line.bankReference === null ? line.contentHash : null);

  pairBy((line) => `${line.contentHash} ${line.bankReference ?? ''}`);
  // The kinds of camt word one entry differently. In other formats, banks give one reference to different lines.
  pairBy((line) => (isCamt(line) ? line.bankReference : null));
  pairBy(content, contentIfNoReference);
  pairBy(contentIfNoReference, content);
  return pairs;
}

/** The likeliest pairs come first, so that among lines of one amount it is the truly new one that is left over. */
function pairAlike(added: Identity[], open: Identity[], wordsOf: (line: Identity) => string[]): Pairs {
  const { pairs, pairBy } = pairing(added, open);
  pairBy((line) => line.bankReference);

  for (const group of groupBy(added, (line) => line.bankReference === null).values()) {
    const [example] = group;
    const taken = new Set(pairs.values());
    const candidates = open.filter((line) => example && !taken.has(line) && mayBeReworded(example, line));
    const rest = pairing(
      group.filter((line) => !pairs.has(line)),
      candidates,
    );
    const rareWord = rareWordAmong(group, candidates, wordsOf);
    rest.pairBy(rareWord);
    rest.pairBy(() => 'any');
    for (const [line, original] of rest.pairs) pairs.set(line, original);
  }
  return pairs;
}

function mayBeReworded(left: Identity, right: Identity): boolean {
  if (isCamt(left) && isCamt(right) && left.bankReference !== null && right.bankReference !== null) return false;
  return left.source.format !== right.source.format || left.source.layout !== right.source.layout;
}

/** A word, such as an invoice's number, that just one line has on each side. */
function rareWordAmong(left: Identity[], right: Identity[], wordsOf: (line: Identity) => string[]): KeyOf {
  const counts = [left, right].map((lines) => {
    const count = new Map<string, number>();
    for (const line of lines) for (const word of new Set(wordsOf(line))) count.set(word, (count.get(word) ?? 0) + 1);
    return count;
  });
  return (line) => wordsOf(line).findLast((word) => counts.every((count) => count.get(word) === 1)) ?? null;
}

/** Each call of `pairBy` pairs, in their order, lines that have the same key and no partner yet. */
function pairing(left: Identity[], right: Identity[]): { pairs: Pairs; pairBy: (left: KeyOf, right?: KeyOf) => void } {
  const pairs: Pairs = new Map();
  const free = new Set(right.toReversed());
  function pairBy(leftKey: KeyOf, rightKey = leftKey): void {
    if (pairs.size === left.length || free.size === 0) return;
    const byKey = new Map<string | null, Identity[]>();
    for (const line of free) getOrCreate(byKey, rightKey(line), () => []).push(line);
    byKey.delete(null);
    for (const line of left) {
      const partner = pairs.has(line) ? undefined : byKey.get(leftKey(line))?.pop();
      if (!partner) continue;
      pairs.set(line, partner);
      free.delete(partner);
    }
  }
  return { pairs, pairBy };
}

function isCamt({ source }: Identity): boolean {
  return source.format.startsWith('CAMT');
}
