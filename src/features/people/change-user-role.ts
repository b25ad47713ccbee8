import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { ChangeUserRoleInput } from './api/user.types';
import { endLinksShownTo } from './links/links';
import { emitAbout, findUser, refuseLastAdmin } from './user-changes';
import { User } from './user.entity';

export const changeUserRole: Operation<ChangeUserRoleInput, { user: User }> = {
  name: 'changeUserRole',
  input: ChangeUserRoleInput,
  returns: { user: User },

  async decide(books, { userId, role }) {
    const user = await findUser(books, userId);
    if (user.status === 'REMOVED') {
      throw new Refusal('INVALID_INPUT', ['userId'], 'This person has been removed. Invite them again instead.');
    }
    if (user.role === role) return { user };
    await refuseLastAdmin(books, user);
    await endLinksShownTo(books, user);
    books.update(user, { role });
    emitAbout(books, 'user.role_changed', user);
    return { user };
  },
};
