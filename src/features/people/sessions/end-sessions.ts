import type { Services } from '../../../platform/services';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { EndUserSessionsInput } from '../api/user.types';
import { submitAs } from '../submit-as';
import { emitAbout, findUser } from '../user-changes';
import { User } from '../user.entity';
import type { Person } from './person';
import { Session } from './session.entity';

/** Ends all of the user's sessions, or those that are chosen. Gives whether there were any. */
export async function endSessionsOf(
  books: Books,
  user: User,
  isChosen: (session: Session) => boolean = () => true,
): Promise<boolean> {
  const sessions = (await books.transaction.findAll(Session, 'userId', [user.id])).filter(isChosen);
  for (const session of sessions) books.staging.delete(session);
  return sessions.length > 0;
}

export const endUserSessions: Operation<EndUserSessionsInput, { user: User }> = {
  name: 'endUserSessions',
  input: EndUserSessionsInput,
  returns: { user: User },

  async decide(books, { userId }) {
    const user = await findUser(books, userId);
    if (await endSessionsOf(books, user)) emitAbout(books, 'user.sessions_ended', user);
    return { user };
  },
};

interface OwnSessions {
  userId: string;
  currentId: string;
  /** Left out: all but the current one. */
  sessionId?: string;
}

export const endOwnSessions: Operation<OwnSessions, object> = {
  name: 'endOwnSessions',
  returns: {},

  async decide(books, { userId, currentId, sessionId }) {
    const user = await findUser(books, userId);
    if (await endSessionsOf(books, user, ({ id }) => (sessionId ? id === sessionId : id !== currentId)))
      emitAbout(books, sessionId === currentId ? 'user.signed_out' : 'user.sessions_ended', user);
    return {};
  },
};

export async function signOut(services: Services, person: Person): Promise<void> {
  const { id } = person.session;
  await submitAs(services, person, endOwnSessions, { userId: person.id, currentId: id, sessionId: id });
}
