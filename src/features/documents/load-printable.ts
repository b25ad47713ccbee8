import { selectVisible, visibleKindOf } from '../../platform/access/policy';
import type { Principal } from '../../platform/access/principal';
import type { EntityClass } from '../../platform/database/entity';
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { prefixOf } from '../../platform/values/ids';
import { Tenant } from '../../platform/writer/tenant.entity';
import { CreditNote } from '../credit-notes/credit-note.entity';
import { Customer } from '../customers/customer.entity';
import { InvoiceLine } from '../invoices/invoice-line.entity';
import { Invoice } from '../invoices/invoice.entity';
import { partyOf } from '../invoices/party';
import { findUpload } from '../uploads/store';
import { settingsOf } from './document-style.entity';
import { findStyle } from './find-style';
import type { Printable, PrintableCreditNote, PrintableInvoice, PrintableStyle } from './printable';
import { findSending } from './sending';
import { type InvoiceRows, printableCreditNote, printableInvoice } from './to-printable';

/** Undefined also if the principal may not see it. */
export async function findDocument(
  transaction: Transaction,
  principal: Principal,
  id: string,
): Promise<Invoice | CreditNote | undefined> {
  if (!visibleKindOf(principal, id)) return undefined;
  const entity: EntityClass<Invoice | CreditNote> = prefixOf(id) === CreditNote.idPrefix ? CreditNote : Invoice;
  const [row] = await transaction.prepared<object>(...selectVisible(transaction, principal, entity, 'id', [id]));
  return row && transaction.table(entity).hydrate(row);
}

/** The invoice as it stands, with today's payment instructions and the account that it was sent with. */
export async function loadInvoice(transaction: Transaction, id: string): Promise<PrintableInvoice> {
  const rows = await loadRows(transaction, id);
  const { paymentInstructions } = rows.tenant;
  return printableInvoice({ ...rows, tenant: { ...partyOf(rows.invoice.seller ?? rows.tenant), paymentInstructions } });
}

/** `loadInvoice` with today's account, since a new request for payment must not name a closed one. */
export async function loadForEmail(transaction: Transaction, id: string): Promise<PrintableInvoice> {
  return printableInvoice(await loadRows(transaction, id));
}

/** A credit note, or an invoice as it stood when it was sent. */
export async function loadAsIssued(transaction: Transaction, id: string): Promise<Printable> {
  if (prefixOf(id) === CreditNote.idPrefix) return loadCreditNote(transaction, id);
  const [rows, { paymentInstructions }] = await Promise.all([
    loadRows(transaction, id),
    findSending(transaction, id).then(present),
  ]);
  const invoice = Object.assign(new Invoice(), rows.invoice, {
    status: 'SENT',
    amountPaid: 0n,
    amountCredited: 0n,
    amountWrittenOff: 0n,
    amountDue: rows.invoice.total,
  });
  return printableInvoice({ ...rows, invoice, tenant: { ...present(invoice.seller), paymentInstructions } });
}

async function loadCreditNote(transaction: Transaction, id: string): Promise<PrintableCreditNote> {
  const note = present(await transaction.find(CreditNote, id));
  const [invoice, lines, style] = await Promise.all([
    transaction.find(Invoice, note.invoiceId).then(present),
    transaction.findAll(InvoiceLine, 'invoiceId', [note.invoiceId]),
    loadStyle(transaction, id),
  ]);
  return printableCreditNote(note, invoice, lines, style);
}

/** `findStyle`, with the logo's bytes. */
export async function loadStyle(transaction: Transaction, documentId?: string): Promise<PrintableStyle> {
  const { logoId, ...settings } = settingsOf(await findStyle(transaction, documentId));
  const file = logoId === null ? undefined : await findUpload(transaction, logoId);
  return { ...settings, logo: file?.width ? file : null };
}

async function loadRows(transaction: Transaction, id: string): Promise<InvoiceRows> {
  const invoice = present(await transaction.find(Invoice, id));
  const [tenant, customer, lines, style] = await Promise.all([
    transaction.getOwn(Tenant),
    transaction.find(Customer, invoice.customerId).then(present),
    transaction.findAll(InvoiceLine, 'invoiceId', [id]),
    loadStyle(transaction, id),
  ]);
  return { invoice, tenant, customer, lines, style };
}
