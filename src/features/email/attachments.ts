import { isDeepStrictEqual } from 'node:util';
import type { Transaction } from '../../platform/database/transaction';
import type { Services } from '../../platform/services';
import { present } from '../../platform/values/collections';
import { Tenant } from '../../platform/writer/tenant.entity';
import { CreditNote } from '../credit-notes/credit-note.entity';
import { Customer } from '../customers/customer.entity';
import { type DocumentFile, pdfFile } from '../documents/document-file';
import { loadAsIssued, loadForEmail } from '../documents/load-printable';
import { originalPdf } from '../documents/original';
import { withPageLink } from '../documents/page-link';
import type { Printable } from '../documents/printable';
import { type Printed, printer } from '../documents/printer';
import { findSending } from '../documents/sending';
import type { Ready } from '../e-invoices/assess';
import { eInvoiceFile } from '../e-invoices/files';
import { assessForCustomer } from '../e-invoices/for-email';
import { Invoice } from '../invoices/invoice.entity';
import { RecurringPeriod } from '../recurring/recurring-period.entity';
import type { Email } from './email.entity';

export interface Attachments {
  /** The document as it stands, for the email's text. */
  printable: Printable;
  files: DocumentFile[];
}

interface Choice {
  /** The PDF is the document as it was issued, and not as it stands. */
  isOriginal: boolean;
  eInvoice?: Ready;
}

/** A PDF waits its turn however long the queue is, so that downloads cannot use up the email's attempts. */
export async function makeAttachments(services: Services, email: Email): Promise<Attachments> {
  const { database } = services;
  const { tenantId, invoiceId, creditNoteId } = email;
  const print = <Document extends Printable>(load: () => Promise<Document>): Promise<Printed<Document>> =>
    printer.printInTurn(tenantId, load);
  const loadPresent = (): Promise<Printable> =>
    database.run<Printable>('read', tenantId, async (transaction) =>
      creditNoteId
        ? loadAsIssued(transaction, creditNoteId)
        : withPageLink(transaction, services, invoiceId, await loadForEmail(transaction, invoiceId)),
    );

  const { isOriginal, eInvoice } = await database.run('read', tenantId, (transaction) => choose(transaction, email));
  const eInvoices = eInvoice ? [await eInvoiceFile(services, eInvoice, print)] : [];
  if (isOriginal) {
    const document = { tenantId, id: creditNoteId ?? invoiceId };
    // Factur-X shows all that the original does.
    const originals = eInvoice?.format === 'FACTUR_X' ? [] : [await originalPdf(services, document, print)];
    const kept = { printable: await loadPresent(), files: [...originals, ...eInvoices] };
    if (hasPresentLink(kept)) return kept;
  }
  const printed = await print(loadPresent);
  return { printable: printed.printable, files: [pdfFile(printed), ...eInvoices] };
}

/** A kept PDF has an older link or none, if the link was replaced or the server's address has changed since. */
function hasPresentLink({ printable, files }: Attachments): boolean {
  const link = printable.kind === 'invoice' && printable.pageLink;
  return !link || files.some(({ content }) => content.includes(link.url));
}

/**
 * The email that issues an invoice carries the original, and a later one while all of it is due. No PDF may name outdated
 * bank details. An e-invoice cannot be brought up to date, so a reminder, which can do without it, then leaves it out.
 */
async function choose(transaction: Transaction, email: Email): Promise<Choice> {
  const [sending, tenant, invoice, note] = await Promise.all([
    findSending(transaction, email.invoiceId),
    transaction.find(Tenant, email.tenantId).then(present),
    transaction.find(Invoice, email.invoiceId).then(present),
    email.creditNoteId ? transaction.find(CreditNote, email.creditNoteId) : undefined,
  ]);
  const customer = present(await transaction.find(Customer, invoice.customerId));
  const eInvoice = (await assessForCustomer(transaction, note ?? invoice, customer))?.ready;
  if (note) return { isOriginal: true, eInvoice };

  const isUpToDate = ({ seller }: Pick<Invoice, 'seller'>): boolean =>
    sending?.paymentInstructions === tenant.paymentInstructions &&
    isDeepStrictEqual(seller?.bankDetails ?? null, tenant.bankDetails);
  const isAllDue = invoice.amountPaid + invoice.amountCredited === 0n;
  const isFirst = email.eventSequence === sending?.eventSequence;
  return {
    isOriginal: isUpToDate(invoice) && (isAllDue || (isFirst && !(await isScheduled(transaction, invoice)))),
    eInvoice: eInvoice && (email.kind !== 'REMINDER' || isUpToDate(eInvoice.details)) ? eInvoice : undefined,
  };
}

/** A schedule applies credit as it sends, so the original would ask for money that was never due. */
async function isScheduled(transaction: Transaction, { id }: Invoice): Promise<boolean> {
  return (await transaction.findAll(RecurringPeriod, 'invoiceId', [id])).length > 0;
}
