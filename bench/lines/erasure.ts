import { randomUUID } from 'node:crypto';
import { createCustomer } from '../../src/features/customers/create-customer';
import { createInvoice } from '../../src/features/invoices/create-invoice';
import { settleInvoice } from '../../src/features/payments/settle-invoice';
import { parseDecimal } from '../../src/platform/values/decimal';
import type { Lines } from './line';
import type { Scene } from './scene';

const LINES = [{ description: 'Work', unitPrice: parseDecimal('100') }];

/** One with a draft, and with paid invoices that each have metadata. */
async function aPaidUpCustomer(scene: Scene, invoiceCount: number): Promise<{ customerId: string }> {
  const { id: customerId } = (await scene.do(createCustomer, { name: `Former ${randomUUID()}` })).customer;
  await scene.do(createInvoice, { customerId, lines: LINES });
  const paidInvoice = async (): Promise<void> => {
    const input = { customerId, lines: LINES, metadata: { order: randomUUID() }, send: true, skipEmail: true };
    await scene.do(settleInvoice, { invoiceId: (await scene.do(createInvoice, input)).invoice.id });
  };
  await Promise.all(Array.from({ length: invoiceCount }, paidInvoice));
  return { customerId };
}

export const erasure: Lines = {
  examples: async (scene) => ({ paidUpCustomerId: (await aPaidUpCustomer(scene, 5)).customerId }),
  lines: [
    // Each reads the firm's bank lines and event log for the customer's name.
    { mutation: 'eraseCustomer', label: '5 invoices', grows: true, input: (scene) => aPaidUpCustomer(scene, 5) },
    {
      mutation: 'eraseCustomer',
      label: '100 invoices',
      grows: true,
      input: (scene) => aPaidUpCustomer(scene, scene.sized(100)),
    },
    { path: '/exports/customer-data.zip?customerId=$paidUpCustomerId', label: '5 invoices', grows: true },
    {
      query: 'customer(id: $paidUpCustomerId) { erasure { obstacles { code } kept { count } } }',
      label: 'its erasure',
    },
  ],
};
