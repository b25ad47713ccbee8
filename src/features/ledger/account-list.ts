// The orders and filters of lists of accounts.
import { type Listing, narrowedByAll, newestFirst, whereGiven } from '../../platform/database/paging';
import { valueIndex } from '../../platform/lists/indexes';
import type { Selection, Viewer } from '../../platform/lists/selection';
import type { Searchable } from '../search/searchable';
import { termsOf } from '../search/spellings';
import { withSearch } from '../search/with-search';
import { Account } from './account.entity';
import type { AccountFilter } from './api/account-list.inputs';
import { IS_TOP_LEVEL } from './top-level';

export const SEARCHED_ACCOUNTS: Searchable = {
  table: 'accounts',
  texts: 'ARRAY[item.code, item.name, item.number]',
  changedBy: ['account.updated'],
};

export const BY_CODE: Listing<Account> = { entity: Account, keys: ['code'], direction: 'ASC' };
/** Search knows its newest match. In the order of codes, a page could pass a million rows before its first. */
const FOUND: Listing<Account> = { ...newestFirst(Account), orderName: 'FOUND' };

export function accountListing(filter: Readonly<AccountFilter>): Listing<Account> {
  return isSearch(filter) ? FOUND : BY_CODE;
}

export async function selectAccounts(viewer: Viewer, filter: Readonly<AccountFilter>): Promise<Selection<Account>> {
  const { search, parentCode, archived } = filter;
  const narrow = whereGiven<Account>({
    'item.parent_code = ?': parentCode,
    'item.archived_at IS NOT NULL': archived === true || undefined,
    'item.archived_at IS NULL': archived === false || undefined,
  });
  const also = (condition: string): Selection<Account>['narrow'] =>
    narrowedByAll(narrow, (query) => query.andWhere(condition));

  // The condition always holds, and is that of the index by id.
  if (isSearch(filter))
    return withSearch(viewer, SEARCHED_ACCOUNTS, search, { narrow: also("item.id < '~'"), indexes: [] });
  if (typeof parentCode !== 'string') return { narrow: also(IS_TOP_LEVEL) };
  return { narrow, indexes: [valueIndex('item.parent_code', parentCode)] };
}

function isSearch({ search }: Readonly<AccountFilter>): boolean {
  return termsOf(search ?? '').length > 0;
}
