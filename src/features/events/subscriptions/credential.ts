import type { IncomingMessage } from 'node:http';
import type { Credential } from '../../../platform/access/principals';
import { DeniedError } from '../../../platform/graphql/errors';
import { EXPECTED_USER_HEADER, sessionIn } from '../../../platform/http/cookies';
import type { Settings } from '../../../platform/values/settings';

/** A key in the connection's parameters, from any origin. Without one, the cookie of the request that opened it. */
export function credentialOf(
  opening: IncomingMessage,
  parameters: Record<string, unknown>,
  settings: Settings,
): Credential {
  const secret = parameterOf(parameters, 'authorization', 'x-api-key')?.replace(/^Bearer +/i, '');
  if (secret) return { kind: 'key', secret };
  const session = sessionIn(opening, settings);
  if (session) return { ...session, expectedId: parameterOf(parameters, EXPECTED_USER_HEADER), isPassive: true };
  throw new DeniedError('UNAUTHENTICATED', 'Send { authorization: "Bearer <key>" } as connection parameters.');
}

/** The parameters stand in for HTTP headers, so their names may be in any case. */
function parameterOf(parameters: Record<string, unknown>, ...names: string[]): string | undefined {
  const [, value] = Object.entries(parameters).find(([name]) => names.includes(name.toLowerCase())) ?? [];
  return typeof value === 'string' ? value.trim() : undefined;
}
