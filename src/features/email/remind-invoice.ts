import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { Customer } from '../customers/customer.entity';
import { addressesOf } from '../customers/email-addresses';
import { Invoice } from '../invoices/invoice.entity';
import { OPEN, requireStatus } from '../invoices/status';
import { RemindInvoiceInput } from './api/email.types';
import { Email } from './email.entity';
import { selectRemindable } from './remindable';
import { requestEmail } from './request-email';

export interface RemindInvoice extends RemindInvoiceInput {
  hasSmtp: boolean;
}

interface Loaded {
  invoices: RowsBy<Invoice>;
  customers: RowsBy<Customer>;
  remindableIds: Set<string>;
  emails: Email[];
}

/** A reminder now, whatever the schedule. It spares the same invoices as the schedule does. */
export const remindInvoice: Operation<RemindInvoice, { email: Email }, Loaded> = {
  name: 'remindInvoice',
  input: RemindInvoiceInput,
  returns: { email: Email },

  async load(transaction, inputs) {
    const invoices = await transaction.findEach(Invoice, 'id', pluck(inputs, 'invoiceId'));
    const [customers, remindableIds, emails] = await Promise.all([
      transaction.findEach(Customer, 'id', pluck([...invoices.values()], 'customerId')),
      findRemindable(transaction, [...invoices.values()]),
      transaction.findAll(Email, 'invoiceId', pluck(inputs, 'invoiceId')),
    ]);
    return { invoices, customers, remindableIds, emails };
  },

  decide(books, { invoiceId, hasSmtp }, { invoices, customers, remindableIds, emails }) {
    const invoice = found(invoices.get(invoiceId), 'invoice', ['invoiceId']);
    requireStatus(invoice, OPEN, 'reminded');
    if (invoice.dueOn >= books.today) {
      throw new Refusal('DATE_TOO_EARLY', ['invoiceId'], `It is not overdue: it is due on ${invoice.dueOn}.`);
    }
    if (!remindableIds.has(invoiceId)) throw new Refusal('INVALID_INVOICE_STATUS', ['invoiceId'], whySpared(invoice));
    const addresses = addressesOf(present(customers.get(invoice.customerId)));
    if (addresses.length === 0) throw new Refusal('INVALID_INPUT', ['invoiceId'], 'The customer has no email address.');

    const recent = emails.find(
      (email) =>
        email.invoiceId === invoiceId &&
        email.kind === 'REMINDER' &&
        (email.status === 'PENDING' || (email.status === 'SENT' && email.requestedOn >= books.today)),
    );
    if (recent)
      throw new Refusal('DUPLICATE', ['invoiceId'], 'It has had a reminder today, or one is on its way.', recent.id);

    const email = requestEmail(books, invoice, 'REMINDER', addresses, hasSmtp);
    emails.push(email);
    return { email };
  },
};

async function findRemindable(transaction: Transaction, invoices: Invoice[]): Promise<Set<string>> {
  const remindable = await selectRemindable(transaction, [...new Set(pluck(invoices, 'customerId'))])
    .andWhere('item.id = ANY (:ids)', { ids: pluck(invoices, 'id') })
    .getMany();
  return new Set(pluck(remindable, 'id'));
}

function whySpared({ amountWrittenOff }: Invoice): string {
  if (amountWrittenOff > 0n) return 'Part of it is written off, so it gets no reminders.';
  return "It gets no reminders: they are off for it, as for an import, or the customer's credit covers it, or a refund reopened it.";
}
