import { Field, ID, InputType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsName } from '../../../platform/graphql/rules';
import { CurrencyScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import { NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { ClearableField } from '../../../platform/graphql/validation';
import type { Currency } from '../../../platform/values/currency';
import { BankAccount } from '../bank-account.entity';

const NAME = 'Its name for people.';
const NUMBER = 'The IBAN or account number that its statements carry. A statement for another is refused.';

@NodeType(BankAccount, 'An account at a bank, in one currency, whose statements can be imported.')
export class BankAccountType {
  @Field(() => String, { description: NAME })
  name!: string;

  @Field(() => CurrencyScalar, { description: 'The currency of its lines.' })
  currency!: Currency;

  @NullableField(() => String, NUMBER)
  number?: string;

  @Field(() => DateTimeScalar, { description: 'When it was added.' })
  createdAt!: Date;

  @NullableField(() => DateTimeScalar, 'Since when it takes no more statements.')
  archivedAt?: Date;
}

export const { Connection: BankAccountConnection } = connectionOf('BankAccount', () => BankAccountType);

@InputType({ description: 'A new bank account.' })
export class CreateBankAccountInput {
  @Field(() => String, { description: NAME })
  @IsName()
  name!: string;

  @Field(() => String, {
    description: 'The asset account that stands for it in the ledger, such as `cash`. Permanent.',
  })
  accountCode!: string;

  @Field(() => CurrencyScalar, { description: 'The currency of its lines. Permanent.' })
  currency!: Currency;

  @NullableField(() => String, `${NUMBER} Left out: any statement is taken that is not another bank account's.`)
  @IsName()
  number?: string;
}

@InputType({ description: 'Names a bank account.' })
export class BankAccountIdInput {
  @Field(() => ID, { description: 'The bank account.' })
  bankAccountId!: string;
}

@InputType({ description: 'Changes to a bank account. What is left out stays as it is.' })
export class UpdateBankAccountInput extends BankAccountIdInput {
  @NullableField(() => String, NAME)
  @IsName()
  name?: string;

  @ClearableField(() => String, `${NUMBER} Null clears it.`)
  @IsName()
  number?: string | null;
}

@PayloadType('The outcome of a change to a bank account.')
export class BankAccountPayload {
  @NullableField(() => BankAccountType, 'The bank account.')
  bankAccount?: BankAccount;
}
