import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import type { Account } from './account.entity';
import { netDebitsOf } from './balances';
import { topLevelAccounts } from './top-level';

export interface TrialBalance {
  currency: Currency;
  rows: { account: Account; currency: Currency; debit: bigint; credit: bigint }[];
  totalDebits: bigint;
  totalCredits: bigint;
  balanced: boolean;
}

/** Every account of the top level, by code. */
export async function trialBalance(
  transaction: Transaction,
  currency: Currency,
  asOf?: Day | null,
): Promise<TrialBalance> {
  const accounts = await topLevelAccounts(transaction);
  return trialBalanceOf(accounts, await netDebitsOf(transaction, pluck(accounts, 'code'), currency, asOf), currency);
}

/** `balances` has each account's debits less credits. */
export function trialBalanceOf(accounts: Account[], balances: bigint[], currency: Currency): TrialBalance {
  const rows = accounts.map((account, index) => {
    const netDebit = present(balances[index]);
    return { account, currency, debit: netDebit > 0n ? netDebit : 0n, credit: netDebit < 0n ? -netDebit : 0n };
  });
  const totalDebits = sum(rows, (row) => row.debit);
  const totalCredits = sum(rows, (row) => row.credit);
  return { currency, rows, totalDebits, totalCredits, balanced: totalDebits === totalCredits };
}
