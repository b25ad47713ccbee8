// A browser that has signed in keeps a mark of it. The mark opens nothing. It gives that browser guesses of its own, so
// that strangers who use up an address's do not lock its owner out.
import { createHmac } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { readCookie, setCookie } from '../../../platform/http/cookies';
import { isSameSecret } from '../../../platform/secrets/same-secret';
import type { Settings } from '../../../platform/values/settings';
import type { User } from '../user.entity';

const COOKIE = 'quittance_browser';
const MAX_MARKS = 10;
const YEAR_SECONDS = 365 * 86_400;

export function rememberBrowser(reply: FastifyReply, user: User, settings: Settings): void {
  const mark = markOf(user);
  if (!mark) return;
  const marks = [...new Set([mark, ...marksIn(reply.request, settings)])].slice(0, MAX_MARKS);
  setCookie(reply, COOKIE, marks.join('.'), settings, { maxAge: YEAR_SECONDS });
}

export function marksIn(request: FastifyRequest, settings: Settings): string[] {
  return readCookie(request.raw, COOKIE, settings)?.split('.', MAX_MARKS) ?? [];
}

export function isMarked(user: User, marks: string[]): boolean {
  const mark = markOf(user);
  return mark !== undefined && marks.some((each) => isSameSecret(each, mark));
}

/** It takes the stored hash to make one, and a new password voids it. */
export function markOf({ tenantId, id, passwordHash }: User): string | undefined {
  if (!passwordHash) return undefined;
  return createHmac('sha256', passwordHash).update(`${tenantId} ${id}`).digest('hex').slice(0, 32);
}
