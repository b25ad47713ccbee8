import { present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import type { Plain } from '../../platform/writer/operation';
import { OPENING_BALANCES } from '../invoices/accounts';
import type { PostTransactionInput } from '../ledger/api/transaction.types';
import { toEntryInput } from '../ledger/journal';
import type { PostingLine } from '../ledger/post';

/** A manual entry with these lines of one currency. `opening-balances` takes what they leave. */
export function againstOpeningBalances(
  description: string,
  effectiveOn: Day,
  lines: PostingLine[],
): Plain<PostTransactionInput> {
  const rest = {
    accountCode: OPENING_BALANCES,
    currency: present(lines[0]).currency,
    amount: -sum(lines, (line) => line.amount),
  };
  const entries = [...lines, rest].filter(({ amount }) => amount !== 0n).map(toEntryInput);
  return { description, effectiveOn, entries };
}
