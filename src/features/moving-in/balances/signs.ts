import { groupBy } from '../../../platform/values/collections';
import { sum } from '../../../platform/values/decimal';
import type { UserError } from '../../../platform/values/refusal';
import { onNormalSide } from '../../ledger/chart';
import type { Balance } from './bring-balances';

/**
 * One column of balances has debits above zero, or else each account above zero on its normal side, as a balance sheet
 * has. This turns the second kind into the first.
 */
export function withDebitsPositive(balances: Balance[]): Balance[] {
  if (balances.some(({ isSideStated }) => isSideStated) || isBalanced(balances)) return balances;
  const turned = balances.map((balance) => ({ ...balance, amount: onNormalSide(balance.account, balance.amount) }));
  return isBalanced(turned) || balances.every(({ amount }) => amount > 0n) ? turned : balances;
}

/** Credits above zero balance just as well, and would post everything to the wrong side. */
export function doubtsAboutSigns(balances: Balance[]): UserError[] {
  const unstated = balances.filter(({ isSideStated }) => !isSideStated);
  const ofDebitSide = unstated.filter(({ account }) => onNormalSide(account, 1n) > 0n);
  const isReversed = [...groupBy(ofDebitSide, ({ currency }) => currency).values()].map(
    (some) => sum(some, ({ amount }) => amount) < 0n,
  );
  if (isReversed.length === 0 || !isReversed.every(Boolean)) return [];
  const message =
    'Assets and expenses add up to less than zero. If the file has credits above zero, choose Credit for its column of balances, and otherwise Debit.';
  return [{ code: 'INVALID_INPUT', message, field: ['layout', 'columns'] }];
}

function isBalanced(balances: Balance[]): boolean {
  return [...groupBy(balances, ({ currency }) => currency).values()].every(
    (some) => sum(some, ({ amount }) => amount) === 0n,
  );
}
