import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { describeMoney } from '../../platform/values/money';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { loadUses, type UseOf } from './account-uses';
import { Account } from './account.entity';
import { AccountCodeInput } from './api/account.types';
import { lastTotalsOf } from './balances';
import { onNormalSide } from './chart';
import { refuseArchivedAccount } from './postable';
import { accountSnapshot } from './stage-account';

type Archiving<Loaded> = Operation<AccountCodeInput, { account: Account }, Loaded>;

interface Loaded {
  byCode: RowsBy<Account>;
  totals: Awaited<ReturnType<typeof lastTotalsOf>>;
  useOf: UseOf;
  /** By the parent's code. */
  archivedCounts: Map<string | null, number>;
}

export const archiveAccount: Archiving<Loaded> = {
  name: 'archiveAccount',
  input: AccountCodeInput,
  returns: { account: Account },

  async load(transaction, inputs, opening) {
    const codes = [...new Set(pluck(inputs, 'code'))];
    const [byCode, totals, useOf, archivedCounts] = await Promise.all([
      transaction.findEach(Account, 'code', codes),
      lastTotalsOf(transaction, codes),
      loadUses(transaction, codes, opening),
      countArchivedUnder(transaction, codes),
    ]);
    return { byCode, totals, useOf, archivedCounts };
  },

  decide(books, { code }, loaded) {
    const account = found(loaded.byCode.get(code), 'account', ['code']);
    if (account.archivedAt !== null) return { account };
    const obstacle = obstacleTo(account, loaded);
    if (obstacle) throw new Refusal('ACCOUNT_IN_USE', ['code'], `${code} cannot be archived: it ${obstacle}.`);

    setArchived(books, account, true);
    loaded.archivedCounts.set(account.parentCode, (loaded.archivedCounts.get(account.parentCode) ?? 0) + 1);
    return { account };
  },
};

export const restoreAccount: Archiving<RowsBy<Account>> = {
  name: 'restoreAccount',
  input: AccountCodeInput,
  returns: { account: Account },

  async load(transaction, inputs) {
    const accounts = await transaction.findAll(Account, 'code', pluck(inputs, 'code'));
    const parents = await transaction.findAll(Account, 'code', pluck(accounts, 'parentCode'));
    return new Map([...accounts, ...parents].map((account) => [account.code, account]));
  },

  decide(books, { code }, byCode) {
    const account = found(byCode.get(code), 'account', ['code']);
    const parent = byCode.get(account.parentCode);
    if (parent) refuseArchivedAccount(parent, ['code']);
    if (account.archivedAt !== null) setArchived(books, account, false);
    return { account };
  },
};

function obstacleTo(account: Account, { totals, useOf, archivedCounts }: Loaded): string | undefined {
  if (account.subAccountCount > (archivedCounts.get(account.code) ?? 0))
    return 'has sub-accounts that are not archived';
  const held = totals.find(({ code, netDebit }) => code === account.code && netDebit !== 0n);
  return (
    useOf(account) ?? (held && `has a balance of ${describeMoney(onNormalSide(account, held.netDebit), held.currency)}`)
  );
}

async function countArchivedUnder(transaction: Transaction, codes: string[]): Promise<Loaded['archivedCounts']> {
  const rows = await transaction.query<{ parent: string; count: number }>(
    `SELECT parent, (
       SELECT count(*)::integer FROM accounts WHERE parent_code = parent AND tenant_id = $1 AND archived_at IS NOT NULL
     ) AS count FROM unnest($2::text[]) AS parent`,
    [transaction.tenantId, codes],
  );
  return new Map(rows.map(({ parent, count }) => [parent, count]));
}

function setArchived(books: Books, account: Account, isArchived: boolean): void {
  books.update(account, { archivedAt: isArchived ? books.now : null });
  books.emit(isArchived ? 'account.archived' : 'account.restored', accountSnapshot(account));
}
