import { Args, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Order, Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { OrderArg } from '../../../platform/graphql/list-arguments';
import { MoneyType } from '../../../platform/graphql/money';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { IdArg, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { type Money, money } from '../../../platform/values/money';
import { BankAccount } from '../bank-account.entity';
import { bankLineListing, type BankLineSortKey, selectBankLines } from '../bank-line-list';
import { BankLine, itemsOf } from '../bank-line.entity';
import { resolveBankLineDuplicate } from '../resolve-duplicate';
import { BankAccountType } from './bank-account.types';
import { BankLineFilter, BankLineOrder } from './bank-line-list.inputs';
import { BankLineConnection, BankLineItem, BankLinePayload, BankLineType } from './bank-line.types';

@Resolver(() => BankLineType)
export class BankLineResolver {
  @QueryFor('READER', () => BankLineType, 'One bank line, or null if there is none.', { nullable: true })
  bankLine(@IdArg() id: string, @Reads() reader: Reader): Promise<BankLine | undefined> {
    return reader.find(BankLine, id);
  }

  @QueryFor('READER', () => BankLineConnection, 'The lines of imported statements.')
  async bankLines(
    @Args(() => BankLineFilter) filter: BankLineFilter,
    @OrderArg(BankLineOrder) order: Order<BankLineSortKey> | null,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<BankLine>> {
    return reader.page(bankLineListing(order), args, await selectBankLines(reader, filter));
  }

  @Relation(() => BankAccountType, 'The account on which the bank booked it.')
  bankAccount(@Root() { bankAccountId }: BankLine, @Reads() reader: Reader): Promise<BankAccount> {
    return reader.get(BankAccount, bankAccountId);
  }

  @NullableRelation(
    () => BankLineType,
    'A line from another format, with the same day and amount. While this one is UNMATCHED it may be a copy of that, and cannot be matched. Once IGNORED, it is one.',
  )
  async duplicateOf(@Root() { duplicateOfId }: BankLine, @Reads() reader: Reader): Promise<BankLine | undefined> {
    return duplicateOfId === null ? undefined : reader.get(BankLine, duplicateOfId);
  }

  @FieldResolver(() => MoneyType, { nullable: true, description: 'What was sent, where that was another currency.' })
  instructed(@Root() { instructedAmount, instructedCurrency }: BankLine): Money | undefined {
    return instructedAmount === null || !instructedCurrency ? undefined : money(instructedAmount, instructedCurrency);
  }

  @FieldResolver(() => [BankLineItem], { description: 'The payments of a batch. Empty for a single payment.' })
  items(@Root() line: BankLine): Readonly<BankLineItem>[] {
    return itemsOf(line).map((item) => ({ ...item, currency: line.currency }));
  }
}

export const bankLineMutations = mutationsFor('WRITER', BankLinePayload, [
  [
    resolveBankLineDuplicate,
    'Says whether a possible duplicate is one. A line that was called a copy can be brought back.',
  ],
]);
