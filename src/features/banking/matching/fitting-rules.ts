import type { Transaction } from '../../../platform/database/transaction';
import { decimalsOf } from '../../../platform/values/currency';
import { abs, type Decimal, MAX_PLACES, scale } from '../../../platform/values/decimal';
import { termsOf, textToSearch } from '../../search/spellings';
import type { BankAccount } from '../bank-account.entity';
import type { BankLine } from '../bank-line.entity';
import { BankRule } from './bank-rule.entity';
import { payerKey } from './matches';

/** Oldest first. */
export function findRules(transaction: Transaction): Promise<BankRule[]> {
  return transaction.select(BankRule).andWhere('item.deletedAt IS NULL').orderBy('item.id').getMany();
}

/** Gives the rules that fit a line of this account. Like a search, they ignore letter case and accents. */
export function rulesFor(account: BankAccount, rules: BankRule[]): (line: BankLine) => BankRule[] {
  const prepared = rules
    .filter(
      ({ bankAccountId, accountCode }) =>
        (bankAccountId ?? account.id) === account.id && accountCode !== account.accountCode,
    )
    .map((rule) => ({
      rule,
      isInText: finderOf(rule.text),
      isInName: finderOf(rule.counterparty),
      number: payerKey(rule.counterparty),
    }));
  if (prepared.length === 0) return () => [];

  return (line) => {
    const [text, name] = [textToSearch([line.text]), textToSearch([line.counterparty ?? ''])];
    const lineNumber = payerKey(line.counterpartyAccount);
    const fitting = prepared.filter(
      ({ rule, isInText, isInName, number }) =>
        isInText(text) && (isInName(name) || (number !== undefined && number === lineNumber)) && fitsAmount(rule, line),
    );
    return fitting.map(({ rule }) => rule);
  };
}

function finderOf(words: string | null): (searched: string) => boolean {
  if (words === null) return () => true;
  const terms = termsOf(words);
  return (searched) => terms.some((term) => searched.includes(term));
}

function fitsAmount({ direction, minimum, maximum }: BankRule, { amount, currency }: BankLine): boolean {
  const size = abs(amount) * 10n ** BigInt(MAX_PLACES - decimalsOf(currency));
  const bound = (limit: Decimal | null): bigint => (limit === null ? size : scale(limit, MAX_PLACES));
  return (direction === 'IN' ? amount > 0n : amount < 0n) && bound(minimum) <= size && size <= bound(maximum);
}
