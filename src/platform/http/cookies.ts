import type { IncomingMessage } from 'node:http';
import { fastifyCookie } from '@fastify/cookie';
import type { FastifyReply } from 'fastify';
import type { Credential } from '../access/principals';
import type { Settings } from '../values/settings';
import { checkOrigin } from './origin';

export const SESSION_COOKIE = 'quittance_session';
/** A page that sends its person's id here is refused once another tab has signed in as someone else. */
export const EXPECTED_USER_HEADER = 'x-quittance-user';

/** A browser takes a cookie with this prefix only over https, and from no other host of the domain. */
const HOST_ONLY = '__Host-';

interface CookieOptions {
  /** In seconds. 0 removes the cookie, and with none it lasts until the browser closes. */
  maxAge?: number;
  sameSite?: 'strict' | 'lax';
}

/** Throws if the request has a session's cookie, but another site's page sent it. */
export function sessionIn(request: IncomingMessage, settings: Settings): Credential | undefined {
  const secret = readCookie(request, SESSION_COOKIE, settings);
  if (!secret) return undefined;
  checkOrigin(request, settings);
  return { kind: 'session', secret, expectedId: request.headers[EXPECTED_USER_HEADER]?.toString() };
}

export function readCookie({ headers }: IncomingMessage, name: string, { publicUrl }: Settings): string | undefined {
  if (!headers.cookie) return undefined;
  const cookies = fastifyCookie.parse(headers.cookie);
  return cookies[HOST_ONLY + name] ?? (publicUrl?.startsWith('https:') ? undefined : cookies[name]);
}

export function setCookie(
  reply: FastifyReply,
  name: string,
  value: string,
  settings: Settings,
  { maxAge, sameSite = 'strict' }: CookieOptions = {},
): void {
  const { headers, protocol } = reply.request;
  const secure = (headers.origin ?? settings.publicUrl ?? `${protocol}:`).startsWith('https:');
  const options = { httpOnly: true, sameSite, path: '/', secure, maxAge };
  reply.header('set-cookie', fastifyCookie.serialize(secure ? HOST_ONLY + name : name, value, options));
}
