import { adopt } from '../../platform/database/entity';
import type { Books } from '../../platform/writer/books';
import { storeMetadata } from '../../platform/writer/metadata';
import type { Editable } from '../../platform/writer/versions';
import type { Customer } from '../customers/customer.entity';
import type { CreateInvoiceInput } from './api/draft.inputs';
import { InvoiceLine } from './invoice-line.entity';
import { Invoice } from './invoice.entity';
import { inputOf, type Priced, type PricedLine } from './price-lines';
import type { Due } from './terms';

export function editableDraft(invoice: Invoice, lines: PricedLine[]): Editable {
  const { customerId, platformFeePercent, externalId, memo, metadata } = invoice;
  const { buyerReference, purchaseOrder, servicePeriod } = invoice;
  // Prices have no meaning without their currency and their kind, so a change to any is a change to all.
  const prices = [invoice.currency, invoice.pricesIncludeTax, ...lines.map(inputOf)];
  const due = invoice.paymentTermsDays ?? invoice.dueOn;
  return {
    customerId,
    dueOn: due,
    platformFeePercent,
    externalId,
    memo,
    metadata,
    lines: prices,
    currency: prices,
    pricesIncludeTax: prices,
    paymentTermsDays: due,
    buyerReference,
    purchaseOrder,
    servicePeriod,
  };
}

export function lineOf(books: Books, invoiceId: string, line: PricedLine): InvoiceLine {
  return adopt(InvoiceLine, { tenantId: books.tenant.id, invoiceId, id: books.newId(InvoiceLine), ...line });
}

type Details = Pick<
  CreateInvoiceInput,
  'externalId' | 'memo' | 'metadata' | 'buyerReference' | 'purchaseOrder' | 'servicePeriod'
>;

export function referencesOf(
  customer: Customer,
  { buyerReference, purchaseOrder, servicePeriod }: Details,
): Pick<Invoice, 'buyerReference' | 'purchaseOrder' | 'servicePeriod'> {
  return {
    buyerReference: buyerReference ?? customer.buyerReference,
    purchaseOrder: purchaseOrder ?? null,
    servicePeriod: servicePeriod ?? null,
  };
}

export function stageDraft(
  books: Books,
  customer: Customer,
  details: Details,
  { dueOn, paymentTermsDays }: Due,
  { lines, ...totals }: Priced,
): Invoice {
  const { externalId = null, memo = null, metadata } = details;
  const id = books.newId(Invoice);
  // Lines go first: the invoice may be sent before it is written, and PostgreSQL adds no line to a sent one.
  for (const line of lines) books.staging.insert(lineOf(books, id, line));
  return books.insert(Invoice, {
    id,
    customerId: customer.id,
    dueOn,
    paymentTermsDays,
    ...referencesOf(customer, details),
    externalId,
    memo,
    ...storeMetadata(books, metadata),
    ...totals,
    includedTaxPercent: null,
    createdAt: books.now,
    number: null,
    seriesNumber: null,
    issuedOn: null,
    seller: null,
    buyer: null,
    convertedTax: null,
    status: 'DRAFT',
    amountPaid: 0n,
    amountCredited: 0n,
    amountWrittenOff: 0n,
    amountDue: 0n,
    lastRaisedOn: null,
    writtenOffOn: null,
    markedOverdueOn: null,
    settlementCount: 0,
  });
}
