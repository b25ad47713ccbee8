import type { ReactNode } from 'react';
import { useDeclared } from '../shell/feature';
import { type Action, Actions } from '../ui/actions';
import { isZero } from '../values/money';
import { APPLY_CREDIT, ApplyCreditDialog, usableCredit } from './dialogs/apply-credit';
import { CancelDialog } from './dialogs/cancel';
import { CreditDialog } from './dialogs/credit';
import { EmailDialog } from './dialogs/email';
import { RemindersDialog } from './dialogs/reminders';
import { SendDialog } from './dialogs/send';
import { UndoWriteOffDialog, WriteOffDialog } from './dialogs/write-off';
import type { Invoice, InvoiceProps } from './invoice';

declare module '../shell/feature' {
  interface Feature {
    /** What it offers in an invoice's menu. */
    invoiceActions?: ((invoice: Invoice) => Action)[];
  }
}

export function InvoiceActions({ invoice }: InvoiceProps): ReactNode {
  const { status, amountDue, amountPaid, amountCredited, amountWrittenOff } = invoice;
  const isDue = !isZero(amountDue);
  const isInBooks = status !== 'DRAFT' && status !== 'CANCELLED';
  const isUntouched = status !== 'CANCELLED' && [amountPaid, amountCredited, amountWrittenOff].every(isZero);
  const added = useDeclared('invoiceActions').map((actionFor) => actionFor(invoice));
  return (
    <Actions
      actions={[
        {
          name: 'send',
          label: 'Send invoice',
          button: 'primary',
          isOffered: status === 'DRAFT',
          dialog: <SendDialog invoice={invoice} />,
        },
        ...added,
        {
          name: APPLY_CREDIT,
          label: "Apply the customer's credit",
          isOffered: usableCredit(invoice) !== undefined,
          dialog: <ApplyCreditDialog invoice={invoice} />,
        },
        {
          name: 'email',
          label: 'Email a copy',
          isOffered: isInBooks && !invoice.customer.erasedAt,
          dialog: <EmailDialog invoice={invoice} />,
        },
        ...[true, false].map((turnsOn) => ({
          name: turnsOn ? 'reminders-on' : 'reminders-off',
          label: turnsOn ? 'Turn reminders on' : 'Turn reminders off',
          isOffered: isDue && invoice.sendsReminders !== turnsOn,
          dialog: <RemindersDialog invoice={invoice} turnsOn={turnsOn} />,
        })),
        {
          name: 'credit',
          label: 'Issue a credit note',
          isOffered: isInBooks && status !== 'CREDITED' && !isZero(invoice.total),
          dialog: <CreditDialog invoice={invoice} />,
        },
        { name: 'write-off', label: 'Write off', isOffered: isDue, dialog: <WriteOffDialog invoice={invoice} /> },
        {
          name: 'undo-write-off',
          label: 'Undo the write-off',
          isOffered: !isZero(amountWrittenOff),
          dialog: <UndoWriteOffDialog invoice={invoice} />,
        },
        { name: 'cancel', label: 'Cancel invoice', isOffered: isUntouched, dialog: <CancelDialog invoice={invoice} /> },
      ]}
    />
  );
}
