import type { FastifyReply } from 'fastify';
import { readCookie, SESSION_COOKIE, setCookie } from '../../../platform/http/cookies';
import type { Services } from '../../../platform/services';
import { Refusal } from '../../../platform/values/refusal';
import type { Operation } from '../../../platform/writer/operation';
import { makeSecret } from '../../access/secrets';
import { networkOf } from '../guesses';
import { rememberBrowser } from '../passwords/known-browser';
import { submitAs } from '../submit-as';
import { activate, emitAbout, findUser } from '../user-changes';
import { User } from '../user.entity';
import { signOut } from './end-sessions';
import { MAX_SESSION_HOURS, Session } from './session.entity';
import { SESSION_SECRET, sessionLookUp } from './visitor';

const MAX_SESSIONS_PER_USER = 20;
const MAX_NOTED_LENGTH = 300;

export interface SignedIn {
  isSignedIn: boolean;
  user: Pick<User, 'id' | 'email' | 'name' | 'role'>;
  tenantId: string;
}

interface NewSession extends Pick<Session, 'userId' | 'secretHash' | 'ipAddress' | 'userAgent'> {
  /** What the caller's proof was checked against. */
  checked: Pick<User, 'passwordHash' | 'hasCodes'>;
}

const signIn: Operation<NewSession, { user: User }> = {
  name: 'signIn',
  returns: { user: User },

  async decide(books, { checked, ...columns }) {
    const user = await findUser(books, columns.userId);
    if (user.status === 'REMOVED' || user.passwordHash !== checked.passwordHash || user.hasCodes !== checked.hasCodes)
      throw new Refusal('INVALID_INPUT', [], 'This account has just changed. Sign in again.');
    if (user.status === 'INVITED') await activate(books, user);

    const sessions = await books.transaction.findAll(Session, 'userId', [user.id]);
    sessions.sort((one, other) => other.lastUsedAt.getTime() - one.lastUsedAt.getTime());
    for (const leastUsed of sessions.slice(MAX_SESSIONS_PER_USER - 1)) books.staging.delete(leastUsed);
    books.insert(Session, { id: books.newId(Session), ...columns, createdAt: books.now, lastUsedAt: books.now });
    books.update(user, { lastSignedInAt: books.now, lastNetwork: networkOf(columns.ipAddress) });
    emitAbout(books, 'user.signed_in', user);
    return { user };
  },
};

/** Gives the browser a new session in place of any that it has. `checked` is the user whose proof was checked. */
export async function startSession(services: Services, reply: FastifyReply, checked: User): Promise<SignedIn> {
  const { request } = reply;
  // Not by `findPerson`, which refuses a browser that a provider's page has sent back.
  const replaced = await sessionLookUp(services.database).findAfresh(
    readCookie(request.raw, SESSION_COOKIE, services.settings) ?? '',
  );
  if (replaced) await signOut(services, replaced);

  const { secret, secretHash } = makeSecret(checked.tenantId, SESSION_SECRET);
  const { user } = await submitAs(services, checked, signIn, {
    userId: checked.id,
    checked: { passwordHash: checked.passwordHash, hasCodes: checked.hasCodes },
    secretHash,
    ipAddress: request.ip.slice(0, MAX_NOTED_LENGTH),
    userAgent: request.headers['user-agent']?.slice(0, MAX_NOTED_LENGTH) ?? null,
  });
  setCookie(reply, SESSION_COOKIE, secret, services.settings, { maxAge: MAX_SESSION_HOURS * 3_600 });
  rememberBrowser(reply, user, services.settings);
  return { ...describeUser(user), isSignedIn: true };
}

export function describeUser({ tenantId, id, email, name, role }: User): Omit<SignedIn, 'isSignedIn'> {
  return { user: { id, email, name, role }, tenantId };
}
