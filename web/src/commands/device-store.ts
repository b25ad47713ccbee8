import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bytesToHex, bytesToUtf8, hexToBytes, managedNonce, utf8ToBytes } from '@noble/ciphers/utils.js';
import type { Command } from './command';

/**
 * Keeps the unanswered commands of a person, or of a tenant's keys, beyond the life of their tab. Others may use the computer, so they are encrypted
 * with a secret that the server tells only those who may write to that tenant. Each is an item of its own, so that
 * tabs cannot overwrite one another's.
 */
export class DeviceStore {
  private readonly prefix: string;
  // `crypto.subtle` is missing on a page served over plain HTTP.
  private readonly cipher: { encrypt: (text: Uint8Array) => Uint8Array; decrypt: (sealed: Uint8Array) => Uint8Array };

  constructor(ownerId: string, secret: string) {
    this.prefix = `quittance.unanswered.${ownerId}.`;
    this.cipher = managedNonce(xchacha20poly1305)(hexToBytes(secret));
  }

  add(command: Command): void {
    const sealed = this.cipher.encrypt(utf8ToBytes(JSON.stringify(command)));
    localStorage.setItem(this.prefix + command.idempotencyKey, bytesToHex(sealed));
  }

  remove({ idempotencyKey }: Command): void {
    localStorage.removeItem(this.prefix + idempotencyKey);
  }

  /** Oldest first. */
  all(): Command[] {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(this.prefix))
      .flatMap((name) => this.read(name))
      .sort((a, b) => a.submittedAt - b.submittedAt);
  }

  private read(name: string): Command[] {
    try {
      return [JSON.parse(bytesToUtf8(this.cipher.decrypt(hexToBytes(localStorage.getItem(name) ?? '')))) as Command];
    } catch {
      // It was altered, or sealed with a secret that the server has since replaced.
      localStorage.removeItem(name);
      return [];
    }
  }
}
