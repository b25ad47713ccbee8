import { declared } from '../../platform/features';
import type { Operation } from '../../platform/writer/operation';
import { RemoveUserInput } from './api/user.types';
import { endLinksOf, endLinksShownTo } from './links/links';
import { endSessionsOf } from './sessions/end-sessions';
import { emitAbout, findUser, refuseLastAdmin } from './user-changes';
import { User } from './user.entity';

export const removeUser: Operation<RemoveUserInput, { user: User }> = {
  name: 'removeUser',
  input: RemoveUserInput,
  returns: { user: User },

  async decide(books, { userId }) {
    const user = await findUser(books, userId);
    if (user.status === 'REMOVED') return { user };
    await refuseLastAdmin(books, user);
    await endSessionsOf(books, user);
    await endLinksOf(books, user);
    await endLinksShownTo(books, user);
    for (const extension of declared('signIn')) await extension.onRemove?.(books, user);
    books.update(user, {
      status: 'REMOVED',
      passwordHash: null,
      hasCodes: false,
      invitationExpiresAt: null,
      lastNetwork: null,
    });
    emitAbout(books, 'user.removed', user);
    return { user };
  },
};
