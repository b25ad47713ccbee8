import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { groupBy, pluck } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import { found, Refusal } from '../../platform/values/refusal';
import { Account } from '../ledger/account.entity';
import { refuseUnpostable } from '../ledger/postable';
import { FEE_REVENUE, REVENUE, TAX_PAYABLE } from './accounts';
import type { Totals } from './pricing';

/** What a document's lines put in each account other than `revenue`. Minor units, as digits. */
export type AccountNets = Record<string, string>;

type GivenLines = readonly { accountCode?: string }[];

export function loadRevenueAccounts(
  transaction: Transaction,
  inputs: readonly { lines?: GivenLines }[],
): Promise<RowsBy<Account>> {
  const codes = inputs.flatMap(({ lines = [] }) => pluck(lines, 'accountCode'));
  return transaction.findEach(Account, 'code', codes);
}

/** An account's type never changes. If it is archived later, the posting itself is refused. */
export function checkRevenueAccounts(accounts: RowsBy<Account>, lines: GivenLines): void {
  lines.forEach(({ accountCode }, index) => {
    if (accountCode === undefined) return;
    const path = ['lines', index, 'accountCode'];
    const account = found(accounts.get(accountCode), 'account', path);
    refuseUnpostable(account, path);
    const { type } = account;
    if (type !== 'REVENUE') {
      throw new Refusal('INVALID_INPUT', path, `A line posts to a REVENUE account, and ${accountCode} is ${type}.`);
    }
    if (accountCode === FEE_REVENUE) {
      throw new Refusal('INVALID_INPUT', path, `${FEE_REVENUE} is kept for the platform fee. Name another account.`);
    }
  });
}

/** Null if it all goes to `revenue`. */
export function accountNetsOf(lines: readonly { accountCode: string | null; net: bigint }[]): AccountNets | null {
  if (lines.every(({ accountCode }) => accountCode === null)) return null;
  const nets = [...groupBy(lines, (line) => line.accountCode ?? REVENUE)]
    .map(([code, group]) => [code, String(sum(group, (line) => line.net))] as const)
    .filter(([code, net]) => code !== REVENUE && net !== '0');
  return nets.length > 0 ? Object.fromEntries(nets) : null;
}

/** The revenue, fee and tax of a document by account: credits for an invoice, and debits for a credit note. */
export function saleEntries(
  side: 'credit' | 'debit',
  { subtotal, platformFee, tax }: Totals,
  accountNets: AccountNets | null,
): Record<string, bigint> {
  const sign = side === 'debit' ? 1n : -1n;
  const own = Object.entries(accountNets ?? {}).map(([code, net]) => [code, sign * BigInt(net)] as const);
  return {
    [REVENUE]: sign * subtotal - sum(own, ([, amount]) => amount),
    ...Object.fromEntries(own),
    [FEE_REVENUE]: sign * platformFee,
    [TAX_PAYABLE]: sign * tax,
  };
}
