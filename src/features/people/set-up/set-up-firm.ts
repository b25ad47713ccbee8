import type { Currency } from '../../../platform/values/currency';
import { Refusal } from '../../../platform/values/refusal';
import type { Operation } from '../../../platform/writer/operation';
import { updateTenant } from '../../tenants/update-tenant';
import { activate, addUser } from '../user-changes';
import { User } from '../user.entity';
import type { SetUpLink } from './link.entity';
import { isUsable } from './links';

interface SetUp {
  link: SetUpLink;
  firm: { name: string; currency: Currency; timeZone: string };
  admin: { email: string; name: string; passwordHash: string };
}

export const setUpFirm: Operation<SetUp, { user: User }> = {
  name: 'setUpFirm',
  returns: { user: User },

  async decide(books, { link, firm, admin: { email, ...details } }) {
    // Under the tenant's lock, so of two requests only the first finds no admin.
    if (!(await isUsable(books.transaction, link, books.now))) throw new Refusal('NOT_FOUND', ['token'], 'It is used.');
    const [known] = await books.transaction.findAll(User, 'email', [email]);
    if (known?.status === 'ACTIVE') throw new Refusal('DUPLICATE', ['email'], `${email} has joined already.`, known.id);
    const user = known ?? addUser(books, { email, role: 'ADMIN' });
    // Until now there was nobody for the events to name.
    books.actor = user.id;
    books.update(user, { role: 'ADMIN' });
    await activate(books, user, details);
    await books.run(updateTenant, firm);
    return { user };
  },
};
