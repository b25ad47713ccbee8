import { mayRead, viewOf } from '../../platform/access/policy';
import { isStaff } from '../../platform/access/principal';
import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { exportedList } from '../../platform/exports/listed-records';
import type { CsvStyle } from '../../platform/values/csv-style';
import { money } from '../../platform/values/money';
import { InvoiceFilter } from './api/invoice-list.inputs';
import { convertedAmount } from './converted-tax';
import { loadCustomerNames, loadHistories, upTo } from './export-reads';
import { INVOICE_SORT_KEYS, invoiceListing, selectInvoices } from './invoice-list';
import { Invoice } from './invoice.entity';
import type { Movement } from './movement.entity';
import { amountsAfter } from './post-movements';
import { statusOf } from './status';
import { dueOnIfSent } from './terms';

type InvoiceColumns = Pick<Invoice, keyof Invoice>;
export type InvoiceRow = InvoiceColumns & { customerName: string };

const INVOICE_COLUMNS: Columns<InvoiceRow> = {
  id: (row) => row.id,
  number: (row) => row.number,
  status: (row) => row.status,
  customer_id: (row) => row.customerId,
  customer_name: (row) => row.buyer?.name ?? row.customerName,
  issued_on: (row) => row.issuedOn,
  due_on: (row) => row.dueOn,
  currency: (row) => row.currency,
  subtotal: (row) => money(row.subtotal, row.currency),
  platform_fee: (row) => money(row.platformFee, row.currency),
  tax: (row) => money(row.tax, row.currency),
  total: (row) => money(row.total, row.currency),
  amount_paid: (row) => money(row.amountPaid, row.currency),
  amount_credited: (row) => money(row.amountCredited, row.currency),
  amount_written_off: (row) => money(row.amountWrittenOff, row.currency),
  amount_due: (row) => money(row.amountDue, row.currency),
  external_id: (row) => row.externalId,
  memo: (row) => row.memo,
};

/** They follow `metadata`, so that earlier columns keep their places. */
const TERMS_COLUMNS: Columns<InvoiceRow> = {
  prices_include_tax: (row) => String(row.pricesIncludeTax),
  payment_terms_days: (row) => row.paymentTermsDays?.toString(),
  buyer_reference: (row) => row.buyerReference,
  purchase_order: (row) => row.purchaseOrder,
  service_from: (row) => row.servicePeriod?.from,
  service_through: (row) => row.servicePeriod?.through,
  buyer_vat_id: (row) => row.buyer?.vatId,
  buyer_country: (row) => row.buyer?.postalAddress?.country,
};

export const CONVERTED_TAX_COLUMNS: Columns<Pick<Invoice, 'convertedTax'>> = {
  exchange_rate: ({ convertedTax }) => convertedTax && { amount: convertedTax.rate },
  converted_tax_currency: ({ convertedTax }) => convertedTax?.currency,
  converted_tax: ({ convertedTax }) => convertedTax && convertedAmount(convertedTax),
};

export const INVOICES_CSV: Export = {
  name: 'invoices.csv',
  mediaType: 'text/csv',
  entity: Invoice,
  noun: 'invoices',
  pagesById: true,
  list: exportedList({
    filter: InvoiceFilter,
    datedBy: 'issuedOn',
    sortKeys: INVOICE_SORT_KEYS,
    listing: invoiceListing,
    select: selectInvoices,
  }),
  write,
};

function write(extract: Extract, style: CsvStyle): AsyncGenerator<string> {
  const metadata: Columns<InvoiceRow> = { metadata: (row) => row.metadata && JSON.stringify(row.metadata) };
  const seesMetadata = mayRead(extract.options.principal, 'Invoice', 'metadata');
  const columns = { ...INVOICE_COLUMNS, ...(seesMetadata && metadata), ...TERMS_COLUMNS, ...CONVERTED_TAX_COLUMNS };
  return csv<InvoiceRow>(style, columns, invoiceRows(extract));
}

export function invoiceRows(extract: Extract): AsyncGenerator<InvoiceRow[]> {
  const { principal } = extract.options;
  const view = viewOf(principal, Invoice);
  // One that was sent during the export is a draft again here, which neither a customer nor a period has.
  const hasDrafts = isStaff(principal) && !extract.hasDates;
  return extract.records(Invoice, 'issuedOn', async (transaction, invoices) => {
    const [nameOf, histories] = await Promise.all([
      loadCustomerNames(transaction, invoices),
      loadHistories(transaction, invoices, 'invoiceId'),
    ]);
    return invoices
      .map((invoice) => asItStood(invoice, histories.get(invoice.id) ?? [], extract.lastSequence))
      .filter(({ number }) => hasDrafts || number !== null)
      .map((invoice) => view?.show(invoice, extract.today) ?? invoice)
      .map((invoice) =>
        Object.assign(invoice, { customerName: nameOf(invoice), dueOn: dueOnIfSent(invoice, extract.today) }),
      );
  });
}

/** Leaves out what was posted during the export, so that the file's amounts add up to the books at one moment. */
function asItStood(invoice: InvoiceColumns, history: Movement[], lastSequence: bigint): InvoiceColumns {
  const earlier = upTo(lastSequence, history);
  if (earlier.length === history.length) return invoice;
  const nothing = {
    amountDue: 0n,
    amountPaid: 0n,
    amountCredited: 0n,
    amountWrittenOff: 0n,
    lastRaisedOn: null,
    writtenOffOn: null,
  };
  const then = { ...invoice, ...earlier.reduce(amountsAfter, nothing) };
  if (earlier.length === 0) return { ...then, status: 'DRAFT', number: null, issuedOn: null, convertedTax: null };
  return { ...then, status: statusOf(then) };
}
