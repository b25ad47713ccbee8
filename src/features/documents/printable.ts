import type { BankDetails } from '../../platform/values/party';
import type { TaxCategory } from '../../platform/values/tax-category';
import { normalized } from '../../platform/values/text';
import type { Party } from '../invoices/party';
import type { Unit } from '../invoices/units';
import type { StyleSettings } from './document-style.entity';
import type { Logo } from './logo';

/**
 * Everything that a PDF, an email or an e-invoice shows, as plain data that can cross to another thread. Amounts and
 * percentages are exact decimal strings such as "1796.55", and dates are YYYY-MM-DD.
 */
export type Printable = PrintableInvoice | PrintableCreditNote;

/** Whatever can be a PDF. */
export type Paper = Printable | PrintableReceipt;

export interface PrintableInvoice extends PrintableBase {
  kind: 'invoice';
  mark: 'draft' | 'cancelled' | null;
  /** Another system issued it, and only its balance is known. */
  isImported: boolean;
  /** Where there are terms, it is final only once there is a day of issue. */
  dueOn: string;
  paymentTermsDays: number | null;
  /** Null where nothing is owed: on a draft and on a cancelled invoice. */
  balance: { paid: string; credited: string; due: string } | null;
  memo: string | null;
  /** These two are null once nothing is left to pay. */
  paymentInstructions: string | null;
  bankDetails: (BankDetails & { holder: string }) | null;
  /** To the customer's page. A PDF that is kept only links to it: an address that is set in type could not be blanked. */
  pageLink?: { url: string; isSpelledOut: boolean };
}

export interface PrintableCreditNote extends PrintableBase {
  kind: 'creditNote';
  invoiceNumber: string;
  invoiceIssuedOn: string;
  reason: string | null;
}

/** For what one invoice has of one payment. */
export interface PrintableReceipt extends Pick<PrintableBase, 'language' | 'style' | 'seller' | 'buyer' | 'currency'> {
  kind: 'receipt';
  /** The invoice's. */
  number: string;
  paymentId: string;
  receivedOn: string;
  amount: string;
}

export interface PrintableBase {
  number: string | null;
  issuedOn: string | null;
  /** A BCP 47 tag. */
  language: string;
  style: PrintableStyle;
  seller: Party;
  buyer: Party;
  buyerReference: string | null;
  purchaseOrder: string | null;
  servicePeriod: { from: string; through: string } | null;
  currency: string;
  lines: PrintableLine[];
  /** These two never include tax. */
  subtotal: string;
  platformFee: { percent: string; amount: string };
  /** The same two with their tax, where prices include it. */
  gross: { subtotal: string; platformFee: string } | null;
  taxes: PrintableTax[];
  tax: string;
  /** That in the seller's own currency, one unit of which buys `rate`. */
  convertedTax: { currency: string; amount: string; rate: string } | null;
  total: string;
}

export interface PrintableStyle extends Omit<StyleSettings, 'logoId'> {
  logo: Logo | null;
}

/** A credit note's line takes back an amount, so it has no quantity, price or discount. */
export interface PrintableLine {
  description: string;
  quantity?: string;
  unit?: Unit;
  /** Where prices include tax, so do this and `discountAmount`. */
  unitPrice?: string;
  discountPercent?: string;
  discountAmount?: string;
  taxCategory: TaxCategory;
  taxPercent: string;
  /** On an exempt line: its own, or the usual wording in the document's language. */
  exemptionReason?: string;
  net: string;
  gross?: string;
}

/** The tax in one category at one rate. */
export interface PrintableTax {
  category: TaxCategory;
  percent: string;
  base: string;
  amount: string;
  /** The part of the base that is platform fee. */
  fee: string;
  exemptionReasons: string[];
}

/** All the text in a printable, or in a part of one. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return normalized(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return '';
  return Object.values(value).map(textOf).join(' ');
}

export function isZero(decimal: string): boolean {
  return !/[1-9]/.test(decimal);
}
