import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { loadUses, type UseOf } from './account-uses';
import { Account } from './account.entity';
import { CreateAccountInput } from './api/account.types';
import { lastTotalsOf } from './balances';
import { refuseArchivedAccount } from './postable';
import { stageAccount } from './stage-account';
import { selectTopLevel } from './top-level';

/** Reports list every account of the top level, so their number bounds a report's size. */
export const MAX_ACCOUNTS = 5_000;

interface Loaded {
  byCode: RowsBy<Account>;
  topLevelCount: number;
  /** These two know only the accounts that would get their first sub-account. */
  codesWithEntries: Set<string>;
  useOf: UseOf;
}

export const createAccount: Operation<CreateAccountInput, { account: Account }, Loaded> = {
  name: 'createAccount',
  input: CreateAccountInput,
  returns: { account: Account },

  async load(transaction, inputs, opening) {
    const parentCodes = pluck(inputs, 'parentCode');
    const [byCode, topLevelCount] = await Promise.all([
      transaction.findEach(Account, 'code', [...pluck(inputs, 'code'), ...parentCodes]),
      parentCodes.every(Boolean) ? 0 : selectTopLevel(transaction).getCount(),
    ]);
    const newParents = [...new Set(parentCodes)].flatMap((code) =>
      code && byCode.get(code)?.subAccountCount === 0 ? code : [],
    );
    const [totals, useOf] = await Promise.all([
      lastTotalsOf(transaction, newParents),
      loadUses(transaction, newParents, opening),
    ]);
    return { byCode, topLevelCount, codesWithEntries: new Set(pluck(totals, 'code')), useOf };
  },

  decide(books, input, loaded) {
    const { code, name, type, number, metadata, parentCode } = input;
    const existing = loaded.byCode.get(code);
    if (existing) {
      throw new Refusal('DUPLICATE', ['code'], `There is already an account with the code ${code}.`, existing.id);
    }
    const parent = parentCode ? found(loaded.byCode.get(parentCode), 'account', ['parentCode']) : undefined;
    if (parent) {
      refuseAsParent(parent, loaded);
      refuseMisfit(input, parent);
      books.update(parent, { subAccountCount: parent.subAccountCount + 1 });
    } else if (loaded.topLevelCount < MAX_ACCOUNTS) {
      loaded.topLevelCount++;
    } else {
      const message = `A tenant has at most ${MAX_ACCOUNTS} accounts. Sub-accounts do not count, so give a parentCode.`;
      throw new Refusal('INVALID_INPUT', [], message);
    }

    const noOverdraft = input.noOverdraft ?? parent?.noOverdraft;
    const account = stageAccount(books, { code, name, type, number, metadata, parentCode, noOverdraft });
    loaded.byCode.set(code, account);
    return { account };
  },
};

function refuseAsParent(parent: Account, { codesWithEntries, useOf }: Loaded): void {
  refuseArchivedAccount(parent, ['parentCode']);
  const { code, parentCode } = parent;
  const obstacle =
    (parentCode !== null ? `is a sub-account of ${parentCode}` : useOf(parent)) ??
    (codesWithEntries.has(code) ? 'has entries of its own' : undefined);
  if (obstacle) throw new Refusal('INVALID_INPUT', ['parentCode'], `${code} cannot be a parent: it ${obstacle}.`);
}

function refuseMisfit({ type, noOverdraft }: CreateAccountInput, parent: Account): void {
  if (type !== parent.type) {
    const message = `A sub-account has its parent's type, and that of ${parent.code} is ${parent.type}.`;
    throw new Refusal('INVALID_INPUT', ['type'], message);
  }
  if (parent.noOverdraft && noOverdraft === false) {
    const message = `${parent.code} allows no overdraft, and that binds all of its sub-accounts.`;
    throw new Refusal('INVALID_INPUT', ['noOverdraft'], message);
  }
}
