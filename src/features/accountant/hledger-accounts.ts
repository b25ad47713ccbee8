import { indexBy, present } from '../../platform/values/collections';
import type { Account } from '../ledger/account.entity';
import { isParent } from '../ledger/chart';

/** hledger tells an account's type by these names. */
const ROOTS: Record<Account['type'], string> = {
  ASSET: 'assets',
  LIABILITY: 'liabilities',
  EQUITY: 'equity',
  REVENUE: 'revenues',
  EXPENSE: 'expenses',
};

export type NameOf = (code: string, parentCode: string | null) => string;

/** Names accounts for hledger, where a colon makes a level. A sub-account stands below its parent. */
export function hledgerNames(topLevel: Account[]): NameOf {
  const byCode = indexBy(topLevel, ({ code }) => code);
  // hledger would count an account `wallets:fees` towards a parent `wallets`, so that parent takes another name.
  const crowded = new Set(
    topLevel.flatMap(({ type, code }) =>
      Array.from(code.matchAll(/:/g), ({ index }) => byCode.get(code.slice(0, index))).filter(
        (above) => above?.type === type && isParent(above),
      ),
    ),
  );
  return (code, parentCode) => {
    const top = present(byCode.get(parentCode ?? code));
    const name = `${ROOTS[top.type]}:${top.code}${crowded.has(top) ? ' (sub-accounts)' : ''}`;
    return parentCode === null ? name : `${name}:${code}`;
  };
}
