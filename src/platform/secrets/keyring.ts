import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { Refusal } from '../values/refusal';
import type { SecretKeys } from '../values/settings';
import type { StoredSecret } from './stored-secret';

export const KEY_BYTES = 32;
export const MAKE_A_KEY = 'openssl rand -base64 32';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** A stored value is this, its key's fingerprint, and the nonce, encrypted bytes and tag, with colons between. */
export const ENCRYPTED_PREFIX = 'encrypted';

interface Keys extends Pick<SecretKeys, 'current' | 'spare'> {
  /** The local cluster made the current key, so the operator may not know of it. */
  isSelfMade?: boolean;
}

/** Turns secrets into what is stored, and back. A stored value opens only for its own tenant and column. */
export class Keyring {
  readonly currentFingerprint?: string;
  private readonly byFingerprint: Map<string, Buffer>;

  constructor(private readonly keys: Keys = { spare: [] }) {
    const { current, spare } = keys;
    this.currentFingerprint = current && fingerprintOf(current);
    this.byFingerprint = new Map((current ? [current, ...spare] : spare).map((key) => [fingerprintOf(key), key]));
  }

  /** Of the keys that it can read with. */
  get fingerprints(): string[] {
    return [...this.byFingerprint.keys()];
  }

  /** A backup leaves a self-made key behind unasked, so such a key spares what has always worked without one. */
  encrypts(kind: StoredSecret): boolean {
    return this.keys.current !== undefined && !(this.keys.isSelfMade && kind.worksWithoutKey);
  }

  /** What to store. Throws a `Refusal` if the kind needs a key and there is none. */
  seal(kind: StoredSecret, tenantId: string, secret: string): string {
    if (!this.keys.current || !this.encrypts(kind)) {
      if (kind.worksWithoutKey) return secret;
      throw missingKey(kind);
    }
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.keys.current, nonce).setAAD(placeOf(kind, tenantId));
    const bytes = Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]);
    return [ENCRYPTED_PREFIX, this.currentFingerprint, bytes.toString('base64')].join(':');
  }

  /** Undefined if its key is missing, as after a restore without it, or if the value was emptied, changed or moved. */
  open(kind: StoredSecret, tenantId: string, stored: string): string | undefined {
    const [prefix, fingerprint = '', encoded = ''] = stored.split(':');
    if (prefix !== ENCRYPTED_PREFIX) return kind.worksWithoutKey && stored !== '' ? stored : undefined;
    const key = this.byFingerprint.get(fingerprint);
    if (!key) return undefined;
    const bytes = Buffer.from(encoded, 'base64');
    try {
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      decipher.setAAD(placeOf(kind, tenantId)).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
    } catch {
      return undefined;
    }
  }
}

export function missingKey({ name }: StoredSecret): Refusal {
  const message = `This server has no key with which to encrypt ${name}. Its operator must set QUITTANCE_SECRET_KEY to 32 random bytes in base64, such as \`${MAKE_A_KEY}\` prints.`;
  return new Refusal('SECRET_KEY_MISSING', [], message);
}

/** Names a key, and tells nothing of it. */
function fingerprintOf(key: Buffer): string {
  return createHmac('sha256', key).update('fingerprint').digest('hex').slice(0, 16);
}

function placeOf({ table, column }: StoredSecret, tenantId: string): Buffer {
  return Buffer.from(`${tenantId} ${table}.${column}`);
}
