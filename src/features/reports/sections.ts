import type { Currency } from '../../platform/values/currency';
import { sum } from '../../platform/values/decimal';
import type { Account, AccountType } from '../ledger/account.entity';
import { onNormalSide } from '../ledger/chart';
import type { NetDebits } from './account-changes';

/** The accounts of one type, each positive on its normal side. */
export interface Section {
  currency: Currency;
  rows: { account: Account; currency: Currency; amount: bigint }[];
  total: bigint;
}

export function sectionOf(type: AccountType, accounts: Account[], netDebits: NetDebits, currency: Currency): Section {
  const rows = accounts
    .filter((account) => account.type === type)
    .map((account) => ({ account, currency, amount: onNormalSide(account, netDebits.of(account.code)) }));
  return { currency, rows, total: sum(rows, (row) => row.amount) };
}
