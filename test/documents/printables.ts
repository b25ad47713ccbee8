import type {
  PrintableCreditNote,
  PrintableInvoice,
  PrintableLine,
  PrintableTax,
} from '../../src/features/documents/printable';

export const line = (description: string, more: Partial<PrintableLine> = {}): PrintableLine => ({
  description,
  quantity: '1',
  unitPrice: '1500.00',
  discountPercent: '0',
  taxCategory: 'STANDARD',
  taxPercent: '18',
  net: '1500.00',
  ...more,
});

export const tax = (more: Partial<PrintableTax> = {}): PrintableTax => ({
  category: 'STANDARD',
  percent: '18',
  base: '1522.50',
  amount: '274.05',
  fee: '22.50',
  exemptionReasons: [],
  ...more,
});

export const invoice = (more: Partial<PrintableInvoice> = {}): PrintableInvoice => ({
  kind: 'invoice',
  mark: null,
  isImported: false,
  number: 'INV-000042',
  issuedOn: '2026-03-04',
  dueOn: '2026-04-03',
  paymentTermsDays: null,
  language: 'en',
  style: { logo: null, accentColor: null, footer: null, paperSize: 'A4' },
  buyerReference: null,
  purchaseOrder: null,
  servicePeriod: null,
  seller: {
    name: 'Harbour Studio Ltd',
    address: '12 Quay Street\nBristol BS1 4DB\nUnited Kingdom',
    taxId: 'GB123456789',
    email: 'billing@harbour.example',
  },
  buyer: { name: 'Müller & Söhne GmbH', address: 'Königstraße 7\n70173 Stuttgart', taxId: 'DE987654321', email: null },
  currency: 'EUR',
  lines: [line('Design of the spring catalogue')],
  subtotal: '1500.00',
  platformFee: { percent: '1.5', amount: '22.50' },
  gross: null,
  taxes: [tax()],
  tax: '274.05',
  convertedTax: null,
  total: '1796.55',
  balance: { paid: '500.00', credited: '0.00', due: '1296.55' },
  memo: null,
  bankDetails: null,
  paymentInstructions: 'Bank transfer to IBAN GB33 BUKB 2020 1555 5555 55\nPlease quote the invoice number.',
  ...more,
});

export const creditNote = (): PrintableCreditNote => ({
  ...invoice(),
  kind: 'creditNote',
  number: 'CN-000007',
  invoiceNumber: 'INV-000042',
  invoiceIssuedOn: '2026-03-04',
  reason: 'The order was withdrawn.',
  lines: [{ description: 'Design of the spring catalogue', taxCategory: 'STANDARD', taxPercent: '18', net: '1500.00' }],
});
