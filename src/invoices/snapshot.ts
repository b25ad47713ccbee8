import type { Snapshot } from '../books/event.entity';
import { packedSnapshot } from '../books/snapshots';
import type { Invoice } from './invoice.entity';

/** The invoice for an event, with any details of what happened. */
export function invoiceSnapshot(invoice: Invoice, details?: object): Snapshot {
  return packedSnapshot('inv', invoice, details);
}
