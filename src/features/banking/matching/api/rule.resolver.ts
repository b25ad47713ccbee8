import { Resolver, Root } from 'type-graphql';
import { create } from '../../../../platform/database/entity';
import { newestFirst } from '../../../../platform/database/paging';
import { PageArgs } from '../../../../platform/graphql/connection';
import { mutationsFor } from '../../../../platform/graphql/mutation';
import type { Reader } from '../../../../platform/graphql/reader';
import { NullableRelation, QueryFor, Reads, Relation } from '../../../../platform/graphql/resolvers';
import { present } from '../../../../platform/values/collections';
import { Account } from '../../../ledger/account.entity';
import { AccountObjectType } from '../../../ledger/api/account.types';
import { BankAccountType } from '../../api/bank-account.types';
import { BankAccount } from '../../bank-account.entity';
import { BankRule } from '../bank-rule.entity';
import { createBankRule, deleteBankRule, MAX_RULES, updateBankRule } from '../rules';
import { BankRulePayload, BankRuleType } from './rule.types';

@Resolver(() => BankRuleType)
export class BankRuleResolver {
  @QueryFor('READER', () => [BankRuleType], `The rules in force, newest first. There are at most ${MAX_RULES}.`)
  async bankRules(@Reads() reader: Reader): Promise<BankRule[]> {
    const { nodes } = await reader.page(newestFirst(BankRule), create(PageArgs, { first: MAX_RULES }), (query) =>
      query.andWhere('item.deletedAt IS NULL'),
    );
    return nodes;
  }

  @Relation(() => AccountObjectType, 'The ledger account that takes the other side.')
  async account(@Root() { accountCode }: BankRule, @Reads() reader: Reader): Promise<Account> {
    return present(await reader.findBy(Account, 'code', accountCode));
  }

  @NullableRelation(() => BankAccountType, 'Null if it is for all of them.')
  async bankAccount(@Root() { bankAccountId }: BankRule, @Reads() reader: Reader): Promise<BankAccount | undefined> {
    return bankAccountId === null ? undefined : reader.get(BankAccount, bankAccountId);
  }
}

export const ruleMutations = mutationsFor('WRITER', BankRulePayload, [
  [createBankRule, 'Adds a rule. It also books the lines that wait, straight after.'],
  [updateBankRule, 'Changes a rule. What it has booked stays as it is.'],
  [deleteBankRule, 'Ends a rule. What it has booked stays as it is.'],
]);
