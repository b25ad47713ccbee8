import type { Snapshot } from '../../platform/writer/event.entity';
import { convertedTaxSnapshot } from '../invoices/converted-tax';
import type { CreditNote } from './credit-note.entity';

export function creditNoteSnapshot(note: CreditNote): Snapshot {
  const { id, number, invoiceId, customerId, currency, issuedOn, reason } = note;
  const amounts = {
    subtotal: String(note.subtotal),
    platformFee: String(note.platformFee),
    tax: String(note.tax),
    total: String(note.total),
  };
  return { id, number, invoiceId, customerId, currency, issuedOn, reason, amounts, ...convertedTaxSnapshot(note) };
}
