import { pick } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Snapshot } from '../../platform/writer/event.entity';
import type { Operation } from '../../platform/writer/operation';
import type { AccountUse } from '../ledger/account-uses';
import { loadStandardAccount } from '../ledger/standard-accounts';
import { BANK_FEES } from '../payments/accounts';
import { checkReceivingAccount, loadReceivingAccounts, receivingAccountCode } from '../payments/receiving-account';
import { tidyAccountNumber } from './account-numbers';
import { BankAccountIdInput, CreateBankAccountInput, UpdateBankAccountInput } from './api/bank-account.types';
import { BankAccount } from './bank-account.entity';

/** They are listed on one page. */
const MAX_BANK_ACCOUNTS = 250;

interface Result {
  bankAccount: BankAccount;
}

const returns = { bankAccount: BankAccount };

export const createBankAccount: Operation<CreateBankAccountInput, Result> = {
  name: 'createBankAccount',
  input: CreateBankAccountInput,
  returns,

  check: ({ accountCode }) => checkReceivingAccount(accountCode),

  async decide(books, input) {
    const { name, currency } = input;
    const accountCode = receivingAccountCode(
      await loadReceivingAccounts(books.transaction, [input]),
      input.accountCode,
    );
    const number = input.number ? tidyAccountNumber(input.number) : null;
    const others = await books.transaction.select(BankAccount).getMany();
    if (others.length >= MAX_BANK_ACCOUNTS) {
      throw new Refusal('INVALID_INPUT', [], `A tenant has at most ${MAX_BANK_ACCOUNTS} bank accounts.`);
    }
    const holder = others.find((other) => other.accountCode === accountCode && other.currency === currency);
    if (holder) {
      const message = `The ledger account ${accountCode} already stands for "${holder.name}" in ${currency}. Give each bank account a ledger account of its own, so that the two can be reconciled.`;
      throw new Refusal('DUPLICATE', ['accountCode'], message, holder.id);
    }
    refuseTakenNumber(others, { number, currency });

    // A rule or a line for the bank's charges needs it, and a firm that made its own would end up with two.
    (await loadStandardAccount(books.transaction, BANK_FEES))(books);
    const bankAccount = books.insert(BankAccount, {
      id: books.newId(BankAccount),
      name,
      accountCode,
      currency,
      number,
      csvLayout: null,
      createdAt: books.now,
      archivedAt: null,
    });
    books.emit('bank_account.created', snapshotOf(bankAccount));
    return { bankAccount };
  },
};

export const updateBankAccount: Operation<UpdateBankAccountInput, Result> = {
  name: 'updateBankAccount',
  input: UpdateBankAccountInput,
  returns,

  async decide(books, { bankAccountId, name, number: typed }) {
    const bankAccount = await loadBankAccount(books, bankAccountId);
    const number = typed && tidyAccountNumber(typed);
    const others = (await books.transaction.select(BankAccount).getMany()).filter((other) => other !== bankAccount);
    if (number) refuseTakenNumber(others, { number, currency: bankAccount.currency });
    books.update(bankAccount, { name, number });
    books.emit('bank_account.updated', snapshotOf(bankAccount));
    return { bankAccount };
  },
};

export const archiveBankAccount: Operation<BankAccountIdInput, Result> = {
  name: 'archiveBankAccount',
  input: BankAccountIdInput,
  returns,

  async decide(books, { bankAccountId }) {
    const bankAccount = await loadBankAccount(books, bankAccountId);
    if (!bankAccount.archivedAt) {
      books.update(bankAccount, { archivedAt: books.now });
      books.emit('bank_account.archived', snapshotOf(bankAccount));
    }
    return { bankAccount };
  },
};

export const restoreBankAccount: Operation<BankAccountIdInput, Result> = {
  name: 'restoreBankAccount',
  input: BankAccountIdInput,
  returns,

  async decide(books, { bankAccountId }) {
    const bankAccount = await loadBankAccount(books, bankAccountId);
    if (bankAccount.archivedAt) {
      refuseTakenNumber(await books.transaction.select(BankAccount).getMany(), bankAccount);
      books.update(bankAccount, { archivedAt: null });
      books.emit('bank_account.restored', snapshotOf(bankAccount));
    }
    return { bankAccount };
  },
};

export async function loadBankAccount({ transaction }: Pick<Books, 'transaction'>, id: string): Promise<BankAccount> {
  return found(await transaction.find(BankAccount, id), 'bank account', ['bankAccountId']);
}

export const accountsOfBanks: AccountUse = async (transaction) => {
  const inUse = await transaction.select(BankAccount).andWhere('item.archived_at IS NULL').getMany();
  return inUse.map(({ id, accountCode }) => [accountCode, `stands for the bank account ${id}`]);
};

/** One statement could otherwise be imported into both, and its money booked twice. */
function refuseTakenNumber(
  others: BankAccount[],
  { number, currency }: Pick<BankAccount, 'number' | 'currency'>,
): void {
  const holder =
    number && others.find((other) => !other.archivedAt && other.number === number && other.currency === currency);
  if (holder) {
    throw new Refusal('DUPLICATE', ['number'], `"${holder.name}" already has this number, in ${currency}.`, holder.id);
  }
}

function snapshotOf(bankAccount: BankAccount): Snapshot {
  return pick(bankAccount, ['id', 'name', 'accountCode', 'currency', 'number']);
}
