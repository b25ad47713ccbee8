// How the clerk types in what a bank statement shows.
import type { BankLine } from '../outside/bank';
import type { Party } from '../outside/facts';
import { most, toMoney } from '../units';

export function isConverted({ line, currency }: Party & { line: BankLine }) {
  return line.currency !== currency;
}

/** The change in the account is left out where the amount and the fee give it. */
export function statedLine(
  line: BankLine,
  { currency }: Party,
  isObvious = line.currency === currency && !line.feeReturned,
) {
  const change = toMoney(most(line.change, -line.change), line.currency);
  return {
    fee: line.fee > 0n ? toMoney(line.fee, line.currency) : null,
    [line.change > 0n ? 'received' : 'paidOut']: isObvious ? null : change,
  };
}

/** Of money that goes back the way it came, a recall is the obvious case. */
export function statedReturn(line: BankLine, party: Party) {
  return statedLine(line, party, Boolean(line.isRecall));
}
