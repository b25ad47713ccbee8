// The link in emails and PDFs. A PDF that is kept holds it with a blank token, so that the database holds none.
import type { Transaction } from '../../platform/database/transaction';
import type { Keyring } from '../../platform/secrets/keyring';
import type { Services } from '../../platform/services';
import { Invoice } from '../invoices/invoice.entity';
import { linkSecrets, openLinkSecret } from '../tenants/link-secret';
import { findLinks } from './find-links';
import { blankTokenOf, type Link, pageUrl, tokenOf } from './token';

/** What it takes to put a link in a document. */
export type Linking = Pick<Services, 'keyring' | 'settings'>;

/** Undefined unless the operator has given the server's address: the one that it listens on is of no use to a customer. */
export async function findPageUrl(
  transaction: Transaction,
  { keyring, settings: { publicUrl } }: Linking,
  documentId: string,
): Promise<string | undefined> {
  if (publicUrl === undefined) return undefined;
  const link = await findLink(transaction, documentId);
  const token = link && (await findToken(transaction, keyring, link));
  return token && pageUrl(publicUrl, token);
}

/** For a PDF that is kept. Its bytes never change, so it has the invoice's first link, or none once that is replaced. */
export async function findBlankUrl(
  transaction: Transaction,
  { settings: { publicUrl } }: Linking,
  documentId: string,
): Promise<string | undefined> {
  if (publicUrl === undefined) return undefined;
  const link = await findLink(transaction, documentId);
  return link && link.edition === undefined ? pageUrl(publicUrl, blankTokenOf(link)) : undefined;
}

/** Gives a kept PDF its token back. That is as long as the blank, so the offsets in the file still hold. */
export async function withToken(
  transaction: Transaction,
  { keyring }: Linking,
  documentId: string,
  pdf: Buffer,
): Promise<Buffer> {
  const first = { tenantId: transaction.tenantId, invoiceId: documentId };
  const offset = pdf.indexOf(blankTokenOf(first));
  const token = offset < 0 ? undefined : await findToken(transaction, keyring, first);
  if (token) pdf.write(token, offset);
  return pdf;
}

/** A credit note has none. */
async function findLink(transaction: Transaction, documentId: string): Promise<Link | undefined> {
  const [link] = await findLinks(transaction, await transaction.findAll(Invoice, 'id', [documentId]));
  return link;
}

async function findToken(transaction: Transaction, keyring: Keyring, link: Link): Promise<string | undefined> {
  const [stored] = await linkSecrets(transaction);
  const secret = openLinkSecret(keyring, transaction.tenantId, stored);
  return secret && tokenOf(secret, link);
}
