import { present } from '../../../platform/values/collections';
import { HOUR_MS } from '../../../platform/values/dates';
import { found } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import { makeSecret } from '../../access/secrets';
import { User } from '../user.entity';
import { type LinkKind, UserLink } from './link.entity';

export const LINK_SECRET = 'ql';

const LINKS: Record<LinkKind, { path: string; hours: number }> = {
  INVITATION: { path: '/invitation', hours: 7 * 24 },
  RESET: { path: '/reset-password', hours: 1 },
};

/** The hash of a secret that its maker passes on, unless the link is to be emailed. */
export type Delivery = Buffer | 'by email';

/** The secret is in the fragment, which a browser sends to no server or proxy. */
export function makeLink(publicUrl: string, tenantId: string, kind: LinkKind): { url: string; secretHash: Buffer } {
  const { secret, secretHash } = makeSecret(tenantId, LINK_SECRET);
  return { url: `${publicUrl}${LINKS[kind].path}#${secret}`, secretHash };
}

export function addLink(books: Books, user: User, kind: LinkKind, delivery: Delivery): UserLink {
  return books.insert(UserLink, {
    id: books.newId(UserLink),
    userId: user.id,
    kind,
    ...(delivery === 'by email'
      ? { secretHash: null, shownTo: null, emailDueAt: books.now }
      : { secretHash: delivery, shownTo: books.actor, emailDueAt: null }),
    expiresAt: new Date(books.now.getTime() + LINKS[kind].hours * HOUR_MS),
    attemptCount: 0,
  });
}

/** Under the tenant's lock, so of two requests with one link only the first finds it. */
export async function holderOfLink({ transaction }: Books, linkId: string): Promise<User> {
  const { userId } = found(await transaction.find(UserLink, linkId), 'link', ['token']);
  return present(await transaction.find(User, userId));
}

export async function endLinksOf(books: Books, user: User): Promise<void> {
  for (const link of await books.transaction.findAll(UserLink, 'userId', [user.id])) books.staging.delete(link);
}

/** Someone who is an admin no longer could otherwise come back as a colleague whom they had invited. */
export async function endLinksShownTo(books: Books, { id }: User): Promise<void> {
  const { transaction } = books;
  for (const link of await transaction.findAll(UserLink, 'shownTo', [id])) {
    books.staging.delete(link);
    const links = await transaction.findAll(UserLink, 'userId', [link.userId]);
    if (links.every(({ shownTo }) => shownTo === id))
      books.update(present(await transaction.find(User, link.userId)), { invitationExpiresAt: books.now });
  }
}
