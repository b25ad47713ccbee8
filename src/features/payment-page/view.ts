// All that the customer's page is told. The page imports these types, so this file imports nothing.

export type InvoiceState = 'due' | 'overdue' | 'confirming' | 'paid' | 'credited' | 'cancelled';

export type Fact = [label: string, value: string];

/** Its texts, amounts and dates are in the customer's language. Its paths follow `/pay/api/`. */
export interface PageView {
  invoiceId: string;
  language: string;
  title: string;
  seller: { name: string; email: string | null; logoPath: string | null };
  colors: { accent: string; panel: string; text: string };
  state: InvoiceState;
  amountDue: Fact;
  canPayOnline: boolean;
  facts: Fact[];
  /** Null once nothing is left to pay, or if the firm has not said how. */
  howToPay: HowToPay | null;
  /** The last one first, each with what this invoice has of it. */
  payments: { receivedOn: string; amount: string; receiptPath: string }[];
  eInvoices: { format: string; path: string }[];
}

export interface HowToPay {
  heading: string;
  transfer: Fact[];
  instructions: string | null;
  /** An SVG path in a square of `size` modules. */
  code: { caption: string; size: number; path: string } | null;
}
