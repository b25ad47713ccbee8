import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { chooseReminders } from '../invoices/choose-reminders';
import { Invoice } from '../invoices/invoice.entity';
import { ReminderChoice } from '../invoices/reminder-choice.entity';
import { invoiceSnapshot } from '../invoices/snapshot';
import { IN_FORCE, requireStatus } from '../invoices/status';
import { SetInvoiceRemindersInput } from './api/email.types';

interface Loaded {
  invoices: RowsBy<Invoice>;
  choices: RowsBy<ReminderChoice>;
}

export const setInvoiceReminders: Operation<SetInvoiceRemindersInput, { invoice: Invoice }, Loaded> = {
  name: 'setInvoiceReminders',
  input: SetInvoiceRemindersInput,
  returns: { invoice: Invoice },

  async load(transaction, inputs) {
    const [invoices, choices] = await Promise.all([
      transaction.findEach(Invoice, 'id', pluck(inputs, 'invoiceId')),
      transaction.findEach(ReminderChoice, 'invoiceId', pluck(inputs, 'invoiceId')),
    ]);
    return { invoices, choices };
  },

  decide(books, { invoiceId, sendsReminders }, { invoices, choices }) {
    const invoice = found(invoices.get(invoiceId), 'invoice', ['invoiceId']);
    requireStatus(invoice, IN_FORCE, 'reminded');

    choices.set(invoiceId, chooseReminders(books, invoiceId, sendsReminders, choices.get(invoiceId)));
    books.emit('invoice.reminders_set', invoiceSnapshot(invoice, { sendsReminders }));
    return { invoice };
  },
};
