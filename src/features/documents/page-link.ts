import type { Transaction } from '../../platform/database/transaction';
import { findBlankUrl, findPageUrl, type Linking } from '../payment-links/for-documents';
import type { Printable } from './printable';

/** For what is made afresh: the invoice with the present link to its page. */
export async function withPageLink<Document extends Printable>(
  transaction: Transaction,
  linking: Linking,
  id: string,
  document: Document,
): Promise<Document> {
  const url = await findPageUrl(transaction, linking, id);
  return url ? { ...document, pageLink: { url, isSpelledOut: true } } : document;
}

/** For a PDF that is kept. `withToken` completes its link when it is handed out. */
export async function withBlankLink<Document extends Printable>(
  transaction: Transaction,
  linking: Linking,
  id: string,
  document: Document,
): Promise<Document> {
  const url = await findBlankUrl(transaction, linking, id);
  return url ? { ...document, pageLink: { url, isSpelledOut: false } } : document;
}
