import { Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { DateTimeScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';

@InputType({ description: 'Whom to erase.' })
export class EraseCustomerInput {
  @Field(() => ID, { description: 'The customer.' })
  customerId!: string;
}

@ObjectType('KeptRecords', { description: 'One kind of record that an erasure leaves as it is.' })
export class KeptRecordsType {
  @Field(() => String, { description: 'Such as "Issued invoices".' })
  what!: string;

  @Field(() => String, { description: 'Why they stay, in words for the customer.' })
  why!: string;

  @Field(() => Int, { description: 'How many belong to the customer.' })
  count!: number;
}

@ObjectType('Erasure', { description: "A customer's erasure: before it is asked for, while it runs, and afterwards." })
export class ErasureType {
  customerId!: string;

  @NullableField(() => DateTimeScalar, 'Set once all that can be erased is gone.')
  completedAt?: Date | null;
}
