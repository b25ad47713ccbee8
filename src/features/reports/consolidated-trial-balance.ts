import type { Transaction } from '../../platform/database/transaction';
import { sum } from '../../platform/values/decimal';
import { topLevelAccounts } from '../ledger/top-level';
import { type TrialBalance, trialBalanceOf } from '../ledger/trial-balance';
import { balancesOf } from './balance-sheet';
import type { DayScope } from './scope';
import { rateKindOf } from './translation/translate-entries';

/** The exchange gain stands in the place of `currency-exchange`, which every tenant with rates has. */
export async function consolidatedTrialBalance(transaction: Transaction, scope: DayScope): Promise<TrialBalance> {
  const accounts = await topLevelAccounts(transaction);
  const balances = await balancesOf(transaction, scope, accounts);
  const gain = sum(accounts, ({ code }) => balances.of(code));
  const netDebits = accounts.map((account) => (rateKindOf(account) === 'NONE' ? -gain : balances.of(account.code)));
  return trialBalanceOf(accounts, netDebits, scope.currency);
}
