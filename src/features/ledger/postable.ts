// Which accounts refuse postings.
import { type InputPath, Refusal } from '../../platform/values/refusal';
import { type BookRule, pathTo } from '../../platform/writer/book-rules';
import type { Account } from './account.entity';
import { isControlAccount, isParent } from './chart';

export function refuseControlAccount(code: string, path: InputPath): void {
  if (isControlAccount(code)) {
    throw new Refusal(
      'CONTROL_ACCOUNT',
      path,
      `${code} is a control account: it changes only through invoices and payments.`,
    );
  }
}

/** For whatever posts to an account, or names it for later postings. PostgreSQL would refuse those too. */
export function refuseUnpostable(
  account: Pick<Account, 'code' | 'subAccountCount' | 'archivedAt'>,
  path: InputPath,
): void {
  if (isParent(account)) throw parentRefusal(account.code, path);
  refuseArchivedAccount(account, path);
}

export function refuseArchivedAccount(
  { code, archivedAt }: Pick<Account, 'code' | 'archivedAt'>,
  path: InputPath,
): void {
  if (archivedAt !== null) throw archivedRefusal(code, path);
}

/** The same two refusals, for an operation that has not looked at the account. */
export const bookRules = Object.entries({ 'parent account': parentRefusal, 'archived account': archivedRefusal }).map(
  ([name, refusal]): BookRule<{ accountCode: string }> => ({
    name,
    refusal: ({ accountCode }, input) => refusal(accountCode, pathTo(input, /accountCode$/i, accountCode) ?? []),
  }),
);

function parentRefusal(code: string, path: InputPath): Refusal {
  const message = `${code} has sub-accounts, so it takes no entries of its own. Name one of those.`;
  return new Refusal('PARENT_ACCOUNT', path, message);
}

function archivedRefusal(code: string, path: InputPath): Refusal {
  return new Refusal('ACCOUNT_ARCHIVED', path, `The account ${code} is archived. Restore it first.`);
}
