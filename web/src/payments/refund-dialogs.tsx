import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { DateField, SelectField, TextField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormDialog } from '../forms/form-dialog';
import { NumberField } from '../forms/number-field';
import { type AtBank, differs, MoreAtBankFields, readAtBank } from '../ledger/at-bank-fields';
import { useSession } from '../session/session';
import { Callout } from '../ui/states';
import { formatMoney, isZero, subtract } from '../values/money';
import { toTyped } from '../values/typed-number';
import type { PaymentProps } from './payment';

const Refund = graphql(
  `
    mutation Refund($key: String!, $input: RefundPaymentInput!) {
      refundPayment(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const FailRefund = graphql(
  `
    mutation FailRefund($key: String!, $input: FailRefundInput!) {
      failRefund(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const ReversePayment = graphql(
  `
    mutation ReversePayment($key: String!, $input: ReversePaymentInput!) {
      reversePayment(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function RefundDialog({ payment }: PaymentProps): ReactNode {
  const left = subtract(payment.amount, payment.amountRefunded);
  const { currency } = left;
  const offered = isZero(payment.amountUnapplied) ? left : payment.amountUnapplied;
  const atBank = { change: 'paidOut', currency, earlier: payment.received } as const;
  return (
    <FormDialog
      id={`refund:${payment.id}`}
      mutation={Refund}
      title="Record a refund"
      description="This books money that you paid back. To take back a sale, issue a credit note on its invoice first."
      submit="Record refund"
      success="Refund recorded"
      initial={{ amount: toTyped(offered.amount, { currency }), refundedOn: useSession().today }}
      toInput={(read) => ({
        paymentId: payment.id,
        amount: read.money('amount', currency),
        ...readAtBank(read, atBank),
        externalId: read.text('externalId'),
        invoiceId: read.optional('invoiceId'),
        refundedOn: read.text('refundedOn'),
        reason: read.optional('reason'),
      })}
    >
      <div className="side-by-side">
        <NumberField name="amount" label="Amount" hint={`Up to ${formatMoney(left)}`} currency={currency} />
        <DateField name="refundedOn" label="Refunded on" />
      </div>
      <Reopening payment={payment} />
      <TextField name="externalId" label="Reference" hint="The bank's reference. Each is booked only once." />
      <TextField name="reason" label="Reason" isOptional />
      <MoreAtBankFields {...atBank} isShown={payment.received?.currency !== currency} />
    </FormDialog>
  );
}

/** Says what a refund beyond the unapplied money does, and asks which invoice it is for if there are several. */
function Reopening({ payment: { amountUnapplied, allocations } }: PaymentProps): ReactNode {
  const [first, second] = allocations;
  if (!first) return null;
  const invoice = second ? 'an invoice' : first.invoice.number;
  const beyond = isZero(amountUnapplied)
    ? 'All of this payment is applied, so a refund'
    : `${formatMoney(amountUnapplied)} is unapplied. Anything more`;
  const options = allocations.map(
    ({ invoice: { id, number }, amount }) => [id, `${number ?? id} · ${formatMoney(amount)}`] as const,
  );
  return (
    <>
      <Callout tone="info">
        {beyond} makes {invoice} due again, apart from what a credit note has freed.
      </Callout>
      {second && <SelectField name="invoiceId" label="Invoice" options={[['', 'The one paid last'], ...options]} />}
    </>
  );
}

export function FailRefundDialog({ payment }: PaymentProps): ReactNode {
  const refunds = payment.refunds.nodes.filter(({ status }) => status === 'SUCCEEDED');
  return (
    <FormDialog
      id={`fail-refund:${payment.id}`}
      mutation={FailRefund}
      title="Record a failed refund"
      description={`The money came back. It ${payment.reversedOn ? 'settles what the customer owed for it' : 'pays the invoices that the refund reopened'}.`}
      submit="Record failure"
      success="Failed refund recorded"
      initial={{ effectiveOn: useSession().today }}
      toInput={(read) => ({
        refundId: read.choice('refundId'),
        effectiveOn: read.text('effectiveOn'),
        ...readAtBank(read, failureAtBank(payment, read.optional('refundId'))),
      })}
    >
      <SelectField
        name="refundId"
        label="Refund"
        options={refunds.map(({ id, externalId, amount }) => [id, `${externalId ?? id} · ${formatMoney(amount)}`])}
      />
      <DateField name="effectiveOn" label="Came back on" />
      <FailureFields payment={payment} />
    </FormDialog>
  );
}

function FailureFields({ payment }: PaymentProps): ReactNode {
  const { refundId } = useForm().values;
  const refund = payment.refunds.nodes.find(({ id }) => id === refundId);
  return (
    refund && (
      <MoreAtBankFields {...failureAtBank(payment, refund.id)} isShown={differs(refund.paidOut, refund.amount)} />
    )
  );
}

function failureAtBank({ amount, refunds }: PaymentProps['payment'], refundId: string | null): AtBank<'received'> {
  const earlier = refunds.nodes.find(({ id }) => id === refundId)?.paidOut;
  return { change: 'received', currency: amount.currency, earlier, undoesEarlier: true };
}

export function ReverseDialog({ payment }: PaymentProps): ReactNode {
  const { amount, amountRefunded, received } = payment;
  const atBank = { change: 'paidOut', currency: amount.currency, earlier: received, undoesEarlier: true } as const;
  const owed = isZero(amountRefunded)
    ? ''
    : ` The customer then owes the ${formatMoney(amountRefunded)} that was refunded.`;
  return (
    <FormDialog
      id={`reverse-payment:${payment.id}`}
      mutation={ReversePayment}
      title="Reverse payment"
      description={`For a payment that bounced or never came. All ${formatMoney(amount)} is taken back, and its invoices are due again.${owed}`}
      submit="Reverse payment"
      success="Payment reversed"
      isDangerous
      initial={{ effectiveOn: useSession().today }}
      toInput={(read) => ({
        paymentId: payment.id,
        reason: read.text('reason'),
        effectiveOn: read.text('effectiveOn'),
        ...readAtBank(read, atBank),
      })}
    >
      <TextField name="reason" label="Reason" />
      <DateField name="effectiveOn" label="Date" />
      <MoreAtBankFields {...atBank} isShown={differs(received, amount)} />
    </FormDialog>
  );
}
