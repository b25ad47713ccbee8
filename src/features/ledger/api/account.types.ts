import { Matches } from 'class-validator';
import { Field, InputType, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsMetadata, IsName } from '../../../platform/graphql/rules';
import { DateTimeScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { enumOf, MoneyField, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { ClearableField } from '../../../platform/graphql/validation';
import type { JsonObject } from '../../../platform/values/json';
import { Account, type AccountType } from '../account.entity';
import { purposeByRole } from '../standard-accounts';

export const AccountTypeEnum = enumOf<AccountType>(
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

  @Field(() => Int, {
    description: 'Archived ones included. With any, it is a parent, and takes no entries of its own.',
  })
  subAccountCount!: number;

  @Field(() => Boolean, { description: 'Whether no posting or hold may take what is available below zero.' })
  noOverdraft!: boolean;

  @NullableField(() => DateTimeScalar, 'Set while the account is archived, and takes no entries.')
  archivedAt?: Date;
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
  @Field(() => [TrialBalanceRow], { description: 'One for each account of the top level, by code.' })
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

const CODE_FORM =
  '1 to 128 letters from A to Z in either case, digits, dots, colons, hyphens and, after the first, underscores';

@InputType({ description: 'A new account.' })
export class CreateAccountInput {
  @Field(() => String, { description: `${CODE_FORM}, such as \`wallet:User_42\`. Case matters.` })
  @Matches(/^(?!_)[\w.:-]{1,128}$/, { message: `code must be ${CODE_FORM}.` })
  code!: string;

  @Field(() => String, { description: 'Its name for people.' })
  @IsName()
  name!: string;

  @Field(() => AccountTypeEnum, { description: 'What kind of account it is.' })
  type!: AccountType;

  @NullableField(() => String, "Its number in the firm's own chart. Several accounts may share one.")
  @IsAccountNumber()
  number?: string | null;

  @NullableField(
    () => String,
    'Makes this a sub-account. The parent has the same type, no parent of its own and no entries of its own.',
  )
  @IsName()
  parentCode?: string;

  @NullableField(
    () => Boolean,
    "No posting or hold may take `available` below zero. It never changes, and a parent's binds all its sub-accounts.",
  )
  noOverdraft?: boolean;

  @NullableField(() => JsonScalar, 'Your own data, as a JSON object.')
  @IsMetadata()
  metadata?: JsonObject;
}

@InputType({ description: 'What to change of an account. Its code, type and parent never change.' })
export class UpdateAccountInput {
  @Field(() => String, { description: 'The account, such as `cash`.' })
  code!: string;

  @NullableField(() => String, 'Its name for people.')
  @IsName()
  name?: string;

  @ClearableField(() => String, "Its number in the firm's own chart.")
  @IsAccountNumber()
  number?: string | null;

  @ClearableField(() => JsonScalar, 'Replaces all metadata.')
  @IsMetadata()
  metadata?: JsonObject | null;
}

@InputType({ description: 'The account to archive or restore.' })
export class AccountCodeInput {
  @Field(() => String, { description: 'The account, such as `wallet:User_42`.' })
  code!: string;
}

@PayloadType('The outcome of a change to the chart of accounts.')
export class AccountPayload {
  @NullableField(() => AccountObjectType, 'Null on a refusal.')
  account?: Account;
}
