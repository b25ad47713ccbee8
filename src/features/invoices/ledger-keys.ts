// How the ledger keys of an invoice's transactions begin. Its id follows. Stored rows depend on them.

export const ISSUE_KEY = 'INVOICE_ISSUE_';
export const CANCELLATION_KEY = 'INVOICE_CANCELLATION_';
/** A second settlement, of an invoice that was reopened, has its count after the id. */
export const SETTLEMENT_KEY = 'PAYMENT_SETTLEMENT_';

export function issueKey(invoiceId: string): string {
  return ISSUE_KEY + invoiceId;
}
