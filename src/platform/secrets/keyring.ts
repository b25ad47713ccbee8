import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { Refusal } from '../values/refusal';
import type { SecretKeys } from '../values/settings';
import type { StoredSecret } from './stored-secret';

export const KEY_BYTES = 32;
export const MAKE_A_KEY = 'openssl rand -base64 32';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The key's fingerprint, then the nonce, the encrypted bytes and the tag. PostgreSQL reads this pattern too. */
export const ENCRYPTED = /^encrypted:([0-9a-f]{16}):(.+)$/;

/** Names a key, and tells nothing of it. */
export function fingerprintOf(key: Buffer): string {
  return createHmac('sha256', key).update('fingerprint').digest('hex').slice(0, 16);
}

/** Turns secrets into what is stored, and back. A stored value opens only for its own tenant and column. */
export class Keyring {
  /** By fingerprint. */
  private readonly readable: Map<string, Buffer>;

  constructor(private readonly keys?: SecretKeys) {
    const all = keys ? [keys.current, ...keys.spare] : [];
    this.readable = new Map(all.map((key) => [fingerprintOf(key), key]));
  }

  /** Of the keys that it can read with. The first is the one that it encrypts with. */
  get fingerprints(): string[] {
    return [...this.readable.keys()];
  }

  /** A backup leaves a self-made key behind unasked, so such a key spares what has always worked without one. */
  encrypts(kind: StoredSecret): boolean {
    return this.keys !== undefined && !(this.keys.isSelfMade && kind.worksWithoutKey);
  }

  /** What to store. Throws a `Refusal` if the kind needs a key and there is none. */
  seal(kind: StoredSecret, tenantId: string, secret: string): string {
    if (!this.keys || !this.encrypts(kind)) {
      if (kind.worksWithoutKey) return secret;
      const message = `This server has no key with which to encrypt ${kind.name}. Its operator must set QUITTANCE_SECRET_KEY to 32 random bytes in base64, such as \`${MAKE_A_KEY}\` prints.`;
      throw new Refusal('SECRET_KEY_MISSING', [], message);
    }
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.keys.current, nonce).setAAD(placeOf(kind, tenantId));
    const bytes = Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]);
    return `encrypted:${fingerprintOf(this.keys.current)}:${bytes.toString('base64')}`;
  }

  /** Undefined if its key is missing, as after a restore without it, or if the value was changed or moved. */
  open(kind: StoredSecret, tenantId: string, stored: string): string | undefined {
    const [, fingerprint, encoded] = ENCRYPTED.exec(stored) ?? [];
    if (!fingerprint || !encoded) return kind.worksWithoutKey ? stored : undefined;
    const key = this.readable.get(fingerprint);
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

function placeOf({ table, column }: StoredSecret, tenantId: string): Buffer {
  return Buffer.from(`${tenantId} ${table}.${column}`);
}
