// What a person does to their own codes. Whatever turns codes on or off also ends their sessions.
import { present } from '../../../platform/values/collections';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { endSessionsOf } from '../sessions/end-sessions';
import { emitAbout, userOfSession } from '../user-changes';
import { User } from '../user.entity';
import { Enrolment } from './enrolment.entity';
import { CODE_SECRET, deleteEnrolment, findEnrolment } from './enrolments';
import { spendAppCode } from './spend-code';

export const beginEnrolment: Operation<{ sessionId: string; secret: string }, { tenant: Tenant }> = {
  name: 'beginEnrolment',
  returns: { tenant: Tenant },

  async decide(books, { sessionId, secret }) {
    const user = await userWithoutCodes(books, sessionId);
    const columns = { secret: books.keyring.seal(CODE_SECRET, user.tenantId, secret), lastStep: 0, recoveryHashes: [] };
    const begun = await findEnrolment(books.transaction, user.id);
    if (begun) books.update(begun, columns);
    else books.insert(Enrolment, { userId: user.id, ...columns });
    return { tenant: books.tenant };
  },
};

interface NewRecoveryCodes {
  sessionId: string;
  recoveryHashes: string[];
}

export const confirmEnrolment: Operation<NewRecoveryCodes & { code: string }, { user: User }> = {
  name: 'confirmEnrolment',
  returns: { user: User },

  async decide(books, { sessionId, code, recoveryHashes }) {
    const user = await userWithoutCodes(books, sessionId);
    const enrolment = await findEnrolment(books.transaction, user.id);
    if (!enrolment) throw new Refusal('INVALID_INPUT', [], 'Begin to set codes up first.');
    spendAppCode(books, enrolment, code);
    books.update(enrolment, { recoveryHashes });
    books.update(user, { hasCodes: true });
    await endSessionsOf(books, user);
    emitAbout(books, 'user.codes_enabled', user);
    return { user };
  },
};

export const renewRecoveryCodes: Operation<NewRecoveryCodes, object> = {
  name: 'renewRecoveryCodes',
  returns: {},

  async decide(books, { sessionId, recoveryHashes }) {
    const user = await userOfSession(books, sessionId);
    books.update(present(await findEnrolment(books.transaction, user.id)), { recoveryHashes });
    emitAbout(books, 'user.recovery_codes_renewed', user);
    return {};
  },
};

/** Where codes are required, this is the way to another app: the new session opens nothing until one is set up. */
export const turnCodesOff: Operation<{ sessionId: string }, { user: User }> = {
  name: 'turnCodesOff',
  returns: { user: User },

  async decide(books, { sessionId }) {
    const user = await userOfSession(books, sessionId);
    await removeCodes(books, user);
    emitAbout(books, 'user.codes_disabled', user);
    return { user };
  },
};

export async function removeCodes(books: Books, user: User): Promise<void> {
  await deleteEnrolment(books, user);
  await endSessionsOf(books, user);
  books.update(user, { hasCodes: false });
}

async function userWithoutCodes(books: Books, sessionId: string): Promise<User> {
  const user = await userOfSession(books, sessionId);
  if (user.hasCodes) throw new Refusal('INVALID_INPUT', [], 'You have codes already. Turn them off first.');
  return user;
}
