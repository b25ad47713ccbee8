import type { Snapshot } from '../books/event.entity';
import type { Invoice } from './invoice.entity';

const AMOUNTS = [
  'subtotal',
  'platformFee',
  'tax',
  'total',
  'amountPaid',
  'amountCredited',
  'amountWrittenOff',
  'amountDue',
] as const;

/** The invoice for an event, with any details of what happened. */
export function invoiceSnapshot(invoice: Invoice, details?: object): Snapshot {
  const { id, number, externalId, status, customerId, currency, issuedOn, dueOn, metadata } = invoice;
  const amounts = Object.fromEntries(AMOUNTS.map((name) => [name, String(invoice[name])]));
  return { id, number, externalId, status, customerId, currency, issuedOn, dueOn, metadata, ...details, amounts };
}
