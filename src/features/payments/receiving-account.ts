import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import { Account } from '../ledger/account.entity';
import { refuseControlAccount, refuseUnpostable } from '../ledger/postable';
import { CASH, REFUNDS_TO_RECOVER } from './accounts';

type Accounts = Map<string | undefined, Account>;

const PATH = ['accountCode'];

export function checkReceivingAccount(code = CASH): void {
  refuseControlAccount(code, PATH);
}

export function loadReceivingAccounts(transaction: Transaction, inputs: { accountCode?: string }[]): Promise<Accounts> {
  return transaction.findEach(Account, 'code', pluck(inputs, 'accountCode'));
}

/** The code asked for, or `cash`. It must be that of an asset account. */
export function receivingAccountCode(accounts: Accounts, code?: string): string {
  // Every tenant starts with this one, and it always takes entries.
  if (code === undefined) return CASH;
  const account = found(accounts.get(code), 'account', PATH);
  refuseUnpostable(account, PATH);
  const { type, role } = account;
  if (type !== 'ASSET') {
    throw new Refusal('INVALID_INPUT', PATH, `Money is received into an ASSET account, and ${code} is ${type}.`);
  }
  if (role === REFUNDS_TO_RECOVER.role) {
    throw new Refusal('INVALID_INPUT', PATH, `${code} holds what customers owe, so no money arrives there.`);
  }
  return code;
}
