// How the ledger keys of a payment's or a refund's transactions begin. Its id follows. Stored rows depend on them.

export const RECEIPT_KEY = 'PAYMENT_RECEIPT_';
export const REFUND_KEY = 'REFUND_';
export const REFUND_FAILURE_KEY = 'REFUND_FAILURE_';
