import { hash, randomBytes } from 'node:crypto';
import { bodyOf } from '../../platform/values/ids';

// The tenant is part of the secret, so that a look-up knows which shard to ask.
const SECRET = /^(q[a-z])_([0-9a-f]{11})_[0-9a-f]{48}$/;
const PREFIX_LENGTH = 21;
export const API_KEY = 'qk';

export interface ApiSecret {
  secret: string;
  prefix: string;
  secretHash: Buffer;
}

/** `kind` begins the secret: `q` and a letter. */
export function makeSecret(tenantId: string, kind = API_KEY): ApiSecret {
  const secret = `${kind}_${bodyOf(tenantId)}_${randomBytes(24).toString('hex')}`;
  return { secret, prefix: secret.slice(0, PREFIX_LENGTH), secretHash: hashSecret(secret) };
}

/** A slow hash would add nothing: the secret is random, not a password. */
export function hashSecret(secret: string): Buffer {
  return hash('sha256', secret, 'buffer');
}

export function tenantIdIn(secret: string, kind = API_KEY): string | undefined {
  const [, itsKind, body] = SECRET.exec(secret) ?? [];
  return body && itsKind === kind ? `ten_${body}` : undefined;
}
