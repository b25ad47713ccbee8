import { createHmac } from 'node:crypto';
import { type Browser, PASSWORD } from './people';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

/** What an authenticator app shows at that time. It follows RFC 6238, and shares nothing with the server. */
export function codeFor(secret: string, at = new Date()) {
  const bits = [...secret].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0')).join('');
  const key = Buffer.from(bits.match(/.{8}/g)!.map((byte) => parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(at.getTime()) / 30_000n);
  const digest = createHmac('sha1', key).update(step).digest();
  return String((digest.readUInt32BE(digest[19]! & 0xf) & 0x7fff_ffff) % 1_000_000).padStart(6, '0');
}

/** Sets codes up for the person in this browser, which spends the code of that time. */
export async function enrol(browser: Browser, at = new Date()) {
  const { secret } = await browser.post('codes/begin');
  const { recoveryCodes, message } = await browser.post('codes/confirm', {
    code: codeFor(secret, at),
    password: PASSWORD,
  });
  if (!recoveryCodes) throw new Error(message);
  return { secret, recoveryCodes } as { secret: string; recoveryCodes: string[] };
}
