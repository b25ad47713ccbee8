// The steps that operations on people share.
import { LAPSED } from '../../platform/access/principals';
import type { Transaction } from '../../platform/database/transaction';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { EventType } from '../../platform/writer/event.entity';
import { endLinksOf } from './links/links';
import { Session } from './sessions/session.entity';
import { User } from './user.entity';

export async function findUser({ transaction }: Books, userId: string): Promise<User> {
  return found(await transaction.find(User, userId), 'user', ['userId']);
}

/** While the session stands, so do the password and the codes that it has shown. */
export async function userOfSession(books: Books, sessionId: string): Promise<User> {
  const session = await books.transaction.find(Session, sessionId);
  if (!session) throw new Refusal('INVALID_INPUT', [], LAPSED.session);
  return findUser(books, session.userId);
}

export function emitAbout(books: Books, type: EventType, { id, email, name, role, status }: User): void {
  books.emit(type, { id, email, name, role, status });
}

export function addUser(books: Books, { email, role }: Pick<User, 'email' | 'role'>): User {
  return books.insert(User, {
    id: books.newId(User),
    email,
    name: null,
    role,
    status: 'INVITED',
    passwordHash: null,
    hasCodes: false,
    invitationExpiresAt: null,
    lastSignedInAt: null,
    lastNetwork: null,
    createdAt: books.now,
  });
}

export async function activate(
  books: Books,
  user: User,
  details: Partial<Pick<User, 'name' | 'passwordHash'>> = {},
): Promise<void> {
  await endLinksOf(books, user);
  books.update(user, { ...details, status: 'ACTIVE', invitationExpiresAt: null });
  emitAbout(books, 'user.joined', user);
}

export function hasActiveAdmin(transaction: Transaction, exceptId = ''): Promise<boolean> {
  return transaction
    .select(User)
    .andWhere("item.role = 'ADMIN' AND item.status = 'ACTIVE' AND item.id <> :exceptId", { exceptId })
    .getExists();
}

/** Keys do not count, since they expire and get lost. Nor do invitations. */
export async function refuseLastAdmin({ transaction }: Books, { id, role, status }: User): Promise<void> {
  if (role === 'ADMIN' && status === 'ACTIVE' && !(await hasActiveAdmin(transaction, id))) {
    throw new Refusal('INVALID_INPUT', ['userId'], 'This is the last admin. Make someone else an admin first.');
  }
}
