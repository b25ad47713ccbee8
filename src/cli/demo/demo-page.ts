import type { Invoice } from '../../features/invoices/invoice.entity';
import { sendInvoice } from '../../features/invoices/send-invoice';
import { replacePaymentPageUrl } from '../../features/payment-links/replace-link';
import { recordPayment } from '../../features/payments/record-payment';
import { toMoneyInput } from '../../platform/values/money';
import type { DemoWriter } from './demo-writer';

/** Gives an invoice in euros a page with every part: a deposit and its receipt, and a QR code for the rest. */
export async function takeDeposit(writer: DemoWriter, { id: invoiceId, customerId }: Invoice): Promise<void> {
  const { total, currency } = (await writer.do(sendInvoice, { invoiceId, skipEmail: true })).invoice;
  const amount = toMoneyInput({ amount: total / 4n, currency });
  await writer.do(recordPayment, { customerId, amount, externalId: 'DEPOSIT-1', invoiceIds: [invoiceId] });
  await writer.do(replacePaymentPageUrl, { invoiceId });
}
