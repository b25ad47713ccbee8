import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { CreditNote } from '../credit-notes/credit-note.entity';
import { Customer } from '../customers/customer.entity';
import type { Keeping } from '../documents/original';
import { Invoice } from '../invoices/invoice.entity';
import type { Ready } from './assess';
import { eInvoiceFile, findKeptFiles, type KeptFile, type Print } from './files';
import { assessForCustomer } from './for-email';

/**
 * Every e-invoice that was made of these documents, and the one in each customer's format even if it was not: a firm
 * may have passed its XML on by a way of its own, and it is then the original.
 */
export async function archivedEInvoices(
  services: Keeping,
  tenantId: string,
  documentIds: string[],
  print: Print,
): Promise<KeptFile[]> {
  const [kept, wanted] = await services.database.run('scan', tenantId, (transaction) =>
    Promise.all([findKeptFiles(transaction, services, documentIds), inCustomersFormats(transaction, documentIds)]),
  );
  const missing = wanted.filter(
    ({ documentId, format }) => !kept.some((file) => file.documentId === documentId && file.format === format),
  );
  const made = missing.map(async (ready) => ({ ...ready, ...(await eInvoiceFile(services, ready, print)) }));
  return [...kept, ...(await Promise.all(made))];
}

async function inCustomersFormats(transaction: Transaction, ids: string[]): Promise<Ready[]> {
  const documents = (
    await Promise.all([transaction.findAll(Invoice, 'id', ids), transaction.findAll(CreditNote, 'id', ids)])
  ).flat();
  const customers = await transaction.findEach(Customer, 'id', pluck(documents, 'customerId'));
  const assessments = await Promise.all(
    documents.map((document) => assessForCustomer(transaction, document, present(customers.get(document.customerId)))),
  );
  return assessments.flatMap((assessment) => assessment?.ready ?? []);
}
