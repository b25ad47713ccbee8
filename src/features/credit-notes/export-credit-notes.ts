import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { exportedList } from '../../platform/exports/listed-records';
import { pluck, present } from '../../platform/values/collections';
import type { CsvStyle } from '../../platform/values/csv-style';
import { money } from '../../platform/values/money';
import { CONVERTED_TAX_COLUMNS } from '../invoices/export-invoices';
import { Invoice } from '../invoices/invoice.entity';
import { CreditNoteFilter } from './api/credit-note-list.inputs';
import { CREDIT_NOTE_SORT_KEYS, creditNoteListing, selectCreditNotes } from './credit-note-list';
import { CreditNote } from './credit-note.entity';

const COLUMNS: Columns<CreditNote & { invoice: Invoice }> = {
  id: (row) => row.id,
  number: (row) => row.number,
  issued_on: (row) => row.issuedOn,
  invoice_id: (row) => row.invoiceId,
  invoice_number: (row) => row.invoice.number,
  customer_id: (row) => row.customerId,
  customer_name: (row) => row.invoice.buyer?.name,
  currency: (row) => row.currency,
  subtotal: (row) => money(row.subtotal, row.currency),
  platform_fee: (row) => money(row.platformFee, row.currency),
  tax: (row) => money(row.tax, row.currency),
  total: (row) => money(row.total, row.currency),
  reason: (row) => row.reason,
  ...CONVERTED_TAX_COLUMNS,
};

export const CREDIT_NOTES_CSV: Export = {
  name: 'credit-notes.csv',
  mediaType: 'text/csv',
  entity: CreditNote,
  noun: 'credit notes',
  pagesById: true,
  list: exportedList({
    filter: CreditNoteFilter,
    datedBy: 'issuedOn',
    sortKeys: CREDIT_NOTE_SORT_KEYS,
    listing: creditNoteListing,
    select: (viewer, filter) => Promise.resolve(selectCreditNotes(viewer, filter)),
  }),
  write,
};

function write(extract: Extract, style: CsvStyle): AsyncGenerator<string> {
  const pages = extract.records(CreditNote, 'issuedOn', async (transaction, notes) => {
    const invoices = await transaction.findEach(Invoice, 'id', pluck(notes, 'invoiceId'));
    return notes.map((note) => Object.assign(note, { invoice: present(invoices.get(note.invoiceId)) }));
  });
  return csv(style, COLUMNS, pages);
}
