import { Field, ID, Int, ObjectType } from 'type-graphql';
import { DateScalar, DateTimeScalar, JsonScalar } from '../../../../platform/graphql/scalars';
import { enumOf, MoneyField, NullableField, NullableMoneyField, PayloadType } from '../../../../platform/graphql/types';
import type { Day } from '../../../../platform/values/dates';
import { BankLineType } from '../../api/bank-line.types';
import type { BankLine } from '../../bank-line.entity';
import type { MatchOrigin } from '../bank-match.entity';
import type { ReasonCode, SuggestionKind } from '../suggestions/suggestion';

const MatchOriginEnum = enumOf<MatchOrigin>('BankMatchOrigin', 'Who or what made a match.', {
  CERTAIN: 'The server, because the line named its invoices and left no doubt.',
  RULE: 'The server, by a rule.',
  MANUAL: '`matchBankLine`.',
});

@ObjectType('BankMatch', { description: 'Says that a line and some postings are the same money.' })
export class BankMatchType {
  @Field(() => MatchOriginEnum, { description: 'Who or what made it.' })
  origin!: MatchOrigin;

  @Field(() => DateTimeScalar, { description: 'When it was made.' })
  matchedAt!: Date;
}

@ObjectType('BankPosting', { description: "An entry on a bank account's ledger account." })
export class BankPostingType {
  @MoneyField('Negative for money out.')
  amount!: bigint;

  @Field(() => DateScalar, { description: 'The day that it counts for.' })
  effectiveOn!: Day;

  @Field(() => String, { description: "Its transaction's." })
  description!: string;

  @Field(() => Boolean, { description: 'Whether its match booked it, so that undoing the match takes it back.' })
  wasBooked!: boolean;

  @Field(() => ID, { description: "The ledger entry's id." })
  id!: string;
}

const SuggestionKindEnum = enumOf<SuggestionKind>('BankSuggestionKind', 'What a line may be.', {
  IN_BOOKS: 'Money that is in the books already. Nothing is booked.',
  OTHER_ACCOUNT: 'A payment that was entered for another account, or without its conversion.',
  PAYMENT: "A customer's payment that is not in the books yet.",
  BATCH: 'Several of those, one for each of its items.',
  RETURN: 'A payment that the bank took back.',
  REFUND: 'Money paid back to a customer.',
  ACCOUNT: 'An entry for a ledger account.',
});

const ReasonCodeEnum = enumOf<ReasonCode>('BankReasonCode', 'What speaks for a suggestion. More values may come.', {
  IN_BOOKS: 'The books have this money, and no line for it.',
  INVOICE_NUMBER: "The text has an invoice's number.",
  SIMILAR_NUMBER: 'The text has that number in another spelling, or only its digits.',
  ORDER_REFERENCE: "The text has an invoice's purchase order, buyer reference or externalId.",
  AMOUNT: 'The amounts are equal.',
  SUM: 'Several amounts add up to exactly the line.',
  FEE: 'The amounts differ by what may be a fee.',
  PAYER_ACCOUNT: "An earlier line from this account was the customer's payment.",
  PAYER_NAME: "The name is the customer's.",
  RETURNED: 'The bank marks the line as a return.',
  RULE: 'A rule fits.',
  TRANSFER: "The money comes from or goes to another of the firm's accounts, or Stripe.",
});

@ObjectType('BankReason', { description: 'One thing that speaks for a suggestion.' })
export class BankReasonType {
  @Field(() => ReasonCodeEnum, { description: 'For programs.' })
  code!: ReasonCode;

  @Field(() => String, { description: 'For people.' })
  text!: string;
}

@ObjectType('BankSuggestion', { description: 'A way to match a line, which a person has to confirm.' })
export class BankSuggestionType {
  @Field(() => SuggestionKindEnum, { description: 'What the line would be.' })
  kind!: SuggestionKind;

  @Field(() => String, { description: 'What accepting it does, in one sentence.' })
  summary!: string;

  @Field(() => [BankReasonType], { description: 'The strongest first.' })
  reasons!: BankReasonType[];

  @Field(() => JsonScalar, { description: 'The `input` with which `matchBankLine` accepts it.' })
  input!: object;

  @NullableMoneyField("The sum of a batch's items for which nothing was found. Add parts for that much to `input`.")
  remainder?: bigint;
}

@PayloadType('The outcome of undoing a match.')
export class UnmatchBankLinePayload {
  @NullableField(() => BankLineType, 'The line.')
  bankLine?: BankLine;

  @NullableField(() => [String], 'For each thing that the match booked and that had to stay in the books, why.')
  kept?: string[];
}

@PayloadType('The outcome of asking for another look.')
export class ReexamineBankLinesPayload {
  @NullableField(() => Int, 'How many lines will be looked at.')
  lines?: number;
}
