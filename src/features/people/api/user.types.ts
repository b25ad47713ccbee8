import { Field, ID, InputType, ObjectType } from 'type-graphql';
import type { Role } from '../../../platform/access/principal';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsReadable } from '../../../platform/graphql/rules';
import { DateTimeScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { RoleEnum } from '../../access/api/api-key.types';
import { ADDRESS_RULE, readEmail } from '../email-address';
import { User, type UserStatus } from '../user.entity';

const UserStatusEnum = enumOf<UserStatus>('UserStatus', 'Where a person stands.', {
  INVITED: 'They have not yet used their invitation, which may have expired.',
  ACTIVE: 'They can sign in.',
  REMOVED: 'They cannot sign in. The audit log keeps their name.',
});

@NodeType(User, 'A person who signs in to this tenant.')
export class UserType {
  @Field(() => String, { description: 'What they sign in with, in lower case.' })
  email!: string;

  @NullableField(() => String, 'As they gave it. Null until they do.')
  name?: string;

  @Field(() => RoleEnum, { description: 'What they may do.' })
  role!: Role;

  @Field(() => UserStatusEnum, { description: 'Whether they can sign in.' })
  status!: UserStatus;

  @Field(() => Boolean, { description: 'Whether they give a one-time code to sign in.' })
  hasCodes!: boolean;

  @NullableField(() => DateTimeScalar, 'When their invitation stops working. Null unless they are INVITED.')
  invitationExpiresAt?: Date;

  @NullableField(() => DateTimeScalar, 'Null if they never have.')
  lastSignedInAt?: Date;

  @Field(() => DateTimeScalar, { description: 'When they were first invited.' })
  createdAt!: Date;
}

export const { Connection: UserConnection } = connectionOf('User', () => UserType);

@ObjectType('Session', { description: "One browser's sign-in." })
export class SessionType {
  @Field(() => ID, { description: 'For POST /auth/end-sessions. It is not the secret.' })
  id!: string;

  @Field(() => DateTimeScalar, { description: 'When they signed in.' })
  createdAt!: Date;

  @Field(() => DateTimeScalar, { description: 'When it last sent a request, to within a minute.' })
  lastUsedAt!: Date;

  @NullableField(() => String, 'Where they signed in from.')
  ipAddress?: string;

  @NullableField(() => String, 'What the browser called itself.')
  userAgent?: string;

  @Field(() => Boolean, { description: 'Whether it sent this request.' })
  isCurrent!: boolean;
}

@InputType({ description: 'Whom to invite.' })
export class InviteUserInput {
  @Field(() => String, { description: 'In any letter case.' })
  @IsReadable(ADDRESS_RULE, readEmail)
  email!: string;

  @Field(() => RoleEnum, { description: 'What they may do.' })
  role!: Role;
}

@InputType({ description: "A person's new role." })
export class ChangeUserRoleInput {
  @Field(() => ID, { description: 'Whose role to change.' })
  userId!: string;

  @Field(() => RoleEnum, { description: 'What they may do from now on.' })
  role!: Role;
}

@InputType({ description: 'The person to remove.' })
export class RemoveUserInput {
  @Field(() => ID, { description: 'They may be active or invited.' })
  userId!: string;
}

@InputType({ description: 'The person to sign out.' })
export class EndUserSessionsInput {
  @Field(() => ID, { description: 'Whose sessions to end.' })
  userId!: string;
}

@PayloadType('The outcome of a change to a person.')
export class UserPayload {
  @NullableField(() => UserType, 'Null on a refusal.')
  user?: User;
}

@PayloadType('The outcome of an invitation.')
export class InviteUserPayload {
  @NullableField(() => UserType, 'Null on a refusal.')
  user?: User;

  @NullableField(
    () => String,
    'Shown once, and works once, for seven days. Only its hash is stored, so a replay returns null here: invite them again.',
  )
  invitationUrl?: string;
}
