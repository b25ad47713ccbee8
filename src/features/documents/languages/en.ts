import { UNIT_SYMBOLS } from './unit-symbols';

/** Every language has these entries. A name in braces stands for a value. */
export type Wording = typeof en;

export const en = {
  /** Whose numbers and dates a tag without a region gets. */
  usualLocale: 'en-GB',
  labelled: '{label}: {value}',

  invoice: 'Invoice',
  creditNote: 'Credit note',
  draftInvoice: 'Draft invoice',
  draft: 'draft',
  cancelled: 'cancelled',
  page: 'Page {page} of {pages}',

  billTo: 'Bill to',
  creditTo: 'Credit to',
  contact: 'Contact',
  phone: 'Phone',
  vatId: 'VAT ID',
  taxId: 'Tax ID',
  registrationId: 'Registration no.',

  issueDate: 'Issue date',
  dueDate: 'Due date',
  terms: 'Payment terms',
  dueAtOnce: 'On receipt',
  forInvoice: 'For invoice',
  invoiceDate: 'Invoice date',
  serviceDate: 'Service date',
  servicePeriod: 'Service period',
  purchaseOrder: 'Order number',
  buyerReference: 'Your reference',

  description: 'Description',
  quantity: 'Quantity',
  unitPrice: 'Unit price',
  discount: 'Discount',
  tax: 'Tax',
  importedBalance: 'Balance of invoice {number}',
  amount: 'Amount ({currency})',

  subtotal: 'Subtotal',
  platformFee: 'Platform fee',
  taxOn: 'Tax {percent} on {base}',
  includedTaxOn: 'Includes tax {percent} on {base}',
  noTaxOn: 'No tax on {base} ({category})',
  pricesIncludeTax: 'Prices include tax.',
  convertedTax: 'The tax of {tax} is {converted}, at the exchange rate 1 {own} = {rate} {foreign}.',
  rounding: 'Rounding',
  total: 'Total',
  paid: 'Paid',
  credited: 'Credited',
  amountDue: 'Amount due',
  totalCredited: 'Total credited',

  note: 'Note',
  reason: 'Reason',
  howToPay: 'How to pay',
  accountHolder: 'Account holder',
  paymentReference: 'Reference',
  scanToPay: 'Scan to pay',
  viewAndPay: 'View and pay online',
  viewOnline: 'View online',
  sample: 'Sample',

  receipt: 'Receipt',
  receivedFrom: 'Received from',
  receivedOn: 'Received on',
  amountReceived: 'Amount received',
  paymentId: 'Payment ID',
  acknowledgement: 'We received {amount} for invoice {number} on {receivedOn}. Thank you.',

  /** Short names, for the totals. */
  categories: {
    EXEMPT: 'exempt',
    REVERSE_CHARGE: 'reverse charge',
    INTRA_COMMUNITY: 'intra-Community',
    EXPORT: 'export',
    OUT_OF_SCOPE: 'out of scope',
  },

  /** The legal wording of a line that gives no reason. A language is not a country, so it cites no nation's law. */
  exemptions: {
    EXEMPT: 'Exempt from VAT',
    REVERSE_CHARGE: 'Reverse charge: the customer accounts for the VAT',
    INTRA_COMMUNITY: 'Exempt intra-Community supply (Article 138 of Directive 2006/112/EC)',
    EXPORT: 'Export, exempt from VAT',
    OUT_OF_SCOPE: 'Outside the scope of VAT',
  },

  /** One name, or the singular and the plural. */
  units: {
    ...UNIT_SYMBOLS,
    C62: ['unit', 'units'],
    H87: ['piece', 'pieces'],
    EA: ['each'],
    SET: ['set', 'sets'],
    PR: ['pair', 'pairs'],
    LS: ['lump sum', 'lump sums'],
    E48: ['service', 'services'],
    IE: ['person', 'people'],
    XPK: ['package', 'packages'],
    XBX: ['box', 'boxes'],
    SEC: ['second', 'seconds'],
    MIN: ['minute', 'minutes'],
    HUR: ['hour', 'hours'],
    DAY: ['day', 'days'],
    WEE: ['week', 'weeks'],
    MON: ['month', 'months'],
    QAN: ['quarter', 'quarters'],
    ANN: ['year', 'years'],
    E34: ['GB'],
    E35: ['TB'],
  },

  email: {
    invoiceSubject: 'Invoice {number} from {seller}',
    reminderSubject: 'Reminder: invoice {number} from {seller} is overdue',
    creditNoteSubject: 'Credit note {number} from {seller}',
    greeting: 'Dear {buyer},',
    invoice: 'Invoice {number} for {total} is attached.',
    nothingDue: 'Nothing is left to pay.',
    reminder: 'Invoice {number} for {total} was due on {dueOn}, and {due} of it is still unpaid. A copy is attached.',
    /** An import's total is only what was left of it, and its PDF is no copy of what the customer got. */
    importReminder: 'Invoice {number} was due on {dueOn}, and {due} of it is still unpaid. A summary is attached.',
    justPaid: 'If you have just paid, thank you, and please ignore this reminder.',
    creditNote: 'Credit note {number} for {total} is attached. It corrects invoice {invoiceNumber}.',
    closing: 'Kind regards,',
  },
};
