import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { addressesOf } from '../../customers/email-addresses';
import { BulkDialog } from '../../forms/bulk-dialog';
import { useSession } from '../../session/session';
import { formatDay } from '../../values/dates';
import { isZero } from '../../values/money';
import { counted, inWords } from '../../values/words';
import { useCanSendEmail } from '../mail-warning';
import { identify, type SelectedInvoice, type SelectedProps } from './selected-invoices';

const RemindInvoice = graphql(
  `
    mutation RemindInvoice($key: String!, $input: RemindInvoiceInput!) {
      remindInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function RemindSelected({ invoices }: SelectedProps): ReactNode {
  const { today } = useSession();
  const canSendEmail = useCanSendEmail();

  function reasonToSkip(invoice: SelectedInvoice): string | undefined {
    const { status, dueOn, amountWrittenOff, sendsReminders, customer } = invoice;
    if (status === 'DRAFT') return 'It has not been sent.';
    if (status !== 'SENT' && status !== 'OVERDUE') return `It is ${inWords(status).toLowerCase()}.`;
    if (dueOn >= today) return `It is not overdue: it is due on ${formatDay(dueOn)}.`;
    if (!isZero(amountWrittenOff)) return 'Part of it is written off.';
    if (!sendsReminders) return 'Its reminders are off.';
    if (!addressesOf(customer)) return 'The customer has no email address.';
    return canSendEmail ? undefined : 'The server has no mail settings. Its operator can add them.';
  }

  return (
    <BulkDialog
      id="remind-selected"
      mutation={RemindInvoice}
      title="Send reminders"
      description="The customer of each overdue invoice gets an email that says what is unpaid, with the invoice attached."
      submit={(count) => `Send ${counted(count, 'reminder')}`}
      done="queued for sending"
      parts={invoices.map((invoice) => {
        const reason = reasonToSkip(invoice);
        return {
          ...identify(invoice),
          ...(reason ? { reasonToSkip: reason } : { input: () => ({ invoiceId: invoice.id }) }),
        };
      })}
    />
  );
}
