import { Field, ID, InputType } from 'type-graphql';
import { all, HasFewDecimals, IsName, IsPositiveAmount } from '../../../../platform/graphql/rules';
import { AmountScalar, DateTimeScalar } from '../../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../../platform/graphql/types';
import { Clearable } from '../../../../platform/graphql/validation';
import type { Decimal } from '../../../../platform/values/decimal';
import { BankRule, type LineDirection } from '../bank-rule.entity';

const LineDirectionEnum = enumOf<LineDirection>('BankLineDirection', 'Which way the money of a line goes.', {
  IN: 'Into the account.',
  OUT: 'Out of it.',
});

const NAME = 'What such lines are, such as "Account fee".';
const DIRECTION = 'The lines that it is for.';
const TEXT = "Words that the line's text must have, whatever their letter case and accents.";
const COUNTERPARTY = "Part of the counterparty's name, or its whole account number.";
const MINIMUM = "The smallest amount, without a sign, in the line's currency.";
const MAXIMUM = 'The largest.';
const ACCOUNT = 'The ledger account that takes the other side. Not a control account.';
const AUTOMATIC = 'Whether it books lines unasked. Otherwise it only suggests.';

function IsBound(): PropertyDecorator {
  return all(IsPositiveAmount(), HasFewDecimals());
}

@NodeType(BankRule, 'Names the ledger account for recurring lines. A line must meet every condition that is set.')
export class BankRuleType {
  @Field(() => String, { description: NAME })
  name!: string;

  @Field(() => LineDirectionEnum, { description: DIRECTION })
  direction!: LineDirection;

  @NullableField(() => String, TEXT)
  text?: string;

  @NullableField(() => String, COUNTERPARTY)
  counterparty?: string;

  @NullableField(() => AmountScalar, MINIMUM)
  minimum?: Decimal;

  @NullableField(() => AmountScalar, MAXIMUM)
  maximum?: Decimal;

  @Field(() => Boolean, { description: AUTOMATIC })
  isAutomatic!: boolean;

  @NullableField(() => DateTimeScalar, 'Null while it is in force.')
  deletedAt?: Date;
}

@InputType()
class RuleConditions {
  @NullableField(() => ID, 'Only the lines of this bank account.')
  bankAccountId?: string | null;

  @NullableField(() => String, `${TEXT} A rule needs this or a counterparty.`)
  @IsName()
  text?: string | null;

  @NullableField(() => String, COUNTERPARTY)
  @IsName()
  counterparty?: string | null;

  @NullableField(() => AmountScalar, MINIMUM)
  @IsBound()
  minimum?: Decimal | null;

  @NullableField(() => AmountScalar, MAXIMUM)
  @IsBound()
  maximum?: Decimal | null;

  @NullableField(() => Boolean, `${AUTOMATIC} A new rule does.`)
  isAutomatic?: boolean;
}

@InputType({ description: 'A new rule.' })
export class CreateBankRuleInput extends RuleConditions {
  @Field(() => String, { description: NAME })
  @IsName()
  name!: string;

  @Field(() => LineDirectionEnum, { description: DIRECTION })
  direction!: LineDirection;

  @Field(() => String, { description: ACCOUNT })
  accountCode!: string;
}

@InputType({ description: 'Changes to a rule. What is left out stays, and null removes a condition.' })
@Clearable(['bankAccountId', 'text', 'counterparty', 'minimum', 'maximum'])
export class UpdateBankRuleInput extends RuleConditions {
  @Field(() => ID, { description: 'The rule.' })
  ruleId!: string;

  @NullableField(() => String, NAME)
  @IsName()
  name?: string;

  @NullableField(() => LineDirectionEnum, DIRECTION)
  direction?: LineDirection;

  @NullableField(() => String, ACCOUNT)
  accountCode?: string;
}

@InputType({ description: 'Names one rule.' })
export class BankRuleIdInput {
  @Field(() => ID, { description: 'The rule.' })
  ruleId!: string;
}

@PayloadType('The outcome of a change to a rule.')
export class BankRulePayload {
  @NullableField(() => BankRuleType, 'Null on a refusal.')
  bankRule?: BankRule;
}
