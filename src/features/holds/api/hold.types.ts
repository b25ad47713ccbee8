import { Field, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { DateTimeScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import type { JsonObject } from '../../../platform/values/json';
import { Hold, type HoldStatus } from '../hold.entity';

export const HoldStatusEnum = enumOf<HoldStatus>('HoldStatus', 'A hold is open until one of the other three ends it.', {
  OPEN: 'What it would take is not available.',
  CAPTURED: 'Its transaction is posted.',
  RELEASED: 'It was given up.',
  EXPIRED: 'Its `expiresAt` has come.',
});

@NodeType(Hold, 'Funds that are set aside for a transaction to come. It is not a posting, and is in no report.')
export class HoldType {
  @Field(() => String, { description: 'What it is for.' })
  description!: string;

  @Field(() => DateTimeScalar, { description: 'When it was placed.' })
  placedAt!: Date;

  @NullableField(() => DateTimeScalar, 'When it lapses, if it is still open then.')
  expiresAt?: Date;

  @NullableField(() => String, "The caller's own id for this hold; unique in the tenant.")
  externalId?: string;

  @NullableField(() => JsonScalar, 'Your own data.')
  metadata?: JsonObject;
}

export const { Connection: HoldConnection } = connectionOf('Hold', () => HoldType);

@ObjectType('HoldEntry', { description: 'One debit or credit, as held.' })
export class HoldEntryType {
  @Field(() => String, { description: "The account's code." })
  accountCode!: string;
}

@PayloadType('The outcome of placing, capturing or releasing a hold.')
export class HoldPayload {
  @NullableField(() => HoldType, 'Null on a refusal.')
  hold?: Hold;
}
