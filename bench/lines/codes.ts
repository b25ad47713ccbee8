import { randomUUID } from 'node:crypto';
import { Enrolment } from '../../src/features/people/codes/enrolment.entity';
import { makeRecoveryCodes } from '../../src/features/people/codes/recovery-codes';
import { activate, addUser } from '../../src/features/people/user-changes';
import type { Operation } from '../../src/platform/writer/operation';
import type { Lines } from './line';

/** Spares the password's hash, which would take far longer than what is timed. */
const addEnrolledUser: Operation<object, { userId: string }> = {
  name: 'addEnrolledUser',
  returns: {},

  async decide(books) {
    const user = addUser(books, { email: `${randomUUID()}@example.com`, role: 'READER' });
    await activate(books, user);
    books.update(user, { hasCodes: true });
    const { recoveryHashes } = makeRecoveryCodes();
    books.insert(Enrolment, { userId: user.id, secret: '', lastStep: 0, recoveryHashes });
    return { userId: user.id };
  },
};

export const codes: Lines = {
  lines: [
    {
      mutation: 'requireCodes',
      // So that each call changes it, and it is left as it was.
      input: (scene) => scene.mutate('requireCodes', { required: true }).then(() => ({ required: false })),
    },
    { mutation: 'resetCodes', input: (scene) => scene.do(addEnrolledUser, {}) },
  ],
};
