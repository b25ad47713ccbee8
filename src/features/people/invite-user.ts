import { present } from '../../platform/values/collections';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { InviteUserInput } from './api/user.types';
import { readEmail } from './email-address';
import { addLink, endLinksOf } from './links/links';
import { addUser, emitAbout } from './user-changes';
import { User } from './user.entity';

interface Invitation extends InviteUserInput {
  /** Of the link that the inviter is shown. */
  secretHash: Buffer;
  isEmailed: boolean;
}

export const inviteUser: Operation<Invitation, { user: User }> = {
  name: 'inviteUser',
  input: InviteUserInput,
  returns: { user: User },

  async decide(books, { role, secretHash, isEmailed, ...input }) {
    const email = present(readEmail(input.email));
    const [known] = await books.transaction.findAll(User, 'email', [email]);
    if (known?.status === 'ACTIVE') {
      throw new Refusal('DUPLICATE', ['email'], `${email} has joined already. Change their role instead.`, known.id);
    }

    const user = known ?? addUser(books, { email, role });
    await endLinksOf(books, user);
    const { expiresAt } = addLink(books, user, 'INVITATION', secretHash);
    if (isEmailed) addLink(books, user, 'INVITATION', 'by email');
    books.update(user, { role, status: 'INVITED', invitationExpiresAt: expiresAt });
    emitAbout(books, 'user.invited', user);
    return { user };
  },
};
