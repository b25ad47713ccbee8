import { issueCreditNote } from '../../features/credit-notes/issue-credit-note';
import { archiveCustomer } from '../../features/customers/archive';
import { emailCreditNote } from '../../features/email/email-credit-note';
import { createInvoice } from '../../features/invoices/create-invoice';
import type { Invoice } from '../../features/invoices/invoice.entity';
import { applyCustomerCredit } from '../../features/payments/apply-customer-credit';
import { recordPayment } from '../../features/payments/record-payment';
import { parseDecimal } from '../../platform/values/decimal';
import { toMoneyInput } from '../../platform/values/money';
import type { DemoWriter } from './demo-writer';

/** The customer of an imported invoice pays it from a deposit, cancels their last order, and is archived. */
export async function partWithCustomer(writer: DemoWriter, old: Invoice): Promise<void> {
  const { customerId, currency } = old;
  const amount = toMoneyInput({ amount: old.total, currency });
  await writer.do(recordPayment, { customerId, amount, externalId: 'DEPOSIT-0001' });
  await writer.do(applyCustomerCredit, { invoiceId: old.id });

  const lines = [{ description: 'Workshop day', unitPrice: parseDecimal('1400') }];
  const { invoice } = await writer.do(createInvoice, { customerId, lines, send: true, skipEmail: true });
  const { creditNote } = await writer.do(issueCreditNote, { invoiceId: invoice.id, reason: 'The firm has closed' });
  // The demo never sends mail, whatever settings its server has.
  await writer.do(emailCreditNote, { creditNoteId: creditNote.id, hasSmtp: false });
  await writer.do(archiveCustomer, { customerId });
}
