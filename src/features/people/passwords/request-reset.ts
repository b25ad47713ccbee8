import { serverTask } from '../../../platform/access/principal';
import type { Services } from '../../../platform/services';
import { Refusal } from '../../../platform/values/refusal';
import type { Operation } from '../../../platform/writer/operation';
import { emailLinks } from '../links/email-links';
import { UserLink } from '../links/link.entity';
import { addLink, type Delivery } from '../links/links';
import { findUsersByEmail } from '../sign-in';
import { findUser } from '../user-changes';
import type { User } from '../user.entity';

/** A stranger cannot flood a mailbox. Nor can they keep its owner from resetting, who then has links that work. */
const MAX_LIVE_RESET_LINKS = 3;

export const makeResetLink: Operation<{ userId: string; delivery: Delivery }, object> = {
  name: 'makeResetLink',
  returns: {},

  async decide(books, { userId, delivery }) {
    const user = await findUser(books, userId);
    if (user.status !== 'ACTIVE')
      throw new Refusal('INVALID_INPUT', [], `${user.email} has not joined, or has been removed. Invite them instead.`);
    const links = await books.transaction.findAll(UserLink, 'userId', [userId]);
    if (
      delivery === 'by email' &&
      links.filter(({ expiresAt }) => expiresAt > books.now).length >= MAX_LIVE_RESET_LINKS
    )
      throw new Refusal('DUPLICATE', [], 'They have enough links.');
    addLink(books, user, 'RESET', delivery);
    return {};
  },
};

/** One link for each tenant in which the address has a password. None waits for another, which any admin could keep busy. */
export async function emailResetLinks(services: Services, email: string): Promise<void> {
  const users = (await findUsersByEmail(services, email)).filter(({ passwordHash }) => passwordHash);
  await Promise.all(users.map((user) => emailResetLink(services, user)));
}

async function emailResetLink({ writer, wakeUps }: Services, { tenantId, id: userId }: User): Promise<void> {
  const input = { userId, delivery: 'by email' } as const;
  const { result } = await writer.submit(serverTask(tenantId, 'sign-in'), makeResetLink, input);
  if (result) wakeUps.wake(emailLinks, tenantId);
}
