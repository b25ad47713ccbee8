import type { Transaction } from '../../platform/database/transaction';
import type { StoredFile } from '../uploads/file-types';
import { isSameAccount } from './account-numbers';
import { BankAccount } from './bank-account.entity';
import { readStatements } from './statements/read-statements';
import type { Reading, ReadingChoices } from './statements/reading';
import type { Statement } from './statements/statement';

export interface AccountChoices extends ReadingChoices {
  skipOtherAccounts?: boolean | null;
}

/** An upload's statements for one bank account, as the preview shows them and the import stores them. */
export async function readForAccount(
  transaction: Transaction,
  upload: StoredFile,
  bankAccount: BankAccount,
  choices: AccountChoices,
): Promise<Reading> {
  const reading = await readStatements(upload, {
    ...choices,
    currency: bankAccount.currency,
    remembered: bankAccount.csvLayout,
  });
  const { statements } = reading;
  const all = await transaction.select(BankAccount).getMany();
  const others = all.filter(({ id, archivedAt }) => id !== bankAccount.id && !archivedAt);
  const own = statements.filter((statement) => isFor(bankAccount, statement, others));
  const foreign = statements.find((statement) => !isFor(bankAccount, statement, others));

  if (foreign && own.length === 0) {
    reportForeign(reading, foreign, bankAccount, others);
    return reading;
  }
  if (foreign && !choices.skipOtherAccounts) {
    const message = `This file also holds a statement for ${describe(foreign)}. Leave other accounts out to import only those of "${bankAccount.name}".`;
    reading.report(message, ['skipOtherAccounts']);
  }
  if (!bankAccount.number) reportSeveralAccounts(reading, own, bankAccount);
  statements.length = 0;
  for (const statement of own) statements.push(statement);
  return reading;
}

/** A bank account with no number takes any statement that is not known to be another's. */
function isFor({ number, currency }: BankAccount, statement: Statement, others: BankAccount[]): boolean {
  if (statement.currency !== currency) return false;
  if (!statement.accountNumber) return true;
  return number ? isSameAccount(number, statement.accountNumber) : !ownerOf(statement, others);
}

function ownerOf({ accountNumber, currency }: Statement, accounts: BankAccount[]): BankAccount | undefined {
  return accounts.find(
    (each) => each.currency === currency && each.number && accountNumber && isSameAccount(each.number, accountNumber),
  );
}

function reportForeign(reading: Reading, statement: Statement, bankAccount: BankAccount, others: BankAccount[]): void {
  const { name, number, currency } = bankAccount;
  const owner = ownerOf(statement, others);
  const advice = owner ? `Import it into "${owner.name}".` : 'Choose another bank account, or add one.';
  if (statement.currency !== currency) {
    const message = `This statement is in ${statement.currency}, but "${name}" is in ${currency}. ${advice}`;
    reading.report(message, ['bankAccountId'], 'CURRENCY_MISMATCH');
  } else {
    const difference = number ? `, but "${name}" has the number ${number}` : '';
    reading.report(`This statement is for ${describe(statement)}${difference}. ${advice}`, ['bankAccountId']);
  }
}

function reportSeveralAccounts(reading: Reading, statements: Statement[], { name }: BankAccount): void {
  const [first, ...rest] = new Set(statements.flatMap(({ accountNumber }) => accountNumber ?? []));
  const second = first && rest.find((number) => !isSameAccount(first, number));
  if (second) {
    const message = `This file holds statements for the accounts ${first} and ${second}. Give "${name}" its number, so that they can be told apart.`;
    reading.report(message, ['bankAccountId']);
  }
}

function describe({ accountNumber, currency }: Statement): string {
  return `${accountNumber ? `the account ${accountNumber}` : 'an account'} in ${currency}`;
}
