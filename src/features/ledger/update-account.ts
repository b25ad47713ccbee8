import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { JsonObject } from '../../platform/values/json';
import { found } from '../../platform/values/refusal';
import { metadataWithIds, storeMetadata } from '../../platform/writer/metadata';
import type { Operation } from '../../platform/writer/operation';
import { Account } from './account.entity';
import { UpdateAccountInput } from './api/account.types';
import { accountSnapshot } from './stage-account';

interface Loaded {
  byCode: RowsBy<Account>;
  metadataOf: Map<Account, JsonObject | null | undefined>;
}

export const updateAccount: Operation<UpdateAccountInput, { account: Account }, Loaded> = {
  name: 'updateAccount',
  input: UpdateAccountInput,
  returns: { account: Account },

  async load(transaction, inputs) {
    const byCode = await transaction.findEach(Account, 'code', pluck(inputs, 'code'));
    const accounts = [...byCode.values()];
    const values = await metadataWithIds(transaction, pluck(accounts, 'metadataId'));
    return { byCode, metadataOf: new Map(accounts.map((account, index) => [account, values[index]])) };
  },

  decide(books, input, { byCode, metadataOf }) {
    const account = found(byCode.get(input.code), 'account', ['code']);
    const { name = account.name, number = account.number } = input;
    const before = { metadata: metadataOf.get(account) ?? null, metadataId: account.metadataId };
    const { metadata, metadataId } = storeMetadata(books, input.metadata, before);
    if (name !== account.name || number !== account.number || metadataId !== account.metadataId) {
      books.update(account, { name, number, metadataId });
      metadataOf.set(account, metadata);
      books.emit('account.updated', accountSnapshot(account));
    }
    return { account };
  },
};
