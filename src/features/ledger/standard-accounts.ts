import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { pluck } from '../../platform/values/collections';
import type { Books } from '../../platform/writer/books';
import { Account } from './account.entity';
import { stageAccount } from './stage-account';

/** It is in every new tenant's chart, unless it has a role. */
export type StandardAccount = Pick<Account, 'code' | 'name' | 'type'>;

/** It is made on first use, and found by its role. */
export interface AccountWithRole extends StandardAccount {
  role: Uppercase<string>;
  /** Describes the role in the API. */
  purpose: string;
}

// The platform has no use for accounts, so the ledger adds this field itself.
declare module '../../platform/features' {
  interface Feature {
    accounts?: (StandardAccount | AccountWithRole)[];
  }
}

export function startingAccounts(): StandardAccount[] {
  return declared('accounts').filter((account) => !('role' in account));
}

let startingCodes: Set<string> | undefined;

export function isStartingAccount(code: string): boolean {
  return (startingCodes ??= new Set(pluck(startingAccounts(), 'code'))).has(code);
}

export function purposeByRole(): Record<string, string> {
  const withRoles = declared('accounts').filter((account) => 'role' in account);
  return Object.fromEntries(withRoles.map(({ role, purpose }) => [role, purpose]));
}

/** Gives the account, and stages it if this is its first use. */
export type StandardAccountOf = (books: Books) => Account;

/** The tenant may own the usual code already, so a new account takes the first one that is free. */
export async function loadStandardAccount(
  transaction: Transaction,
  usual: AccountWithRole,
): Promise<StandardAccountOf> {
  const [existing] = await transaction.findAll(Account, 'role', [usual.role]);
  if (existing) return () => existing;

  // In ASCII the colon follows the digits.
  const range = { first: usual.code, last: `${usual.code}-:` };
  const similar = await transaction.select(Account).andWhere('item.code BETWEEN :first AND :last', range).getMany();
  const taken = new Set(pluck(similar, 'code'));
  let { code } = usual;
  for (let suffix = 2; taken.has(code); suffix++) code = `${usual.code}-${suffix}`;
  let staged: Account | undefined;
  return (books) => (staged ??= stageAccount(books, { ...usual, code }));
}
