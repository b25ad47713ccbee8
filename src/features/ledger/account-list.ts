// The orders and filters of lists of accounts.
import { type Listing, narrowedByAll, newestFirst, whereGiven } from '../../platform/database/paging';
import { equalsInOrder } from '../../platform/database/planner';
import type { ListIndex } from '../../platform/lists/index-choice';
import { valueIndex } from '../../platform/lists/indexes';
import { allOf } from '../../platform/lists/keyset';
import type { Selection, Viewer } from '../../platform/lists/selection';
import type { Searchable } from '../search/searchable';
import { termsOf } from '../search/spellings';
import { withSearch } from '../search/with-search';
import { Account } from './account.entity';
import type { AccountFilter } from './api/account-list.inputs';
import { IS_TOP_LEVEL } from './top-level';

const TEXTS = 'ARRAY[item.code, item.name, item.number]';

export const SEARCHED_ACCOUNTS: Searchable = {
  table: 'accounts',
  texts: TEXTS,
  // An erasure changes the name itself.
  textsOnceErased: TEXTS,
  changedBy: ['account.updated'],
};

export const BY_CODE: Listing<Account> = { entity: Account, keys: ['code'], direction: 'ASC' };
/** Search knows its newest match. In the order of codes, a page could pass a million rows before its first. */
const FOUND: Listing<Account> = { ...newestFirst(Account), orderName: 'FOUND' };

export function accountListing(filter: Readonly<AccountFilter>): Listing<Account> {
  return isSearch(filter) ? FOUND : BY_CODE;
}

export async function selectAccounts(viewer: Viewer, filter: Readonly<AccountFilter>): Promise<Selection<Account>> {
  const { search, parentCode, type, archived } = filter;
  const narrow = whereGiven<Account>({
    'item.parent_code = ?': parentCode,
    'item.type = ?': type,
    'item.archived_at IS NOT NULL': archived === true || undefined,
    'item.archived_at IS NULL': archived === false || undefined,
  });
  const also = (condition: string): Selection<Account>['narrow'] =>
    narrowedByAll(narrow, (query) => query.andWhere(condition));

  if (isSearch(filter)) {
    const indexes = (parentCode ?? type ?? archived) ? [familyIndex(filter)] : [];
    // The condition always holds, and is that of the index by id.
    return withSearch(viewer, SEARCHED_ACCOUNTS, search, { narrow: also("item.id < '~'"), indexes });
  }
  if (typeof parentCode !== 'string') return { narrow: also(IS_TOP_LEVEL) };
  if (type) {
    // They all have their parent's type, so a page of any other would pass every one of them.
    const [parent] = await (await viewer.transaction()).findAll(Account, 'code', [parentCode]);
    if (parent?.type !== type) return { narrow: also('false') };
  }
  return { narrow, indexes: [valueIndex('item.parent_code', parentCode)] };
}

/** Whether it asks for all sub-accounts of one parent, which has their number. */
export function isWholeFamily({ search, parentCode, type, archived }: Readonly<AccountFilter>): boolean {
  return typeof parentCode === 'string' && (search ?? type ?? archived ?? null) === null;
}

/** The accounts of the top level that fit, and their sub-accounts. They may be few, where a search matches a million. */
function familyIndex({ parentCode, type, archived }: Readonly<AccountFilter>): ListIndex {
  return ({ parameter }) => {
    const fits = allOf(
      parentCode && `code = ${parameter(parentCode)}`,
      type && `type = ${parameter(type)}`,
      'parent_code IS NULL',
    );
    const family = `
      SELECT top.code UNION ALL (
        SELECT code FROM accounts WHERE ${equalsInOrder('parent_code', 'top.code')} AND tenant_id = :tenantId
          ${archived ? 'AND archived_at IS NOT NULL' : ''} ORDER BY parent_code
      )`;
    const parts = `(SELECT code FROM accounts WHERE tenant_id = :tenantId AND ${fits}) AS top, LATERAL (${family}) AS part`;
    return { matches: { parts, where: 'item.code = part.code', columns: [] } };
  };
}

function isSearch({ search }: Readonly<AccountFilter>): boolean {
  return termsOf(search ?? '').length > 0;
}
