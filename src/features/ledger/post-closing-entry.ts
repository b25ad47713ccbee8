import type { Transaction } from '../../platform/database/transaction';
import { groupBy, pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { type Day, latest } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { withinLimit } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { Account } from './account.entity';
import { PostClosingEntryInput } from './api/transaction.types';
import { netDebitsByCode } from './balances';
import { isParent, isRevenueOrExpense, RETAINED_EARNINGS } from './chart';
import { type ClosingLine, closingLines } from './closing-entries';
import { currenciesInUse } from './currencies-in-use';
import { imbalancesOf } from './exchange';
import { LedgerTransaction } from './ledger-transaction.entity';
import type { PostingLine } from './post';
import { postManualEntry } from './post-transaction';
import { postingDate, refuseBefore } from './posting-date';
import { loadStandardAccount } from './standard-accounts';
import { topLevelAccounts } from './top-level';

/** Each may take a line in each currency, and all of them are written under the tenant's lock. */
const MAX_SUB_ACCOUNTS = 10_000;

/** Empties every revenue and expense account into retained earnings, in each currency. */
export const postClosingEntry: Operation<PostClosingEntryInput, { transaction: LedgerTransaction }> = {
  name: 'postClosingEntry',
  input: PostClosingEntryInput,
  returns: { transaction: LedgerTransaction },

  async decide(books, { through, effectiveOn: requested }) {
    const { transaction, tenant } = books;
    const field = requested ? 'effectiveOn' : 'through';
    const effectiveOn = postingDate(books, requested ?? through, field);
    refuseBefore(through, effectiveOn, field, 'the earnings to close end');

    const later = (await closingLines(transaction, { from: through }, 'asPosted')).filter(
      (line) => line.effectiveOn > through,
    );
    refuseIfClosed(later.filter((line) => line.through > through));
    const postedLate = later.filter((line) => line.through <= through);
    // Until it was reversed, the old one still counts.
    const reversedOn = later.reduce(
      (day, line) => latest(day, line.effectiveOn > line.closesOn ? line.effectiveOn : null),
      through,
    );
    refuseBefore(reversedOn, effectiveOn, 'effectiveOn', 'an earlier closing entry was reversed');

    const lines = await emptyingLines(transaction, tenant.currency, through, postedLate);
    if (lines.length === 0) {
      const message = `There is nothing to close: no revenue or expense account has a balance on ${through}.`;
      throw new Refusal('INVALID_INPUT', ['through'], message);
    }
    const { code } = (await loadStandardAccount(transaction, RETAINED_EARNINGS))(books);
    lines.push(
      ...imbalancesOf(lines).map(({ currency, amount }) => ({ accountCode: code, currency, amount: -amount })),
    );
    for (const { amount, currency } of lines) withinLimit(amount, currency, ['through']);
    const description = `Closing entry for the earnings through ${through}`;
    return { transaction: postManualEntry(books, { description, effectiveOn, lines, isClosing: true, through }) };
  },
};

/** A later closing entry has moved these earnings too, unless it was reversed. */
function refuseIfClosed(later: ClosingLine[]): void {
  for (const lines of byAccount(later).values()) {
    if (sum(lines, ({ amount }) => amount) !== 0n) {
      const { closesOn, through } = present(lines.at(-1));
      const message = `A closing entry dated ${closesOn} covers the earnings through ${through}. Reverse it first, or close through that day.`;
      throw new Refusal('INVALID_INPUT', ['through'], message);
    }
  }
}

/** `postedLate` closes or reopens these earnings after their last day, so it is not in that day's balances. */
async function emptyingLines(
  transaction: Transaction,
  tenantCurrency: Currency,
  through: Day,
  postedLate: ClosingLine[],
): Promise<PostingLine[]> {
  const codes = await codesToEmpty(transaction);
  const late = byAccount(postedLate);
  const lines: PostingLine[] = [];
  for (const currency of await currenciesInUse(transaction, tenantCurrency)) {
    const balances = await netDebitsByCode(transaction, codes, currency, through);
    for (const accountCode of codes) {
      const open =
        present(balances.get(accountCode)) + sum(late.get(currency + accountCode) ?? [], ({ amount }) => amount);
      if (open !== 0n) lines.push({ accountCode, currency, amount: -open });
    }
  }
  return lines;
}

/** A parent takes no entries, so each of its sub-accounts is emptied. */
async function codesToEmpty(transaction: Transaction): Promise<string[]> {
  const accounts = (await topLevelAccounts(transaction)).filter(isRevenueOrExpense);
  if (accounts.reduce((count, { subAccountCount }) => count + subAccountCount, 0) > MAX_SUB_ACCOUNTS) {
    const message = `A closing entry empties at most ${MAX_SUB_ACCOUNTS} sub-accounts of revenue and expenses. Close these books in parts, by postTransaction with closing: true.`;
    throw new Refusal('INVALID_INPUT', [], message);
  }
  const subAccounts = await transaction.findAll(Account, 'parentCode', pluck(accounts.filter(isParent), 'code'));
  return pluck([...accounts.filter((account) => !isParent(account)), ...subAccounts], 'code');
}

function byAccount(lines: ClosingLine[]): Map<string, ClosingLine[]> {
  return groupBy(lines, ({ currency, accountCode }) => currency + accountCode);
}
