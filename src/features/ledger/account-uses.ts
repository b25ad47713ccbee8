// An account stops taking entries when it is archived, or gets its first sub-account. This finds what stands in the way.
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import type { OpenedBooks } from '../../platform/writer/operation';
import type { Account } from './account.entity';
import { isStartingAccount } from './standard-accounts';

/**
 * Tells which of these accounts a later feature is still going to post to. For each such code, it gives words that
 * follow the code in a sentence, such as "has open holds". It runs in a `load`, under the tenant's lock.
 */
export type AccountUse = (
  transaction: Transaction,
  codes: string[],
  opening: Promise<OpenedBooks>,
) => Promise<[code: string, use: string][]>;

declare module '../../platform/features' {
  interface Feature {
    accountUses?: AccountUse[];
  }
}

/** Gives the reason why an account must go on taking entries, if there is one. */
export type UseOf = (account: Account) => string | undefined;

export async function loadUses(
  transaction: Transaction,
  codes: string[],
  opening: Promise<OpenedBooks>,
): Promise<UseOf> {
  const finders = codes.length > 0 ? declared('accountUses') : [];
  const uses = new Map((await Promise.all(finders.map((find) => find(transaction, codes, opening)))).flat());
  return (account) =>
    isStandard(account) ? 'is a standard account, which the server posts to' : uses.get(account.code);
}

function isStandard({ code, role }: Account): boolean {
  return role !== null || isStartingAccount(code);
}
