import { Field, ID, InputType, Int } from 'type-graphql';
import type { Role } from '../../../platform/access/principal';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsName, Rule } from '../../../platform/graphql/rules';
import { DateTimeScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { ApiKey } from '../api-key.entity';

export const RoleEnum = enumOf<Role>(
  'Role',
  'What a person or an API key may do. Each role includes the ones below it.',
  {
    ADMIN: 'Also manages people, keys, webhook endpoints, settings and the close.',
    WRITER: 'Also bills and collects.',
    READER: 'Reads the books.',
  },
);

@NodeType(ApiKey, 'A way into the API. Its secret is shown once, when it is made.')
export class ApiKeyType {
  @Field(() => String, { description: 'What it is for.' })
  name!: string;

  @Field(() => RoleEnum, { description: 'What it may do.' })
  role!: Role;

  @Field(() => String, { description: "The secret's first characters, to tell keys apart." })
  prefix!: string;

  @Field(() => DateTimeScalar, { description: 'When it was made.' })
  createdAt!: Date;

  @NullableField(() => DateTimeScalar, 'When it stops working. Null: never.')
  expiresAt?: Date;

  @NullableField(() => DateTimeScalar, 'When it was revoked, if it was.')
  revokedAt?: Date;
}

export const { Connection: ApiKeyConnection } = connectionOf('ApiKey', () => ApiKeyType);

@InputType({ description: 'A new API key.' })
export class CreateApiKeyInput {
  @Field(() => String, { description: 'What it is for.' })
  @IsName()
  name!: string;

  @Field(() => RoleEnum, { description: 'What it may do.' })
  role!: Role;

  @NullableField(() => Int, "At most the tenant's own quota, which is also the default.")
  @Rule('be at least 1', (quota: number) => quota >= 1)
  requestsPerMinute?: number;

  @NullableField(() => DateTimeScalar, 'When it stops working. Left out: never.')
  expiresAt?: Date;

  @NullableField(
    () => ID,
    "Limits a READER key to this customer's own sent invoices, payments and credit notes, and their events: the key for a browser.",
  )
  customerId?: string;
}

@InputType({ description: 'The key to revoke.' })
export class RevokeApiKeyInput {
  @Field(() => ID, { description: "The key's id, not its secret." })
  apiKeyId!: string;
}

@PayloadType('The outcome of a change to an API key.')
export class ApiKeyPayload {
  @NullableField(() => ApiKeyType, 'Null on a refusal.')
  apiKey?: ApiKey;

  @NullableField(
    () => String,
    'Shown once. Only its hash is stored, so a replay returns null here: revoke that key and create another.',
  )
  secret?: string;
}
