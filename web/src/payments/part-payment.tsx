import type { ReactNode } from 'react';
import { FormDialog } from '../forms/form-dialog';
import type { Invoice, InvoiceProps } from '../invoices/invoice';
import { useSession } from '../session/session';
import type { Action } from '../ui/actions';
import { formatMoney, isZero } from '../values/money';
import { toTyped } from '../values/typed-number';
import { PaymentFields, readPayment, RecordPayment } from './record-payment';

export function partPayment(invoice: Invoice): Action {
  const isDue = !isZero(invoice.amountDue);
  return {
    name: 'part-payment',
    label: isDue ? 'Record a part payment' : 'Record a payment',
    isOffered: isDue || !isZero(invoice.amountWrittenOff),
    dialog: <PartPaymentDialog invoice={invoice} />,
  };
}

export function paymentWithFee(invoice: Invoice): Action {
  return {
    name: 'payment-with-fee',
    label: 'Paid with a fee or in another currency',
    isOffered: !isZero(invoice.amountDue),
    dialog: <PaymentWithFeeDialog invoice={invoice} />,
  };
}

function PaymentWithFeeDialog({ invoice }: InvoiceProps): ReactNode {
  const { amount, currency } = invoice.amountDue;
  return (
    <FormDialog
      id={`payment-with-fee:${invoice.id}`}
      mutation={RecordPayment}
      title="Record a payment"
      description="The customer is credited with all of the amount, whatever the bank kept or converted."
      submit="Record payment"
      success="Payment recorded"
      initial={{ amount: toTyped(amount, { currency }), currency, receivedOn: useSession().today, accountCode: 'cash' }}
      toInput={(read) => ({ ...readPayment(read), customerId: invoice.customer.id, invoiceIds: [invoice.id] })}
    >
      <PaymentFields showsBank />
    </FormDialog>
  );
}

function PartPaymentDialog({ invoice }: InvoiceProps): ReactNode {
  const { amountDue, amountWrittenOff } = invoice;
  const writtenOff = isZero(amountWrittenOff)
    ? ''
    : `, and up to ${formatMoney(amountWrittenOff)} more undoes the write-off`;
  return (
    <FormDialog
      id={`part-payment:${invoice.id}`}
      mutation={RecordPayment}
      title={isZero(amountDue) ? 'Record a payment' : 'Record a part payment'}
      description={`${formatMoney(amountDue)} is due${writtenOff}. Anything beyond that becomes the customer's credit.`}
      submit="Record payment"
      success="Payment recorded"
      initial={{ currency: invoice.currency, receivedOn: useSession().today, accountCode: 'cash' }}
      toInput={(read) => ({ ...readPayment(read), customerId: invoice.customer.id, invoiceIds: [invoice.id] })}
    >
      <PaymentFields />
    </FormDialog>
  );
}
