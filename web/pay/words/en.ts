type Notice = [title: string, text: string];

/** Every language has these entries. What the page shares with a PDF comes worded from the server. */
export type Words = typeof en;

export const en = {
  states: {
    due: 'Open',
    overdue: 'Overdue',
    confirming: 'Confirming your payment…',
    paid: 'Paid',
    credited: 'Credited',
    cancelled: 'Cancelled',
  },
  outcomes: {
    confirming:
      'There is no need to pay again. This page changes by itself once the payment is confirmed. For a bank debit, that can take a few days.',
    paid: 'Thank you. Nothing is left to pay.',
    credited: 'This invoice has been credited in full. Nothing is left to pay.',
    cancelled: 'This invoice has been cancelled. Please do not pay it.',
  },
  pay: (amount: string): string => `Pay ${amount}`,
  cannotPay: 'The payment page could not be opened. Check your connection, and try again.',
  cannotDownload: 'The file could not be downloaded. Please try again in a minute.',
  downloadPdf: 'Download PDF',
  eInvoice: 'E-invoice',
  payments: 'Payments received',
  receipt: 'Receipt',
  copy: 'Copy',
  copied: 'Copied',
  questions: 'Questions about this invoice?',
  notices: {
    invalidLink: [
      'This link does not work',
      'It may have been replaced, or not copied whole. Ask the sender of the invoice for a new one.',
    ],
    unreachable: ['The invoice could not be loaded', 'Check your connection. This page keeps trying.'],
    thanks: ['Thank you', 'Open the link to your invoice again to see whether your payment has arrived.'],
    openAgain: ['Back to your invoice', 'Open the link to your invoice again to go on.'],
  } satisfies Record<string, Notice>,
};
