import { randomBytes, subtle } from 'node:crypto';
import { readConfiguration } from '../../src/cli/configuration';
import { Keyring } from '../../src/platform/secrets/keyring';

const KIND = { table: 'safes', column: 'code', name: "the safe's code", remedy: '', discard: async () => undefined };
const OLD_KIND = { ...KIND, worksWithoutKey: true };
const current = randomBytes(32);
const keyring = new Keyring({ current, spare: [] });

test('a value is AES-256-GCM under the key itself, bound to its tenant and column, and never the same twice', async () => {
  const stored = keyring.seal(KIND, 'ten_a', 'pässword');
  const bytes = Buffer.from(stored.split(':')[2]!, 'base64');
  const plain = await subtle.decrypt(
    { name: 'AES-GCM', iv: bytes.subarray(0, 12), additionalData: Buffer.from('ten_a safes.code') },
    await subtle.importKey('raw', current, 'AES-GCM', false, ['decrypt']),
    bytes.subarray(12),
  );
  expect(Buffer.from(plain).toString()).toBe('pässword');
  expect(keyring.open(KIND, 'ten_a', stored)).toBe('pässword');
  expect(keyring.seal(KIND, 'ten_a', 'pässword')).not.toBe(stored);
});

test('a value that was moved, changed or emptied, or whose key is missing, does not open', () => {
  const stored = keyring.seal(OLD_KIND, 'ten_a', 'secret');
  const changed = stored.replace(/(?<=:\w{16}:.{20})./, (letter) => (letter === 'A' ? 'B' : 'A'));
  expect([
    keyring.open(OLD_KIND, 'ten_b', stored),
    keyring.open({ ...OLD_KIND, column: 'other' }, 'ten_a', stored),
    ...[changed, stored.slice(0, -8), stored.slice(0, 27), ''].map((value) => keyring.open(OLD_KIND, 'ten_a', value)),
    new Keyring().open(OLD_KIND, 'ten_a', stored),
    new Keyring({ current: randomBytes(32), spare: [] }).open(OLD_KIND, 'ten_a', stored),
    keyring.open(KIND, 'ten_a', 'in the clear'),
  ]).toEqual(Array(9).fill(undefined));
  expect(new Keyring({ spare: [current] }).open(OLD_KIND, 'ten_a', stored)).toBe('secret');
});

test('without a key only the old kinds are stored, and a self-made key leaves them in the clear', () => {
  expect(() => new Keyring().seal(KIND, 'ten_a', 'secret')).toThrow(/the safe's code.*set QUITTANCE_SECRET_KEY/);
  expect(new Keyring().seal(OLD_KIND, 'ten_a', 'secret')).toBe('secret');
  const selfMade = new Keyring({ current, spare: [], isSelfMade: true });
  expect(selfMade.seal(OLD_KIND, 'ten_a', 'secret')).toBe('secret');
  expect(selfMade.seal(KIND, 'ten_a', 'secret')).toMatch(/^encrypted:/);
});

test('a key is 32 bytes in base64, and a refusal does not repeat it', () => {
  const read = (text: string) => readConfiguration({ QUITTANCE_SECRET_KEY: text }).secretKeys.current;
  expect(read(` ${current.toString('base64')}\n`)).toEqual(current);
  expect(read(current.toString('base64url'))).toEqual(current);
  for (const text of [current.toString('hex'), randomBytes(16).toString('base64'), `"${current.toString('base64')}"`]) {
    expect(() => read(text)).toThrow(
      /^QUITTANCE_SECRET_KEY must be 32 random bytes in base64, such as `openssl rand -base64 32` prints.$/,
    );
  }
});
