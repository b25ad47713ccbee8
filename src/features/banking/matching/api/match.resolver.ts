import { Arg, ID, Resolver, Root } from 'type-graphql';
import { mutationsFor } from '../../../../platform/graphql/mutation';
import type { Reader } from '../../../../platform/graphql/reader';
import { NullableRelation, QueryFor, Reads, Relation } from '../../../../platform/graphql/resolvers';
import { present } from '../../../../platform/values/collections';
import { CustomerType } from '../../../customers/api/customer.types';
import { Customer } from '../../../customers/customer.entity';
import { InvoiceType } from '../../../invoices/api/invoice.types';
import { Invoice } from '../../../invoices/invoice.entity';
import { LedgerTransactionType } from '../../../ledger/api/transaction.types';
import { LedgerTransaction } from '../../../ledger/ledger-transaction.entity';
import { PaymentType } from '../../../payments/api/payment.types';
import { Payment } from '../../../payments/payment.entity';
import { BankLinePayload, BankLineType } from '../../api/bank-line.types';
import { BankAccount } from '../../bank-account.entity';
import { BankLine } from '../../bank-line.entity';
import { BankMatch } from '../bank-match.entity';
import { BankRule } from '../bank-rule.entity';
import { examineBankLines } from '../examine-lines';
import { matchBankLine } from '../match-bank-line';
import { MatchedPosting } from '../matched-posting.entity';
import {
  findCandidates,
  findPostingsOfLines,
  MAX_CANDIDATE_DAYS,
  MAX_CANDIDATES,
  type ShownPosting,
} from '../shown-postings';
import { findSuggestions, MAX_SUGGESTIONS } from '../suggestions/find-suggestions';
import type { Suggestion } from '../suggestions/suggestion';
import { unmatchBankLine } from '../unmatch-bank-line';
import { ignoreBankLine, reexamineBankLines, restoreBankLine } from '../waiting-lines';
import {
  BankMatchType,
  BankPostingType,
  BankSuggestionType,
  ReexamineBankLinesPayload,
  UnmatchBankLinePayload,
} from './match.types';
import { BankRuleType } from './rule.types';

@Resolver(() => BankLineType)
export class BankLineMatchResolver {
  @NullableRelation(() => BankMatchType, 'Null unless it is MATCHED.')
  async match(@Root() { id, status }: BankLine, @Reads() reader: Reader): Promise<BankMatch | undefined> {
    return status === 'MATCHED' ? reader.findBy(BankMatch, 'bankLineId', id) : undefined;
  }

  @Relation(
    () => [BankSuggestionType],
    `Up to ${MAX_SUGGESTIONS} ways to match it, the likeliest first. None unless it is UNMATCHED, and no possible duplicate.`,
  )
  async suggestions(@Root() line: BankLine, @Reads() reader: Reader): Promise<Suggestion[]> {
    return line.status === 'UNMATCHED' && !line.duplicateOfId ? reader.load(findSuggestions, line.id) : [];
  }
}

@Resolver(() => BankMatchType)
export class BankMatchResolver {
  @Relation(() => [BankPostingType], 'They add up to the line.')
  postings(@Root() { bankLineId }: BankMatch, @Reads() reader: Reader): Promise<ShownPosting[]> {
    return reader.load(findPostingsOfLines, bankLineId);
  }

  @NullableRelation(() => BankRuleType, 'The rule that made it.')
  async rule(@Root() { ruleId }: BankMatch, @Reads() reader: Reader): Promise<BankRule | undefined> {
    return ruleId === null ? undefined : reader.get(BankRule, ruleId);
  }
}

@Resolver(() => BankPostingType)
export class BankPostingResolver {
  @QueryFor(
    'READER',
    () => [BankPostingType],
    `What a line could be matched to: up to ${MAX_CANDIDATES} postings within ${MAX_CANDIDATE_DAYS} days of it that no line accounts for, those of its amount first and then the nearest. Null if there is no such line.`,
    { nullable: true },
  )
  async unmatchedPostings(
    @Arg('lineId', () => ID, { description: 'The line.' }) lineId: string,
    @Reads() reader: Reader,
  ): Promise<ShownPosting[] | undefined> {
    const line = await reader.find(BankLine, lineId);
    if (!line) return undefined;
    return findCandidates(await reader.transaction(), await reader.get(BankAccount, line.bankAccountId), line);
  }

  @Relation(() => LedgerTransactionType, 'The transaction that it is part of.')
  async transaction(@Root() posting: ShownPosting, @Reads() reader: Reader): Promise<LedgerTransaction> {
    return present(await reader.findBy(LedgerTransaction, 'sequence', posting.transactionSequence));
  }

  @NullableRelation(() => PaymentType, 'The payment that it brought, refunded or reversed. Null for a journal entry.')
  async payment(@Root() { paymentId }: ShownPosting, @Reads() reader: Reader): Promise<Payment | undefined> {
    return paymentId === null ? undefined : reader.get(Payment, paymentId);
  }
}

@Resolver(() => BankSuggestionType)
export class BankSuggestionResolver {
  @NullableRelation(() => CustomerType, 'Whose money it would be.')
  async customer(@Root() { customerId }: Suggestion, @Reads() reader: Reader): Promise<Customer | undefined> {
    return customerId ? reader.get(Customer, customerId) : undefined;
  }

  @Relation(() => [InvoiceType], 'The invoices that it would pay.')
  invoices(@Root() { invoiceIds = [] }: Suggestion, @Reads() reader: Reader): Promise<Invoice[]> {
    return Promise.all(invoiceIds.map((id) => reader.get(Invoice, id)));
  }
}

@Resolver(() => PaymentType)
export class PaymentLineResolver {
  @NullableRelation(() => BankLineType, 'The line that is matched to its arrival. Staff only.')
  async bankLine(@Root() { transactionSequence }: Payment, @Reads() reader: Reader): Promise<BankLine | undefined> {
    const posting = await reader.findBy(MatchedPosting, 'transactionSequence', transactionSequence);
    return posting && reader.get(BankLine, posting.bankLineId);
  }
}

export const matchMutations = [
  ...mutationsFor('WRITER', BankLinePayload, [
    [
      matchBankLine,
      'Matches a line to money that is in the books, books what is not, or both. It does all or nothing.',
    ],
    [ignoreBankLine, 'Sets a line aside without booking it. It stays a difference between the bank and the ledger.'],
    [restoreBankLine, 'Lets an ignored line wait again.'],
  ]),
  ...mutationsFor('WRITER', UnmatchBankLinePayload, [
    [
      unmatchBankLine,
      'Undoes a match, and takes back what it booked. The line waits, and is never booked again unasked.',
    ],
  ]),
  ...mutationsFor('WRITER', ReexamineBankLinesPayload, [
    [
      reexamineBankLines,
      'Has certain matches looked for again among the waiting lines, such as after their invoices were entered.',
      { wakes: examineBankLines },
    ],
  ]),
];
