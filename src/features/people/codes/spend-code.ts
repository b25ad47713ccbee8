// A code is spent under the tenant's lock, so it works once however many servers are given it.
import type { Services } from '../../../platform/services';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { AuthError } from '../auth-error';
import { type Allowance, forgetGuesses, takeGuess } from '../guesses';
import { submitAs } from '../submit-as';
import { emitAbout, findUser } from '../user-changes';
import type { User } from '../user.entity';
import { readAppCode, stepOf } from './app-codes';
import type { Enrolment } from './enrolment.entity';
import { CODE_SECRET, findEnrolment } from './enrolments';
import { hashRecoveryCode } from './recovery-codes';

/** Only someone who has a user's password can use it up, and recovery codes still work then. */
const WRONG_CODES: Allowance = { atOnce: 10, everySeconds: 1_800 };

const WRONG = 'This code is wrong, or has been used. Try the next one.';
const UNREADABLE =
  "The server lacks the key that checks your app's codes. Enter a recovery code, or ask an admin to reset your codes.";

/** Spends a code of the user's app, or one of their recovery codes. */
export async function spendCode(services: Services, user: User, code: string): Promise<void> {
  const holder = `codes of ${user.tenantId} ${user.id}`;
  const refusal = readAppCode(code) && (await takeGuess(services, holder, WRONG_CODES));
  if (refusal) throw Object.assign(refusal, { message: `${refusal.message} A recovery code works now.` });

  await submitAs(services, user, spendAnyCode, { userId: user.id, code }).catch((error: unknown) => {
    if (!(error instanceof AuthError)) throw error;
    services.logger.warn({ tenantId: user.tenantId, userId: user.id }, 'a one-time code was refused');
    throw new AuthError(error.code, error.message, { reason: 'WRONG_CODE', field: 'code' });
  });
  await forgetGuesses(services, holder);
}

const spendAnyCode: Operation<{ userId: string; code: string }, object> = {
  name: 'spendCode',
  returns: {},

  async decide(books, { userId, code }) {
    const [user, enrolment] = await Promise.all([findUser(books, userId), findEnrolment(books.transaction, userId)]);
    if (!user.hasCodes || !enrolment) throw refuse(WRONG);
    if (readAppCode(code)) spendAppCode(books, enrolment, code);
    else spendRecoveryCode(books, user, enrolment, code);
    return {};
  },
};

export function spendAppCode(books: Books, enrolment: Enrolment, code: string): void {
  const secret = books.keyring.open(CODE_SECRET, enrolment.tenantId, enrolment.secret);
  if (!secret) throw refuse(UNREADABLE);
  const lastStep = stepOf(secret, readAppCode(code) ?? '', books.now, enrolment.lastStep);
  if (lastStep === undefined) throw refuse(WRONG);
  books.update(enrolment, { lastStep });
}

function spendRecoveryCode(books: Books, user: User, enrolment: Enrolment, code: string): void {
  const hash = hashRecoveryCode(code);
  if (!enrolment.recoveryHashes.includes(hash)) throw refuse(WRONG);
  books.update(enrolment, { recoveryHashes: enrolment.recoveryHashes.filter((each) => each !== hash) });
  emitAbout(books, 'user.recovery_code_used', user);
}

function refuse(message: string): Refusal {
  return new Refusal('INVALID_INPUT', ['code'], message);
}
