import type { Operation } from '../../platform/writer/operation';
import { holderOfLink } from './links/links';
import { activate } from './user-changes';
import { User } from './user.entity';

export const acceptInvitation: Operation<{ linkId: string; name: string; passwordHash: string }, { user: User }> = {
  name: 'acceptInvitation',
  returns: { user: User },

  async decide(books, { linkId, name, passwordHash }) {
    const user = await holderOfLink(books, linkId);
    await activate(books, user, { name, passwordHash });
    return { user };
  },
};
