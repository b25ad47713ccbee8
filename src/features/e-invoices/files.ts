import { forEachWanted } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import type { EInvoiceFormat } from '../customers/e-invoice-format';
import type { DocumentFile } from '../documents/document-file';
import { loadAsIssued } from '../documents/load-printable';
import type { Keeping } from '../documents/original';
import { withBlankLink } from '../documents/page-link';
import type { Printable } from '../documents/printable';
import type { Printed } from '../documents/printer';
import { pdfFileName } from '../documents/titles';
import { bankAccountOf } from '../documents/to-printable';
import { type Linking, withToken } from '../payment-links/for-documents';
import type { Ready } from './assess';
import { FORMATS } from './formats';
import { toModel } from './to-model';
import { facturXOf } from './xml/factur-x';

interface Kept {
  fileName: string;
  xml: string;
  pdf: Buffer | null;
}

export interface KeptFile {
  documentId: string;
  format: EInvoiceFormat;
  fileName: string;
  content: Buffer;
}

export type Print = <Document extends Printable>(load: () => Promise<Document>) => Promise<Printed<Document>>;

/** The XML of the file, whether or not that has been made yet. */
export async function readXml(transaction: Transaction, ready: Ready): Promise<string> {
  const [kept] = await transaction.query<Pick<Kept, 'xml'>>(`SELECT xml ${FROM_KEPT}`, keyOf(ready));
  return kept?.xml ?? (await compose(transaction, ready)).xml;
}

/** Only the first caller makes it: its bytes are kept for all others, whatever a later release would write. */
export async function eInvoiceFile(services: Keeping, ready: Ready, print: Print): Promise<DocumentFile> {
  const kept = await services.database.run('read', ready.tenantId, (transaction) =>
    findKept(transaction, services, ready),
  );
  const { fileName, xml, pdf } = kept ?? (await keep(services, ready, await make(services, ready, print)));
  return { fileName, mediaType: FORMATS[ready.format].mediaType, content: pdf ?? Buffer.from(xml) };
}

async function make(services: Keeping, ready: Ready, print: Print): Promise<Kept> {
  const load = (): ReturnType<typeof compose> =>
    services.database.run('read', ready.tenantId, async (transaction) => {
      const { printable, xml } = await compose(transaction, ready);
      return { printable: await withBlankLink(transaction, services, ready.documentId, printable), xml };
    });
  const nameOf = (printable: Printable): string =>
    pdfFileName(printable).replace(/\.pdf$/, `-${FORMATS[ready.format].fileName}`);

  if (ready.format !== 'FACTUR_X') {
    const { printable, xml } = await load();
    return { fileName: nameOf(printable), xml, pdf: null };
  }
  const { printable, pdf } = await print(async () => {
    const composed = await load();
    return { ...composed.printable, attachment: facturXOf(composed.xml) };
  });
  return { fileName: nameOf(printable), xml: printable.attachment.xml, pdf };
}

/** Factur-X's pages are printed from the same details as its XML. */
async function compose(
  transaction: Transaction,
  { documentId, format, details }: Ready,
): Promise<{ printable: Printable; xml: string }> {
  const printable = { ...(await loadAsIssued(transaction, documentId)), ...details };
  if (printable.kind === 'invoice') printable.bankDetails = bankAccountOf(details.seller);
  return { printable, xml: FORMATS[format].write(toModel(printable, format)) };
}

/** Of several that make it at once, one stores its bytes, and all of them hand out those. */
function keep(services: Keeping, ready: Ready, { fileName, xml, pdf }: Kept): Promise<Kept> {
  return services.database.run('background', ready.tenantId, async (transaction) => {
    await transaction.query(
      `INSERT INTO e_invoice_files (tenant_id, document_id, format, file_name, xml, pdf)
       VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
      [...keyOf(ready), fileName, xml, pdf],
    );
    return present(await findKept(transaction, services, ready));
  });
}

const FROM_KEPT = 'FROM e_invoice_files WHERE tenant_id = $1 AND document_id = $2 AND format = $3';

async function findKept(transaction: Transaction, linking: Linking, ready: Ready): Promise<Kept | undefined> {
  const [kept] = await transaction.query<Kept>(`SELECT file_name AS "fileName", xml, pdf ${FROM_KEPT}`, keyOf(ready));
  return kept?.pdf ? { ...kept, pdf: await withToken(transaction, linking, ready.documentId, kept.pdf) } : kept;
}

/** The files that have been made of these documents, and so may have reached their customers. */
export async function findKeptFiles(
  transaction: Transaction,
  linking: Linking,
  documentIds: string[],
): Promise<KeptFile[]> {
  const files = `
    SELECT document_id AS "documentId", format, file_name AS "fileName", coalesce(pdf, convert_to(xml, 'UTF8')) AS content
    FROM e_invoice_files WHERE tenant_id = $1 AND document_id = wanted`;
  const kept = await transaction.query<KeptFile>(`SELECT * FROM ${forEachWanted('$2::text[]', files)} AS file`, [
    transaction.tenantId,
    documentIds,
  ]);
  return Promise.all(
    kept.map(async (file) => ({
      ...file,
      content: await withToken(transaction, linking, file.documentId, file.content),
    })),
  );
}

function keyOf({ tenantId, documentId, format }: Ready): string[] {
  return [tenantId, documentId, format];
}
