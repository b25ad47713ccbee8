import { Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import type { Context } from '../../../platform/graphql/context';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Access, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { type IdempotentPayload, Input, Key, Submits, type Submitter } from '../../../platform/graphql/submit';
import { anyoneHasSmtp } from '../../email/smtp-presence';
import { changeUserRole } from '../change-user-role';
import { inviteUser } from '../invite-user';
import { makeLink } from '../links/links';
import { removeUser } from '../remove-user';
import { endUserSessions } from '../sessions/end-sessions';
import { Person } from '../sessions/person';
import { isLive, Session } from '../sessions/session.entity';
import { User } from '../user.entity';
import { InviteUserInput, InviteUserPayload, SessionType, UserConnection, UserPayload, UserType } from './user.types';

@Resolver(() => UserType)
export class UserResolver {
  @QueryFor('READER', () => UserType, 'The person who is signed in. Null for an API key.', { nullable: true })
  async me(@Ctx() { principal, reader }: Context): Promise<User | undefined> {
    return principal instanceof Person ? reader.get(User, principal.id) : undefined;
  }

  @QueryFor('ADMIN', () => UserConnection, 'People, newest first, with the invited and the removed.')
  users(@Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<User>> {
    return reader.page(newestFirst(User), args);
  }

  @FieldResolver(() => Boolean, { description: 'False if they have not joined, or sign in only through a provider.' })
  hasPassword(@Root() { passwordHash }: User): boolean {
    return passwordHash !== null;
  }

  @Relation(() => [SessionType], 'Where they are signed in, newest first.')
  async sessions(@Root() { id }: User, @Ctx() { principal, reader, services }: Context): Promise<object[]> {
    const currentId = principal instanceof Person && principal.session.id;
    return (await reader.findAll(Session, 'userId', id))
      .filter((session) => isLive(session, services.clock()))
      .map((session) => Object.assign(new SessionType(), session, { isCurrent: session.id === currentId }))
      .reverse();
  }

  @Access('ADMIN')
  @Mutation(() => InviteUserPayload, {
    nullable: true,
    description:
      'Invites someone by a link, which is also emailed if the server sends email. Inviting them again replaces the link.',
  })
  async inviteUser(
    @Key() key: string,
    @Input(InviteUserInput) input: InviteUserInput,
    @Submits() submit: Submitter,
    @Ctx() { principal, services }: Context,
  ): Promise<IdempotentPayload & { invitationUrl?: string }> {
    const { url, secretHash } = makeLink(services.publicUrl, principal.tenantId, 'INVITATION');
    const payload = await submit.one(inviteUser, key, input, { secretHash, isEmailed: await anyoneHasSmtp(services) });
    return payload.replayed || payload.userErrors.length > 0 ? payload : { ...payload, invitationUrl: url };
  }
}

export const userMutations = mutationsFor('ADMIN', UserPayload, [
  [changeUserRole, 'Changes a role, on every server within a second. The last active admin keeps theirs.'],
  [removeUser, "Ends a person's access and links, on every server within a second. The last active admin stays."],
  [endUserSessions, 'Signs a person out everywhere, within a second. They can sign in again.'],
]);
