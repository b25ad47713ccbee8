import type { BankDetails, PostalAddress } from '../../platform/values/party';

/**
 * A document in the terms of EN 16931, whose numbers for them are given. Both syntaxes are written from it, and decide
 * nothing themselves. Amounts are exact decimals without tax, and dates are YYYY-MM-DD.
 */
export interface EInvoiceModel {
  kind: 'invoice' | 'creditNote';
  /** BT-24: the rules that the document follows. */
  specification: string;
  /** BT-23. */
  process: string | null;
  /** BT-3. */
  typeCode: string;
  number: string;
  issuedOn: string;
  dueOn: string | null;
  currency: string;
  note: string | null;
  buyerReference: string | null;
  purchaseOrder: string | null;
  period: { from: string; through: string } | null;
  /** BG-3. */
  creditedInvoice: { number: string; issuedOn: string } | null;
  seller: TradeParty;
  buyer: TradeParty;
  /** BT-72. */
  deliveredOn: string | null;
  /** BG-15. */
  deliveredTo: PostalAddress | null;
  payment: Payment | null;
  /** BT-20. */
  paymentTerms: string | null;
  lines: Line[];
  /** BG-21: the platform fee, for each category and rate. */
  charges: (Adjustment & { tax: Tax })[];
  /** BG-23. */
  taxes: TaxTotal[];
  /** BT-6 and BT-111. */
  accountingTax: { currency: string; amount: string } | null;
  totals: { lines: string; charges: string | null; net: string; tax: string; total: string };
}

export interface Identifier {
  scheme?: string;
  id: string;
}

export interface TradeParty {
  name: string;
  address: PostalAddress;
  /** BT-29. */
  id: string | null;
  /** BT-30 and BT-47. */
  registration: Identifier | null;
  vatId: string | null;
  /** BT-32: the tax office's number for a seller without a VAT id. */
  taxNumber: string | null;
  electronicAddress: Identifier | null;
  contact: { name: string | null; phone: string | null; email: string | null };
}

/** BG-16. */
export interface Payment {
  /** Of UNTDID 4461. */
  meansCode: string;
  reference: string | null;
  account: BankDetails | null;
}

/** Its net is its quantity times its price, with its adjustments. */
export interface Line {
  id: string;
  name: string;
  description: string | null;
  quantity: string;
  unit: string;
  /** Never negative. */
  price: string;
  adjustments: Adjustment[];
  net: string;
  tax: Tax;
}

/** A charge, or else an allowance. */
export interface Adjustment {
  isCharge: boolean;
  amount: string;
  reason: string;
  reasonCode?: string;
  share?: { percent: string; of: string };
}

export interface Tax {
  /** Of UNTDID 5305. */
  code: string;
  percent: string | null;
}

export interface TaxTotal extends Tax {
  base: string;
  amount: string;
  exemptionReason: string | null;
  /** Of the VATEX list. */
  exemptionCode: string | null;
}
