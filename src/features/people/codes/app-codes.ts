// The codes of RFC 6238, with the settings that every authenticator app knows: SHA-1, six digits and 30 seconds.
import { Secret, TOTP } from 'otpauth';

const SECRET_BYTES = 20;

/** In base32. */
export function makeAppSecret(): string {
  return new Secret({ size: SECRET_BYTES }).base32;
}

/** What an app scans. A colon would end the firm's name there. */
export function uriOf(secret: string, firmName: string, email: string): string {
  return new TOTP({ secret, issuer: firmName.replaceAll(':', ''), label: email }).toString();
}

/** The six digits, if that is what was typed. */
export function readAppCode(typed: string): string | undefined {
  return /^\d{6}$/.exec(typed.normalize('NFKC').replaceAll(/[\s-]/g, ''))?.[0];
}

/** The step of a right code that is later than `lastStep`. One step either way allows for a slow hand or clock. */
export function stepOf(secret: string, token: string, now: Date, lastStep: number): number | undefined {
  const [app, timestamp] = [new TOTP({ secret }), now.getTime()];
  const offset = app.validate({ token, timestamp, window: 1, afterCounter: lastStep });
  return offset === null ? undefined : app.counter({ timestamp }) + offset;
}
