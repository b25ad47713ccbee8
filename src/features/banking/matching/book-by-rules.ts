import { groupBy, pluck, present } from '../../../platform/values/collections';
import { daysApart } from '../../../platform/values/dates';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import { loadSteps } from '../../../platform/writer/steps';
import { postTransaction } from '../../ledger/post-transaction';
import { firstOpenDay } from '../../ledger/posting-date';
import type { BankAccount } from '../bank-account.entity';
import type { BankLine } from '../bank-line.entity';
import { describeLine, journalEntry } from './bookings';
import { findRules, rulesFor } from './fitting-rules';
import { MAX_DAYS_APART, stagedPostings, stageMatch } from './matches';
import { findOpenPostings } from './open-postings';

/** Only where the rules agree, the day is open, and the books do not seem to have the money already. */
export async function bookByRules(books: Books, account: BankAccount, lines: BankLine[]): Promise<void> {
  if (lines.length === 0) return;
  const { transaction } = books;
  const fitting = rulesFor(account, await findRules(transaction));
  const ruled = lines.flatMap((line) => {
    const rules = fitting(line);
    const rule = rules.find(({ isAutomatic }) => isAutomatic);
    const isClear = rule && rules.every(({ accountCode }) => accountCode === rule.accountCode);
    if (!isClear || line.isReturn || firstOpenDay(books, line.bookedOn) !== line.bookedOn) return [];
    const splits = [{ accountCode: rule.accountCode, amount: line.amount }];
    return { line, rule, input: journalEntry(account, splits, describeLine(line), line.bookedOn) };
  });
  if (ruled.length === 0) return;

  const candidates = pluck(ruled, 'line');
  const search = { around: pluck(candidates, 'bookedOn'), days: MAX_DAYS_APART, amounts: pluck(candidates, 'amount') };
  const open = groupBy(await findOpenPostings(transaction, account, search), ({ amount }) => amount);
  const posting = await loadSteps(books, postTransaction, pluck(ruled, 'input'));
  const posted = [];
  for (const { line, rule, input } of ruled) {
    if (open.get(line.amount)?.some(({ effectiveOn }) => daysApart(effectiveOn, line.bookedOn) <= MAX_DAYS_APART))
      continue;
    try {
      posted.push({ line, rule, journal: posting.run(input).transaction });
    } catch (error) {
      // It would overdraw an account, say. The line waits for a person.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  const postings = stagedPostings(books, account);
  for (const { line, rule, journal } of posted) {
    const entry = present(postings.get(journal.sequence));
    stageMatch(books, line, [{ entry, booked: { as: 'ENTRY', id: journal.id } }], 'RULE', rule.id);
  }
}
