import type { Transaction } from '../../platform/database/transaction';
import { ALL_E_INVOICE_FORMATS } from '../customers/e-invoice-format';
import { assess, loadIssued, type Ready } from '../e-invoices/assess';
import type { Visit } from './visit';

/** In the customer's format, or in each that the invoice is complete for. An e-invoice cannot say that it was cancelled. */
export async function findEInvoices(transaction: Transaction, { invoice, customer }: Visit): Promise<Ready[]> {
  if (invoice.status === 'CANCELLED') return [];
  const formats = customer.eInvoiceFormat ? [customer.eInvoiceFormat] : ALL_E_INVOICE_FORMATS;
  const issued = await loadIssued(transaction, invoice);
  return formats.flatMap((format) => assess(issued, format).ready ?? []);
}
