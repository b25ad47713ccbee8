import { Arg, FieldResolver, ID, Resolver, Root } from 'type-graphql';
import type { Page } from '../../../../platform/database/paging';
import { PageArgs, Paged, pageRequest } from '../../../../platform/graphql/connection';
import type { Reader } from '../../../../platform/graphql/reader';
import { NullableRelation, Reads, ReportFor } from '../../../../platform/graphql/resolvers';
import { DateScalar, DecimalScalar } from '../../../../platform/graphql/scalars';
import { listInMemory } from '../../../../platform/lists/in-memory';
import { pageOf } from '../../../../platform/lists/page';
import type { Day } from '../../../../platform/values/dates';
import type { Decimal } from '../../../../platform/values/decimal';
import { BadInputError } from '../../../../platform/values/errors';
import { toMinorUnits } from '../../../../platform/values/money';
import { LedgerTransactionType } from '../../../ledger/api/transaction.types';
import { LedgerTransaction } from '../../../ledger/ledger-transaction.entity';
import { BankLineType } from '../../api/bank-line.types';
import { BankAccount } from '../../bank-account.entity';
import { BankLine } from '../../bank-line.entity';
import { type Item, reconcile, type Reconciliation } from '../reconcile';
import { BankReconciliation, BankReconciliationItem, BankReconciliationItemConnection } from './reconciliation.types';

@Resolver(() => BankReconciliation)
export class BankReconciliationResolver {
  @ReportFor('READER', () => BankReconciliation, "The bank's balance, the ledger's, and what makes up the difference.")
  async bankReconciliation(
    @Arg('bankAccountId', () => ID, { description: 'The bank account.' }) id: string,
    @Arg('on', () => DateScalar, { nullable: true, description: 'Left out: today.' }) on: Day | null | undefined,
    @Arg('bankBalance', () => DecimalScalar, {
      nullable: true,
      description: "The bank's balance at the end of that day, in place of what the statements give.",
    })
    stated: Decimal | null | undefined,
    @Reads() reader: Reader,
  ): Promise<Reconciliation> {
    const bankAccount = await reader.find(BankAccount, id);
    if (!bankAccount) throw new BadInputError('There is no such bank account. Check bankAccountId.');
    const balance = stated
      ? toMinorUnits({ amount: stated, currency: bankAccount.currency }, ['bankBalance'])
      : undefined;
    return reconcile(await reader.transaction(), bankAccount, on ?? (await reader.today()), balance);
  }

  @FieldResolver(() => BankReconciliationItemConnection, { description: 'The lines and postings, oldest first.' })
  items(@Root() { allItems }: Reconciliation, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Item>> {
    return pageOf(listInMemory('BankReconciliation', reader.principal.tenantId, allItems, placeOf), pageRequest(args));
  }
}

@Resolver(() => BankReconciliationItem)
export class BankReconciliationItemResolver {
  @NullableRelation(() => BankLineType, 'Null for an unmatched posting.')
  async line(@Root() { bankLineId }: Item, @Reads() reader: Reader): Promise<BankLine | undefined> {
    return bankLineId === undefined ? undefined : reader.get(BankLine, bankLineId);
  }

  @NullableRelation(() => LedgerTransactionType, "The posting's transaction. Null for an unmatched or ignored line.")
  async transaction(@Root() { posting }: Item, @Reads() reader: Reader): Promise<LedgerTransaction | undefined> {
    return posting && reader.findBy(LedgerTransaction, 'sequence', posting.transactionSequence);
  }
}

function placeOf({ on, bankLineId = '', posting }: Item): string {
  return `${on}:${posting ? `${String(posting.transactionSequence).padStart(19, '0')}.${posting.line}` : bankLineId}`;
}
