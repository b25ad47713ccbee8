import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { CreditNote } from '../credit-notes/credit-note.entity';
import { creditNoteSnapshot } from '../credit-notes/snapshot';
import type { Customer } from '../customers/customer.entity';
import { addressesOf, withoutRepeats } from '../customers/email-addresses';
import { refuseErased } from '../customers/erased';
import type { Invoice } from '../invoices/invoice.entity';
import { invoiceSnapshot } from '../invoices/snapshot';
import { Email } from './email.entity';
import { type EmailRequest, newEmail } from './new-email';

/** The addresses that the caller gave, or else the customer's. `field` is where the caller could give them. */
export function requireAddresses(given: string[] | undefined, customer: Customer, field: string): string[] {
  refuseErased(customer, []);
  const addresses = given ? withoutRepeats(given) : addressesOf(customer);
  if (addresses.length === 0) {
    const message = 'The customer has no email address. Give a recipient, or add an address to the customer.';
    throw new Refusal('INVALID_INPUT', [field], message);
  }
  return addresses;
}

export function requestEmail(
  books: Books,
  invoice: Invoice,
  kind: 'INVOICE' | 'REMINDER',
  addresses: string[],
  hasSmtp: boolean,
): Email {
  const id = books.newId(Email);
  books.emit('invoice.email_requested', invoiceSnapshot(invoice, { emailId: id, emailKind: kind }));
  return stageEmail(books, id, { invoiceId: invoice.id, kind, addresses }, hasSmtp);
}

export function requestCreditNoteEmail(books: Books, note: CreditNote, addresses: string[], hasSmtp: boolean): Email {
  const id = books.newId(Email);
  books.emit('credit_note.email_requested', { ...creditNoteSnapshot(note), emailId: id });
  const request = { invoiceId: note.invoiceId, creditNoteId: note.id, kind: 'CREDIT_NOTE', addresses } as const;
  return stageEmail(books, id, request, hasSmtp);
}

/** For the event that was just emitted. */
function stageEmail(
  books: Books,
  id: string,
  request: Omit<EmailRequest, 'eventSequence' | 'requestedAt'>,
  hasSmtp: boolean,
): Email {
  const columns = newEmail({ ...request, eventSequence: books.head.eventSequence, requestedAt: books.now }, hasSmtp);
  return books.insert(Email, { id, requestedOn: books.today, ...columns });
}
