import type { Transaction } from '../../platform/database/transaction';
import { chunksOf, groupBy, pluck } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import { type Keeping, originalPdf } from '../documents/original';
import { printer } from '../documents/printer';
import type { Print } from '../e-invoices/files';
import { archivedEInvoices } from '../e-invoices/for-archive';
import type { Days } from './period';
import type { ZippedFile } from './zip';

/** A ZIP's directory comes last, so each file's name stays in memory until then. */
export const MAX_ARCHIVED_DOCUMENTS = 50_000;
/** Enough to keep the printer busy, and too few to keep the tenant's other PDFs waiting. */
const AT_ONCE = 4;

export interface ArchivedDocument {
  id: string;
  folder: string;
}

// An imported invoice has no place in the series, and its original is another system's.
const ISSUED = `
  (SELECT id, 'invoices' AS folder FROM invoices
   WHERE tenant_id = $1 AND issued_order BETWEEN $2 AND $3 AND series_number IS NOT NULL LIMIT $4)
  UNION ALL
  (SELECT id, 'credit-notes' FROM credit_notes WHERE tenant_id = $1 AND issued_on BETWEEN $2 AND $3 LIMIT $4)`;

export async function listDocuments(transaction: Transaction, { from, through }: Days): Promise<ArchivedDocument[]> {
  const values = [transaction.tenantId, from, through, MAX_ARCHIVED_DOCUMENTS + 1];
  const documents = await transaction.query<ArchivedDocument>(`${ISSUED} ORDER BY folder DESC, id`, values);
  if (documents.length > MAX_ARCHIVED_DOCUMENTS) {
    throw new BadInputError(
      `An archive holds at most ${MAX_ARCHIVED_DOCUMENTS} invoices and credit notes. Choose a shorter period.`,
    );
  }
  return documents;
}

/** Each document's PDF as it was issued, and its e-invoices. */
export async function* documentFiles(
  services: Keeping,
  tenantId: string,
  documents: ArchivedDocument[],
): AsyncGenerator<ZippedFile> {
  const freePath = pathsKeptApart();
  const print: Print = (load) => printer.printInTurn(tenantId, load);
  for (const some of chunksOf(documents, AT_ONCE)) {
    const [eInvoices, ...originals] = await Promise.all([
      archivedEInvoices(services, tenantId, pluck(some, 'id'), print),
      ...some.map(async (document) => ({
        ...document,
        original: await originalPdf(services, { tenantId, id: document.id }, print),
      })),
    ]);
    const eInvoicesOf = groupBy(eInvoices, ({ documentId }) => documentId);
    for (const { id, folder, original } of originals) {
      for (const { fileName, content } of [original, ...(eInvoicesOf.get(id) ?? [])]) {
        yield { path: freePath(`${folder}/${fileName}`, id), content };
      }
    }
  }
}

/** Numbers such as `a/1` and `A-1` give one name where a file system ignores case. The later file also gets its id. */
function pathsKeptApart(): (path: string, id: string) => string {
  const taken = new Set<string>();
  return (path, id) => {
    if (taken.has(path.toLowerCase())) return path.replace(/\.\w+$/, `-${id}$&`);
    taken.add(path.toLowerCase());
    return path;
  };
}
