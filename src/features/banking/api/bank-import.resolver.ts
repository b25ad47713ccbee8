import { Arg, ID, Int, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page, whereGiven } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { BankAccount } from '../bank-account.entity';
import { BankImport } from '../bank-import.entity';
import { importBankStatement } from '../importing/import-bank-statement';
import { withdrawBankImport } from '../importing/withdraw-bank-import';
import { readLineCounts } from '../line-counts';
import { BankAccountType } from './bank-account.types';
import {
  BankImportConnection,
  BankImportPayload,
  BankImportType,
  WithdrawBankImportPayload,
} from './bank-import.types';

@Resolver(() => BankImportType)
export class BankImportResolver {
  @QueryFor('READER', () => BankImportConnection, 'The files that were imported, newest first.')
  bankImports(
    @Arg('bankAccountId', () => ID, { nullable: true, description: 'Only those into this bank account.' })
    bankAccountId: string | null | undefined,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<BankImport>> {
    return reader.page(newestFirst(BankImport), args, whereGiven({ 'item.bank_account_id = ?': bankAccountId }));
  }

  @Relation(() => BankAccountType, 'The account that it was imported into.')
  bankAccount(@Root() { bankAccountId }: BankImport, @Reads() reader: Reader): Promise<BankAccount> {
    return reader.get(BankAccount, bankAccountId);
  }

  @Relation(() => Int, 'Its lines for which a certain match is still being looked for. Soon after the import, 0.')
  async linesToExamine(@Root() { id }: BankImport, @Reads() reader: Reader): Promise<number> {
    return (await readLineCounts(reader, id)).toExamine;
  }

  @Relation(() => Int, 'Its lines that are UNMATCHED.')
  async unmatchedLines(@Root() { id }: BankImport, @Reads() reader: Reader): Promise<number> {
    return (await readLineCounts(reader, id)).unmatched;
  }
}

export const importMutations = mutationsFor('WRITER', BankImportPayload, [
  [importBankStatement, "Stores all of a file's new lines, or none. Certain matches are booked straight after."],
]);

export const withdrawMutations = mutationsFor('WRITER', WithdrawBankImportPayload, [
  [withdrawBankImport, 'Takes an import back, such as one into the wrong account. Its lines then count for nothing.'],
]);
