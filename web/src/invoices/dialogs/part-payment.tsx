import type { ReactNode } from 'react';
import { FormDialog } from '../../forms/form-dialog';
import { PaymentFields, readPayment, RecordPayment } from '../../payments/record-payment';
import { useSession } from '../../session/session';
import { formatMoney } from '../../values/money';
import type { InvoiceProps } from '../invoice';

export function PartPaymentDialog({ invoice }: InvoiceProps): ReactNode {
  return (
    <FormDialog
      id={`part-payment:${invoice.id}`}
      mutation={RecordPayment}
      title="Record a part payment"
      description={`${formatMoney(invoice.amountDue)} is due. Anything beyond that becomes the customer's credit.`}
      submit="Record payment"
      success="Payment recorded"
      initial={{ currency: invoice.currency, receivedOn: useSession().today, accountCode: 'cash' }}
      toInput={(read) => ({ ...readPayment(read), customerId: invoice.customer.id, invoiceIds: [invoice.id] })}
    >
      <PaymentFields />
    </FormDialog>
  );
}
