import type { Reader } from '../../platform/graphql/reader';
import { present } from '../../platform/values/collections';
import { formatAmount } from '../../platform/values/money';
import { loadStyle } from '../documents/load-printable';
import type { PrintableReceipt } from '../documents/printable';
import type { Invoice } from '../invoices/invoice.entity';
import { Movement } from '../invoices/movement.entity';
import { partyOf } from '../invoices/party';
import { allocationsIn } from '../payments/allocations';
import { Payment } from '../payments/payment.entity';
import type { Visit } from './visit';

/** What one invoice has of a payment. The payment's own amount is left out: it would tell of other invoices. */
export type Received = Pick<PrintableReceipt, 'paymentId' | 'receivedOn' | 'amount'>;

/** The last one first. A payment that was reversed, or moved to another invoice, is not among them. */
export async function readReceived(reader: Reader, { id, currency }: Invoice): Promise<Received[]> {
  const allocations = allocationsIn(await reader.findAll(Movement, 'invoiceId', id));
  return Promise.all(
    allocations.map(async ({ paymentId, amount }) => {
      const { receivedOn } = await reader.get(Payment, paymentId);
      return { paymentId, receivedOn, amount: formatAmount(amount, currency) };
    }),
  );
}

export async function readReceipt(
  reader: Reader,
  { invoice, tenant, language }: Visit,
  paymentId: string,
): Promise<PrintableReceipt | undefined> {
  const received = (await readReceived(reader, invoice)).find((each) => each.paymentId === paymentId);
  if (!received) return undefined;
  return {
    ...received,
    kind: 'receipt',
    number: present(invoice.number),
    currency: invoice.currency,
    language,
    seller: partyOf(tenant),
    buyer: present(invoice.buyer),
    style: await loadStyle(await reader.transaction()),
  };
}
