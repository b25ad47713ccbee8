import { Field, ID, InputType, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { DateScalar } from '../../../platform/graphql/scalars';
import {
  enumOf,
  MoneyField,
  NodeType,
  NullableField,
  NullableMoneyField,
  PayloadType,
} from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import { BankLine, type BankLineStatus } from '../bank-line.entity';

export const BankLineStatusEnum = enumOf<BankLineStatus>('BankLineStatus', 'What has become of a bank line.', {
  UNMATCHED: 'It waits. Nothing in the books stands for it yet.',
  MATCHED: 'The books have its money.',
  IGNORED: 'Someone has set it aside, or has said that it is a copy of another line.',
  WITHDRAWN: 'Its import was taken back, so it counts for nothing.',
});

@ObjectType({ description: 'One payment of a batch that the bank booked as one line.' })
export class BankLineItem {
  @MoneyField('Negative for money out.')
  amount!: bigint;

  @NullableField(() => String, 'Who paid, or was paid.')
  counterparty?: string | null;

  @Field(() => String, { description: 'What the payer wrote.' })
  text!: string;
}

@NodeType(BankLine, 'What the bank booked. It is stored once, and only its status ever changes.')
export class BankLineType {
  @Field(() => DateScalar, { description: 'The day on which the bank booked it.' })
  bookedOn!: Day;

  @NullableField(() => DateScalar, 'The day from which it bears interest.')
  valueOn?: Day;

  @MoneyField('Negative for money out.')
  amount!: bigint;

  @Field(() => String, { description: "What the payer wrote, or else the bank's description. It may be empty." })
  text!: string;

  @NullableField(() => String, 'Who paid, or was paid.')
  counterparty?: string;

  @NullableField(() => String, "The counterparty's IBAN or account number.")
  counterpartyAccount?: string;

  @NullableField(() => String, "The bank's id for it. Some banks use one twice.")
  bankReference?: string;

  @NullableField(() => String, "The payer's id for it.")
  endToEndId?: string;

  @Field(() => Boolean, { description: 'Whether the bank says that it undoes an earlier payment.' })
  isReturn!: boolean;

  @NullableMoneyField('The fees that the bank says it took within the amount.')
  charges?: bigint;

  @Field(() => BankLineStatusEnum, { description: 'What has become of it.' })
  status!: BankLineStatus;
}

export const { Connection: BankLineConnection } = connectionOf('BankLine', () => BankLineType);

@InputType({ description: 'The answer to whether a line is a copy of its `duplicateOf`.' })
export class ResolveBankLineDuplicateInput {
  @Field(() => ID, { description: 'The line.' })
  lineId!: string;

  @Field(() => Boolean, { description: 'True makes it IGNORED. False makes it a line of its own, to be matched.' })
  isDuplicate!: boolean;
}

@PayloadType('The outcome of a change to a bank line.')
export class BankLinePayload {
  @NullableField(() => BankLineType, 'The line.')
  bankLine?: BankLine;
}
