import type { Snapshot } from '../../platform/writer/event.entity';
import { withMetadataById } from '../../platform/writer/metadata';
import { packedSnapshot } from '../../platform/writer/snapshots';
import { convertedTaxSnapshot } from './converted-tax';
import { Invoice } from './invoice.entity';

/** Stored by position: only append to these lists. */
export const INVOICE_SNAPSHOT = {
  idPrefix: Invoice.idPrefix,
  fields: ['number', 'externalId', 'status', 'customerId', 'currency', 'issuedOn', 'dueOn', 'metadata'],
  amounts: ['subtotal', 'platformFee', 'tax', 'total', 'amountPaid', 'amountCredited', 'amountWrittenOff', 'amountDue'],
} as const;

/** The invoice for an event, with any details of what happened. */
export function invoiceSnapshot(invoice: Invoice, details?: object): Snapshot {
  return withMetadataById(invoice, (rest) =>
    packedSnapshot(INVOICE_SNAPSHOT, rest, { ...termsIn(invoice), ...convertedTaxSnapshot(invoice), ...details }),
  );
}

/** Most invoices have none of these, and so their events do not grow. */
function termsIn(invoice: Invoice): Partial<Invoice> {
  const { pricesIncludeTax, paymentTermsDays, buyerReference, purchaseOrder, servicePeriod } = invoice;
  return {
    ...(pricesIncludeTax && { pricesIncludeTax }),
    ...(paymentTermsDays !== null && { paymentTermsDays }),
    ...(buyerReference !== null && { buyerReference }),
    ...(purchaseOrder !== null && { purchaseOrder }),
    ...(servicePeriod && { servicePeriod }),
  };
}
