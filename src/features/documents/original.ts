import type { Transaction } from '../../platform/database/transaction';
import type { Services } from '../../platform/services';
import { present } from '../../platform/values/collections';
import type { CreditNote } from '../credit-notes/credit-note.entity';
import type { Invoice } from '../invoices/invoice.entity';
import { type Linking, withToken } from '../payment-links/for-documents';
import { type DocumentFile, PDF_MEDIA_TYPE } from './document-file';
import { loadAsIssued } from './load-printable';
import { withBlankLink } from './page-link';
import type { Printable } from './printable';
import type { Printed } from './printer';
import { pdfFileName } from './titles';

/** What it takes to keep a document's file, and to hand it out. */
export type Keeping = Linking & Pick<Services, 'database'>;

/** A draft has not been issued, and an imported invoice was issued by another system. */
export function hasOriginal(document: Invoice | CreditNote): boolean {
  return document.seriesNumber !== null;
}

/** The document as it was issued. Only the first caller has to `print` it: its bytes are kept for all others. */
export async function originalPdf(
  services: Keeping,
  { tenantId, id }: { tenantId: string; id: string },
  print: (load: () => Promise<Printable>) => Promise<Printed<Printable>>,
): Promise<DocumentFile> {
  const { database } = services;
  const kept = await database.run('read', tenantId, (transaction) => findKept(transaction, services, id));
  if (kept) return kept;

  const { printable, pdf } = await print(() =>
    database.run('read', tenantId, async (transaction) =>
      withBlankLink(transaction, services, id, await loadAsIssued(transaction, id)),
    ),
  );
  // Of several that print it at once, one stores its bytes, and all of them hand out those.
  return database.run('background', tenantId, async (transaction) => {
    await transaction.query(
      `INSERT INTO original_pdfs (tenant_id, document_id, file_name, pdf) VALUES ($1, $2, $3, $4)
       ON CONFLICT DO NOTHING`,
      [tenantId, id, pdfFileName(printable), pdf],
    );
    return present(await findKept(transaction, services, id));
  });
}

async function findKept(transaction: Transaction, linking: Linking, id: string): Promise<DocumentFile | undefined> {
  const [kept] = await transaction.query<{ fileName: string; pdf: Buffer }>(
    'SELECT file_name AS "fileName", pdf FROM original_pdfs WHERE tenant_id = $1 AND document_id = $2',
    [transaction.tenantId, id],
  );
  if (!kept) return undefined;
  const content = await withToken(transaction, linking, id, kept.pdf);
  return { fileName: kept.fileName, mediaType: PDF_MEDIA_TYPE, content };
}
