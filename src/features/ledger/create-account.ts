import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { Account } from './account.entity';
import { CreateAccountInput } from './api/account.types';
import { stageAccount } from './stage-account';

/** Reports list every account, so their number bounds a report's size. */
export const MAX_ACCOUNTS = 5_000;

interface Loaded {
  byCode: RowsBy<Account>;
  accountCount: number;
}

export const createAccount: Operation<CreateAccountInput, { account: Account }, Loaded> = {
  name: 'createAccount',
  input: CreateAccountInput,
  returns: { account: Account },

  async load(transaction, inputs) {
    const [byCode, accountCount] = await Promise.all([
      transaction.findEach(Account, 'code', pluck(inputs, 'code')),
      transaction.select(Account).getCount(),
    ]);
    return { byCode, accountCount };
  },

  decide(books, { code, name, type, number }, loaded) {
    const existing = loaded.byCode.get(code);
    if (existing) {
      throw new Refusal('DUPLICATE', ['code'], `There is already an account with the code ${code}.`, existing.id);
    }
    if (loaded.accountCount >= MAX_ACCOUNTS) {
      throw new Refusal('INVALID_INPUT', [], `A tenant has at most ${MAX_ACCOUNTS} accounts.`);
    }

    const account = stageAccount(books, { code, name, type, number });
    loaded.byCode.set(code, account);
    loaded.accountCount++;
    return { account };
  },
};
