import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { Account } from './account.entity';
import { UpdateAccountInput } from './api/account.types';
import { accountSnapshot } from './stage-account';

export const updateAccount: Operation<UpdateAccountInput, { account: Account }, RowsBy<Account>> = {
  name: 'updateAccount',
  input: UpdateAccountInput,
  returns: { account: Account },

  load: (transaction, inputs) => transaction.findEach(Account, 'code', pluck(inputs, 'code')),

  decide(books, input, byCode) {
    const account = found(byCode.get(input.code), 'account', ['code']);
    const { name = account.name, number = account.number } = input;
    if (name !== account.name || number !== account.number) {
      books.update(account, { name, number });
      books.emit('account.updated', accountSnapshot(account));
    }
    return { account };
  },
};
