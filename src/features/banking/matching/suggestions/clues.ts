import { type Day, daysApart } from '../../../../platform/values/dates';
import type { BatchItem } from '../../statements/statement';
import { payerKey } from '../matches';
import { isDigitsAlone, looseTokens, wholeTokens, withNumbersPadded } from '../tokens';
import type { Candidate } from './look-ups';
import { hasName, isSameName, type Name, prefixesOf, wordsOf } from './names';
import type { Reason } from './suggestion';

const MAX_TEXT_LENGTH = 2_000;
const MIN_COMPACT_LENGTH = 5;
const MIN_DIGITS = 3;

/** What a line, or an item of a batch, says about whose money it is and what for. */
export class Clues {
  readonly wholeTokens: string[];
  readonly looseTokens: string[];
  readonly payerAccount: string | undefined;
  readonly namePrefixes: string[];
  private readonly whole: Set<string>;
  private readonly similar: Set<string>;
  private readonly digits: Set<string>;
  private readonly compact: string;
  private readonly counterparty: Name;
  private readonly words: Name;

  constructor(
    readonly part: BatchItem,
    readonly day: Day,
    /** Money of a closed period is entered on the first open day. */
    readonly openDay: Day,
  ) {
    const text = [part.text, part.endToEndId].filter(Boolean).join(', ').slice(0, MAX_TEXT_LENGTH).toWellFormed();
    this.wholeTokens = wholeTokens(text);
    this.looseTokens = looseTokens(text);
    this.payerAccount = payerKey(part.counterpartyAccount);
    this.whole = new Set(this.wholeTokens.map((token) => token.toUpperCase()));
    this.similar = new Set(
      [...this.wholeTokens, ...this.looseTokens].map((token) => withNumbersPadded(token.toUpperCase())),
    );
    this.digits = new Set(
      this.wholeTokens.filter((token) => isDigitsAlone(token) && token.length >= MIN_DIGITS).map(withNumbersPadded),
    );
    this.compact = compact(text);
    this.counterparty = wordsOf(part.counterparty?.slice(0, MAX_TEXT_LENGTH) ?? '');
    this.words = wordsOf(text);
    // Some formats have the payer's name only in the text.
    this.namePrefixes = prefixesOf(part.counterparty ? this.counterparty : this.words);
  }

  daysFrom(day: Day): number {
    return Math.min(daysApart(day, this.day), daysApart(day, this.openDay));
  }

  /** Why the text points at this invoice, if it does. */
  about({ number, purchaseOrder, buyerReference, externalId }: Candidate): Reason | undefined {
    if (this.whole.has(number.toUpperCase())) return { code: 'INVOICE_NUMBER', text: `The text names ${number}.` };
    const reference = [purchaseOrder, buyerReference, externalId].find(
      (each) => each && this.whole.has(each.toUpperCase()),
    );
    if (reference) return { code: 'ORDER_REFERENCE', text: `The text has ${reference}, the reference of ${number}.` };
    return this.resembles(number) ? { code: 'SIMILAR_NUMBER', text: `The text seems to name ${number}.` } : undefined;
  }

  names(customer: Name): boolean {
    return isSameName(this.counterparty, customer) || hasName(this.words, customer);
  }

  private resembles(number: string): boolean {
    const [lastDigits = ''] = /\d+$/.exec(number) ?? [];
    if (this.similar.has(withNumbersPadded(number.toUpperCase())) || this.digits.has(withNumbersPadded(lastDigits)))
      return true;
    // A bank may break a line in the middle of a number.
    const letters = compact(number);
    const place = letters.length < MIN_COMPACT_LENGTH ? -1 : this.compact.indexOf(letters);
    return place >= 0 && !/\d/.test(this.compact[place + letters.length] ?? '');
  }
}

function compact(text: string): string {
  return text.toUpperCase().replace(/[^\p{L}\p{N}]/gu, '');
}
