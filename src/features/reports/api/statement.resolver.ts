import { Args, Resolver, Root } from 'type-graphql';
import { PageArgs, Paged, pageRequest } from '../../../platform/graphql/connection';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, NullableRelation, Reads, Relation } from '../../../platform/graphql/resolvers';
import { present } from '../../../platform/values/collections';
import { prefixOf } from '../../../platform/values/ids';
import { CreditNoteType } from '../../credit-notes/api/credit-note.types';
import { CreditNote } from '../../credit-notes/credit-note.entity';
import { CustomerType } from '../../customers/api/customer.types';
import type { Customer } from '../../customers/customer.entity';
import { InvoiceType } from '../../invoices/api/invoice.types';
import { Invoice } from '../../invoices/invoice.entity';
import type { Account } from '../../ledger/account.entity';
import { AccountObjectType } from '../../ledger/api/account.types';
import { LedgerTransactionType } from '../../ledger/api/transaction.types';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { PaymentType } from '../../payments/api/payment.types';
import { RefundType } from '../../payments/api/refund.types';
import { Payment } from '../../payments/payment.entity';
import { Refund } from '../../payments/refund.entity';
import { type AccountLine, accountStatement } from '../account-statement';
import { type CustomerLine, customerStatement } from '../customer-statement';
import type { Statement } from '../statement';
import { PeriodArgs, periodOf } from './period.args';
import { AccountStatement, CustomerStatement, CustomerStatementLine } from './statement.types';

@Resolver(() => AccountObjectType)
export class AccountStatementResolver {
  @Relation(
    () => AccountStatement,
    'Entries by effective date, oldest first, with a running balance. Later postings do not disturb the paging.',
  )
  @Costly()
  async statement(
    @Root() account: Account,
    @Args(() => PeriodArgs) period: PeriodArgs,
    @Paged() page: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Statement<AccountLine>> {
    return accountStatement(await reader.transaction(), account, await periodOf(period, reader), pageRequest(page));
  }
}

@Resolver(() => CustomerType)
export class CustomerStatementResolver {
  @Relation(
    () => CustomerStatement,
    "What was billed, paid and corrected, oldest first, with a running balance. Later postings do not disturb the paging. To a customer's key, write-offs do not exist.",
  )
  @Costly()
  async statement(
    @Root() { id }: Customer,
    @Args(() => PeriodArgs) period: PeriodArgs,
    @Paged() page: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Statement<CustomerLine>> {
    const transaction = await reader.transaction();
    return customerStatement(transaction, reader.principal, id, await periodOf(period, reader), pageRequest(page));
  }
}

@Resolver(() => CustomerStatementLine)
export class CustomerStatementLineResolver {
  @NullableRelation(() => InvoiceType, 'Null if the line concerns no invoice, or several.')
  async invoice(@Root() { invoiceId }: CustomerLine, @Reads() reader: Reader): Promise<Invoice | null> {
    return invoiceId === null ? null : reader.get(Invoice, invoiceId);
  }

  @NullableRelation(() => PaymentType, 'The payment that arrived, was refunded or reversed.')
  async payment(@Root() { paymentId }: CustomerLine, @Reads() reader: Reader): Promise<Payment | null> {
    return paymentId === null ? null : reader.get(Payment, paymentId);
  }

  @NullableRelation(() => CreditNoteType, 'The credit note behind the line, if any.')
  async creditNote(@Root() { documentId }: CustomerLine, @Reads() reader: Reader): Promise<CreditNote | null> {
    return documentId && prefixOf(documentId) === CreditNote.idPrefix ? reader.get(CreditNote, documentId) : null;
  }

  @NullableRelation(() => RefundType, 'The refund behind the line, if any.')
  async refund(@Root() { documentId }: CustomerLine, @Reads() reader: Reader): Promise<Refund | null> {
    return documentId && prefixOf(documentId) === Refund.idPrefix ? reader.get(Refund, documentId) : null;
  }

  @Relation(() => LedgerTransactionType, 'The ledger transaction that posted it.')
  async transaction(@Root() line: CustomerLine, @Reads() reader: Reader): Promise<LedgerTransaction> {
    return present(await reader.findBy(LedgerTransaction, 'sequence', line.transactionSequence));
  }
}
