import { Matches } from 'class-validator';
import { Field, InputType, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsName } from '../../../platform/graphql/rules';
import { enumOf, MoneyField, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { ClearableField } from '../../../platform/graphql/validation';
import { Account, type AccountType } from '../account.entity';
import { purposeByRole } from '../standard-accounts';

const AccountTypeEnum = enumOf<AccountType>(
  'AccountType',
  "Decides an account's normal side, and its place in reports.",
  {
    ASSET: 'What the firm has or is owed. Debits raise it.',
    LIABILITY: 'What the firm owes. Credits raise it.',
    EQUITY: "The owners' share. Credits raise it.",
    REVENUE: 'What the firm earns. Credits raise it.',
    EXPENSE: 'What the firm spends or loses. Debits raise it.',
  },
);

const AccountRoleEnum = enumOf(
  'AccountRole',
  'What the server posts to a standard account. More values may come.',
  purposeByRole,
);

@NodeType(Account, 'A ledger account. It holds any currency, with a balance for each.')
export class AccountObjectType {
  @Field(() => String, { description: 'Its permanent name in entries, such as `cash`.' })
  code!: string;

  @Field(() => String, { description: 'Its name for people.' })
  name!: string;

  @NullableField(() => String, "Its number in the firm's own chart, such as `1200`.")
  number?: string;

  @Field(() => AccountTypeEnum, { description: 'What kind of account it is.' })
  type!: AccountType;

  @NullableField(
    () => AccountRoleEnum,
    'Set on an account that the server made on first use, under whichever code was free.',
  )
  role?: string;
}

export const { Connection: AccountConnection } = connectionOf('Account', () => AccountObjectType);

@ObjectType({ description: "The account's net balance stands in one column; the other is zero." })
export class TrialBalanceRow {
  @Field(() => AccountObjectType, { description: 'The account.' })
  account!: Account;

  @MoneyField('By how much debits exceed credits.')
  debit!: bigint;

  @MoneyField('By how much credits exceed debits.')
  credit!: bigint;
}

@ObjectType('TrialBalance', { description: "Every account's balance in one currency." })
export class TrialBalanceType {
  @Field(() => [TrialBalanceRow], { description: 'One for each account, by code.' })
  rows!: TrialBalanceRow[];

  @MoneyField('The sum of the debit column.')
  totalDebits!: bigint;

  @MoneyField('The sum of the credit column.')
  totalCredits!: bigint;

  @Field(() => Boolean, { description: 'Whether the two sums are equal.' })
  balanced!: boolean;
}

function IsAccountNumber(): PropertyDecorator {
  return Matches(/^[\p{L}\d]([\p{L}\d ._/-]{0,30}[\p{L}\d])?$/u, {
    message:
      'number must be 1 to 32 letters and digits, which spaces, dots, hyphens, slashes or underscores may divide.',
  });
}

@InputType({ description: 'A new account.' })
export class CreateAccountInput {
  @Field(() => String, { description: '1 to 64 lower-case letters, digits, dots, colons and hyphens.' })
  @Matches(/^[a-z0-9.:-]{1,64}$/, {
    message: 'code must be 1 to 64 lower-case letters, digits, dots, colons and hyphens.',
  })
  code!: string;

  @Field(() => String, { description: 'Its name for people.' })
  @IsName()
  name!: string;

  @Field(() => AccountTypeEnum, { description: 'What kind of account it is.' })
  type!: AccountType;

  @NullableField(() => String, "Its number in the firm's own chart. Several accounts may share one.")
  @IsAccountNumber()
  number?: string | null;
}

@InputType({ description: 'What to change of an account. Its code and type never change.' })
export class UpdateAccountInput {
  @Field(() => String, { description: 'The account, such as `cash`.' })
  code!: string;

  @NullableField(() => String, 'Its name for people.')
  @IsName()
  name?: string;

  @ClearableField(() => String, "Its number in the firm's own chart.")
  @IsAccountNumber()
  number?: string | null;
}

@PayloadType('The outcome of a change to the chart of accounts.')
export class AccountPayload {
  @NullableField(() => AccountObjectType, 'Null on a refusal.')
  account?: Account;
}
