import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql, type Named, OutcomeFields } from '../api/graphql';
import { chosenCustomer, CustomerField } from '../customers/customer-field';
import { CurrencyField, DateField, TextField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormDialog } from '../forms/form-dialog';
import type { FormReader } from '../forms/form-reader';
import { NumberField } from '../forms/number-field';
import { SeparatePaymentField } from '../forms/separate-field';
import { ReceivingAccountField } from '../ledger/account-fields';
import { MoreAtBankFields, readAtBank } from '../ledger/at-bank-fields';
import { useSession } from '../session/session';

export const RecordPayment = graphql(
  `
    mutation RecordPayment($key: String!, $input: RecordPaymentInput!) {
      recordPayment(idempotencyKey: $key, input: $input) {
        ...Outcome
        payment {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

export function RecordPaymentDialog({
  customer,
}: {
  customer?: { id: string; name: string; usualCurrency: string | null };
}): ReactNode {
  const { tenant, today } = useSession();
  const navigate = useNavigate();
  return (
    <FormDialog
      id={`record-payment:${customer?.id ?? ''}`}
      mutation={RecordPayment}
      title="Record a payment"
      description="The money becomes the customer's credit. Next, you can apply it to their invoices."
      submit="Record payment"
      success="Payment recorded"
      initial={{
        ...chosenCustomer(customer),
        currency: customer?.usualCurrency ?? tenant.currency,
        receivedOn: today,
        accountCode: 'cash',
      }}
      toInput={(read) => ({ customerId: read.choice('customerId'), ...readPayment(read) })}
      onDone={({ payment }) => void navigate(`/payments/${payment?.id ?? ''}`, { replace: true })}
    >
      <div className="side-by-side wide-first">
        <CustomerField suggestsCurrency />
        <CurrencyField />
      </div>
      <PaymentFields />
    </FormDialog>
  );
}

export function PaymentFields({ showsBank }: { showsBank?: boolean }): ReactNode {
  const { currency = '' } = useForm().values;
  return (
    <>
      <NumberField
        name="amount"
        label="Amount"
        hint="What the customer paid, before any bank fee."
        currency={currency}
      />
      <TextField
        name="externalId"
        label="Reference"
        hint="The bank's reference or a receipt number. Each is booked only once."
      />
      <div className="side-by-side">
        <DateField name="receivedOn" label="Received on" />
        <ReceivingAccountField />
      </div>
      <MoreAtBankFields change="received" currency={currency} isShown={showsBank} />
      <SeparatePaymentField />
    </>
  );
}

export function readPayment(read: FormReader): Omit<Named<'RecordPaymentInput'>, 'customerId'> {
  return {
    amount: read.money('amount', read.text('currency')),
    ...readAtBank(read, { change: 'received', currency: read.text('currency') }),
    externalId: read.text('externalId'),
    receivedOn: read.text('receivedOn'),
    accountCode: read.text('accountCode'),
    separate: read.isChecked('separate') || null,
  };
}
