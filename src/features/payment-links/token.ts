// A link's token says which link it is, and is signed. So it is worked out when it is wanted, and never stored.
import { createHmac } from 'node:crypto';
import { isSameSecret } from '../../platform/secrets/same-secret';
import { bodyOf } from '../../platform/values/ids';
import { Invoice } from '../invoices/invoice.entity';

export const PAGE_PATH = '/pay/';

/** 128 bits, in hex. */
const SIGNATURE_LENGTH = 32;
const TOKEN = /^([0-9a-f]{11})-([0-9a-z]{1,40})(?:-([0-9a-f]{8}))?-[0-9a-f]{32}$/;

export interface Link {
  tenantId: string;
  invoiceId: string;
  /** Left out on an invoice's first link. */
  edition?: string;
}

/** A browser sends a fragment to nobody, so the token reaches no proxy's log and no Referer. */
export function pageUrl(publicUrl: string, token: string): string {
  return `${publicUrl}${PAGE_PATH}#${token}`;
}

export function tokenOf(secret: Buffer, link: Link): string {
  const signature = createHmac('sha256', secret)
    .update(`payment page ${nameOf(link)}`)
    .digest('hex');
  return `${nameOf(link)}-${signature.slice(0, SIGNATURE_LENGTH)}`;
}

/** As long as the link's token, but it opens nothing. */
export function blankTokenOf(link: Link): string {
  return `${nameOf(link)}-${'0'.repeat(SIGNATURE_LENGTH)}`;
}

/** The link that a token claims to be. */
export function readToken(token: string): Link | undefined {
  const [, tenant, invoice, edition] = TOKEN.exec(token) ?? [];
  return tenant && invoice
    ? { tenantId: `ten_${tenant}`, invoiceId: `${Invoice.idPrefix}_${invoice}`, edition }
    : undefined;
}

/** `link` is what `readToken` made of the token. */
export function isAuthentic(secret: Buffer, link: Link, token: string): boolean {
  return isSameSecret(tokenOf(secret, link), token);
}

function nameOf({ tenantId, invoiceId, edition }: Link): string {
  return [bodyOf(tenantId), bodyOf(invoiceId), edition].filter(Boolean).join('-');
}
