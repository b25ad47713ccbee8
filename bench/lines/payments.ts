import { randomUUID } from 'node:crypto';
import type { RecordPaymentInput } from '../../src/features/payments/api/payment.inputs';
import type { RefundPaymentInput } from '../../src/features/payments/api/refund.types';
import { recordPayment } from '../../src/features/payments/record-payment';
import { refundPayment } from '../../src/features/payments/refund-payment';
import { settleInvoice } from '../../src/features/payments/settle-invoice';
import { pluck } from '../../src/platform/values/collections';
import { parseCurrency } from '../../src/platform/values/currency';
import { parseDecimal } from '../../src/platform/values/decimal';
import { USD } from '../books';
import { anOpenInvoice, openInvoice } from './invoices';
import { daysAgo, dollars, inBulk, type Lines, type MutationLine } from './line';
import type { Scene } from './scene';

const ROWS =
  '{ nodes { id amount { amount } amountUnapplied { amount } amountRefunded { amount } customer { name } } }';
const FIFTY_DOLLARS = { amount: parseDecimal('50'), currency: USD };
const EUR = parseCurrency('EUR');
const CONVERTED = {
  received: { amount: parseDecimal('45'), currency: EUR },
  fee: { amount: parseDecimal('1'), currency: EUR },
};

export async function aSettlement(scene: Scene): Promise<{ invoiceId: string; paymentId: string }> {
  const { invoice, payment } = await scene.do(settleInvoice, await anOpenInvoice(scene));
  return { invoiceId: invoice.id, paymentId: payment.id };
}

async function aPayment(scene: Scene): Promise<{ paymentId: string }> {
  return { paymentId: (await aSettlement(scene)).paymentId };
}

async function aPartPayment(scene: Scene): Promise<RecordPaymentInput> {
  const { id, customerId } = await openInvoice(scene);
  return { customerId, invoiceIds: [id], amount: FIFTY_DOLLARS, externalId: randomUUID() };
}

async function aConvertedPayment(scene: Scene): Promise<{ paymentId: string }> {
  const { payment } = await scene.do(recordPayment, { ...(await aPartPayment(scene)), ...CONVERTED });
  return { paymentId: payment.id };
}

async function refundInput(scene: Scene): Promise<RefundPaymentInput> {
  return { ...(await aPayment(scene)), amount: FIFTY_DOLLARS, externalId: randomUUID() };
}

export const SETTLE: MutationLine = { mutation: 'settleInvoice', input: anOpenInvoice };
export const REFUND: MutationLine = { mutation: 'refundPayment', input: refundInput };

export const payments: Lines = {
  async examples(scene) {
    const { refund } = await scene.do(refundPayment, await refundInput(scene));
    return { paymentId: refund.paymentId, refundId: refund.id };
  },
  lines: [
    SETTLE,
    inBulk('settleInvoices', 'invoices', anOpenInvoice),
    { mutation: 'recordPayment', input: aPartPayment },
    {
      mutation: 'recordPayment',
      label: 'converted, with a fee',
      input: async (scene) => ({ ...(await aPartPayment(scene)), ...CONVERTED }),
    },
    inBulk('recordPayments', 'payments', aPartPayment),
    {
      mutation: 'recordPayment',
      label: 'for 50 invoices',
      grows: true,
      async input(scene) {
        const customerId = scene.nextCustomerId();
        const invoiceIds = pluck(await scene.many(50, () => openInvoice(scene, { customerId })), 'id');
        return { customerId, invoiceIds, amount: dollars(`${120 * invoiceIds.length}`), externalId: randomUUID() };
      },
    },
    {
      mutation: 'allocatePayment',
      async input(scene) {
        const { id: invoiceId, customerId } = await openInvoice(scene);
        const { payment } = await scene.do(recordPayment, {
          customerId,
          amount: FIFTY_DOLLARS,
          externalId: randomUUID(),
        });
        return { paymentId: payment.id, allocations: [{ invoiceId, amount: '50' }] };
      },
    },
    {
      mutation: 'applyCustomerCredit',
      async input(scene) {
        const { id: invoiceId, customerId } = await openInvoice(scene);
        await scene.do(recordPayment, { customerId, amount: FIFTY_DOLLARS, externalId: randomUUID() });
        return { invoiceId, amount: dollars('50') };
      },
    },
    { mutation: 'unallocatePayment', input: aSettlement },
    REFUND,
    {
      mutation: 'refundPayment',
      label: 'converted',
      input: async (scene) => ({
        ...(await aConvertedPayment(scene)),
        amount: FIFTY_DOLLARS,
        paidOut: CONVERTED.received,
        externalId: randomUUID(),
      }),
    },
    {
      mutation: 'failRefund',
      input: async (scene) => ({ refundId: (await scene.do(refundPayment, await refundInput(scene))).refund.id }),
    },
    { mutation: 'reversePayment', input: async (scene) => ({ ...(await aPayment(scene)), reason: 'Bounced' }) },
    {
      mutation: 'correctPayment',
      input: async (scene) => ({ ...(await aPayment(scene)), amount: dollars('110'), externalId: randomUUID() }),
    },
    {
      mutation: 'correctPayment',
      label: 'its fee',
      input: async (scene) => ({ ...(await aConvertedPayment(scene)), fee: null }),
    },
    { query: 'payment(id: $paymentId) { allocations { invoice { number } } refunds { nodes { status } } }' },
    {
      query: 'payment(id: $paymentId) { allocationsConnection { totalCount nodes { invoice { number } } } }',
      label: 'a page of its allocations',
    },
    { query: `payments ${ROWS}` },
    { query: 'payments { nodes { received { amount } fee { amount } } }', label: 'with their fees' },
    { query: `payments(customerId: $customerId) ${ROWS}`, label: "a huge customer's" },
    { query: `payments(externalId: "bank-7") ${ROWS}`, label: 'by external id' },
    { query: 'refund(id: $refundId) { status payment { id } }' },
    { query: 'refunds { nodes { status amount { amount } payment { id } } }' },
    {
      query: 'invoices(filter: { statuses: [PAID] }) { nodes { payments { nodes { id receivedOn } } } }',
      label: 'with their payments',
    },
    {
      query: 'customer(id: $customerId) { amountDue { amount } credit { amount } }',
      label: "a huge one's debt and credit",
      grows: true,
    },
    {
      query: 'customers { nodes { amountsDue { amount } credits { amount } } }',
      label: 'with debts and credits',
      grows: true,
    },
    { path: '/exports/payments.csv', grows: true },
    { path: `/exports/payments.csv?from=${daysAgo(400)}&through=${daysAgo(394)}`, label: 'a week', grows: true },
  ],
};
