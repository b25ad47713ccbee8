import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { endLinksOf, holderOfLink } from '../links/links';
import { endSessionsOf } from '../sessions/end-sessions';
import { emitAbout, userOfSession } from '../user-changes';
import { User } from '../user.entity';

export const changePassword: Operation<{ sessionId: string; passwordHash: string }, { user: User }> = {
  name: 'changePassword',
  returns: { user: User },
  decide: async (books, { sessionId, passwordHash }) =>
    setPassword(books, await userOfSession(books, sessionId), passwordHash),
};

export const resetPassword: Operation<{ linkId: string; passwordHash: string }, { user: User }> = {
  name: 'resetPassword',
  returns: { user: User },
  decide: async (books, { linkId, passwordHash }) =>
    setPassword(books, await holderOfLink(books, linkId), passwordHash),
};

async function setPassword(books: Books, user: User, passwordHash: string): Promise<{ user: User }> {
  await endSessionsOf(books, user);
  await endLinksOf(books, user);
  books.update(user, { passwordHash });
  emitAbout(books, 'user.password_changed', user);
  return { user };
}
