import { createHmac, randomBytes } from 'node:crypto';
import { isSameSecret } from '../../platform/secrets/same-secret';

const LIFETIME_SECONDS = 3_600;
/** Stands in for a secret whose key is missing, so that documents still open, on the server that made the link. */
export const STAND_IN_SECRET = randomBytes(32);

export const PDF_ENDING = '.pdf';

/** What a link is for. Each part is covered by its signature. */
export interface LinkTarget {
  tenantId: string;
  documentId: string;
  /** What follows the document's id in the path, and chooses among its files. */
  ending: string;
  /** The document as it was issued, and not as it stands. */
  isOriginal: boolean;
  /** Who asked for the link. It shows what they may see, and ends when they lapse. Version 0.1 named nobody. */
  principalId?: string;
  /** Unix time in seconds. */
  expires: number;
}

export function signedLink(
  publicUrl: string,
  secret: Buffer,
  target: Omit<Required<LinkTarget>, 'expires'>,
  now: Date,
): string {
  const expires = Math.floor(now.getTime() / 1000) + LIFETIME_SECONDS;
  const query = new URLSearchParams({
    ...(target.isOriginal && { version: 'original' }),
    key: target.principalId,
    expires: String(expires),
    signature: sign(secret, { ...target, expires }),
  });
  return `${publicUrl}/documents/${target.tenantId}/${target.documentId}${target.ending}?${query.toString()}`;
}

export function isAuthentic(secret: Buffer, target: LinkTarget, signature: string): boolean {
  return isSameSecret(sign(secret, target), signature);
}

export function hasExpired({ expires }: LinkTarget, now: Date): boolean {
  return now.getTime() >= expires * 1000;
}

/** To the second. A link of that same second counts as made before. */
export function wasMadeBefore({ expires }: LinkTarget, moment: Date): boolean {
  return (expires - LIFETIME_SECONDS) * 1000 <= moment.getTime();
}

function sign(secret: Buffer, { tenantId, documentId, ending, isOriginal, principalId, expires }: LinkTarget): string {
  // No such link is made any more, so the last of them ends an hour after the upgrade.
  const isOfFirstRelease = principalId === undefined && ending === PDF_ENDING && !isOriginal;
  const parts = isOfFirstRelease ? [] : [ending, isOriginal, principalId];
  return createHmac('sha256', secret)
    .update(JSON.stringify([tenantId, documentId, ...parts, expires]))
    .digest('hex');
}
