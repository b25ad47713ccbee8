import { abs } from '../../../../platform/values/decimal';
import type { Currency } from '../../../../platform/values/currency';
import type { Plain } from '../../../../platform/writer/operation';
import type { MatchBankLineInput } from '../api/match.inputs';

export type SuggestionKind = 'IN_BOOKS' | 'OTHER_ACCOUNT' | 'PAYMENT' | 'BATCH' | 'RETURN' | 'REFUND' | 'ACCOUNT';

/** A suggestion ranks by the sum of its reasons. */
const WEIGHTS = {
  RULE: 60,
  TRANSFER: 55,
  INVOICE_NUMBER: 50,
  IN_BOOKS: 40,
  ORDER_REFERENCE: 40,
  SIMILAR_NUMBER: 35,
  AMOUNT: 30,
  PAYER_ACCOUNT: 28,
  RETURNED: 25,
  SUM: 22,
  PAYER_NAME: 20,
  FEE: 10,
};

export type ReasonCode = keyof typeof WEIGHTS;

export interface Reason {
  code: ReasonCode;
  text: string;
}

export interface Proposal {
  kind: SuggestionKind;
  summary: string;
  reasons: (Reason | false | undefined)[];
  /** What speaks against it, in the units of the weights. */
  doubt?: number;
  parts: Omit<Plain<MatchBankLineInput>, 'lineId'>;
  customerId?: string | null;
  invoiceIds?: string[];
  remainder?: bigint;
}

export interface Suggestion extends Proposal {
  reasons: Reason[];
  input: Plain<MatchBankLineInput>;
  currency: Currency;
}

/** The likeliest first, each with one reason of a kind. Of two that do the same, the likelier stays. */
export function ranked(proposals: Proposal[]): (Proposal & { reasons: Reason[] })[] {
  const scored = proposals.map((proposal) => {
    const given = proposal.reasons.filter((reason) => reason !== false && reason !== undefined);
    const reasons = given
      .filter(({ code }, index) => given.findIndex((other) => other.code === code) === index)
      .sort((left, right) => WEIGHTS[right.code] - WEIGHTS[left.code]);
    const score = reasons.reduce((total, { code }) => total + WEIGHTS[code], -(proposal.doubt ?? 0));
    return { proposal: { ...proposal, reasons }, score };
  });
  const seen = new Set<string>();
  return scored
    .sort((left, right) => right.score - left.score)
    .map(({ proposal }) => proposal)
    .filter(({ parts }) => !seen.has(JSON.stringify(parts)) && seen.add(JSON.stringify(parts)));
}

/** A shortfall up to the first is likelier a fee than a part payment. Beyond the second, it is not taken for one. */
export const [LIKELY_FEE_PERCENT, MAX_FEE_PERCENT] = [3n, 20n];

export function isWithinPercent(amount: bigint, of: bigint, percent: bigint): boolean {
  return abs(of - amount) * 100n <= of * percent;
}
