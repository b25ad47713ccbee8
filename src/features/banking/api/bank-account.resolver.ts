import { Arg, Resolver, Root } from 'type-graphql';
import { type Listing, type Page, whereGiven } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { IdArg, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { present } from '../../../platform/values/collections';
import { Account } from '../../ledger/account.entity';
import { AccountObjectType } from '../../ledger/api/account.types';
import { BankAccount } from '../bank-account.entity';
import { archiveBankAccount, createBankAccount, restoreBankAccount, updateBankAccount } from '../bank-accounts';
import { BankAccountConnection, BankAccountPayload, BankAccountType } from './bank-account.types';

const OLDEST_FIRST: Listing<BankAccount> = { entity: BankAccount, keys: ['id'], direction: 'ASC' };

@Resolver(() => BankAccountType)
export class BankAccountResolver {
  @QueryFor('READER', () => BankAccountType, 'One bank account, or null if there is none.', { nullable: true })
  bankAccount(@IdArg() id: string, @Reads() reader: Reader): Promise<BankAccount | undefined> {
    return reader.find(BankAccount, id);
  }

  @QueryFor('READER', () => BankAccountConnection, 'Bank accounts, oldest first.')
  bankAccounts(
    @Arg('archived', () => Boolean, { nullable: true, description: 'Only archived ones, or only the others.' })
    archived: boolean | null | undefined,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<BankAccount>> {
    return reader.page(OLDEST_FIRST, args, whereGiven({ '(item.archived_at IS NOT NULL) = ?': archived }));
  }

  @Relation(() => AccountObjectType, 'The asset account that stands for it in the ledger.')
  async account(@Root() { accountCode }: BankAccount, @Reads() reader: Reader): Promise<Account> {
    return present(await reader.findBy(Account, 'code', accountCode));
  }
}

export const bankAccountMutations = mutationsFor('WRITER', BankAccountPayload, [
  [createBankAccount, 'Adds a bank account.'],
  [updateBankAccount, "Changes a bank account's name or number."],
  [archiveBankAccount, 'Stops imports into a bank account. Its lines stay, and can still be matched.'],
  [restoreBankAccount, 'Brings an archived bank account back.'],
]);
