import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import type { Values } from '../commands/command';
import { chosenCustomer, CustomerField } from '../customers/customer-field';
import { CurrencyField, DateField, TextField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormDialog } from '../forms/form-dialog';
import { FormReader } from '../forms/form-reader';
import { NumberField } from '../forms/number-field';
import { SeparatePaymentField } from '../forms/separate-field';
import { ReceivingAccountField } from '../ledger/account-fields';
import { type AtBank, AtBankFields, differs, MoreAtBankFields, readAtBank } from '../ledger/at-bank-fields';
import { useFirstOpenDay } from '../ledger/open-day';
import { Callout } from '../ui/states';
import { formatMoney, isZero, zero } from '../values/money';
import { toTyped } from '../values/typed-number';
import type { PaymentProps } from './payment';

const CorrectPayment = graphql(
  `
    mutation CorrectPayment($key: String!, $input: CorrectPaymentInput!) {
      correctPayment(idempotencyKey: $key, input: $input) {
        ...Outcome
        payment {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

export function CorrectDialog({ payment }: PaymentProps): ReactNode {
  const { amount, currency } = payment.amount;
  const firstOpenDay = useFirstOpenDay();
  const navigate = useNavigate();
  const reference = payment.externalId ? `its reference, ${payment.externalId}, ` : '';
  return (
    <FormDialog
      id={`correct-payment:${payment.id}`}
      mutation={CorrectPayment}
      title="Correct this payment"
      description={`${payment.reversedOn ? 'It is entered again' : 'It is reversed and entered again'} as below. It keeps ${reference}its refunds and, with the same customer and currency, its invoices.`}
      submit="Correct payment"
      success="Payment corrected"
      initial={{
        ...chosenCustomer(payment.customer),
        currency,
        amount: toTyped(amount, { currency }),
        ...arrivalValues(payment),
        receivedOn: firstOpenDay(payment.receivedOn),
        accountCode: payment.account?.code ?? '',
      }}
      toInput={(read) => ({
        paymentId: payment.id,
        customerId: read.choice('customerId'),
        amount: read.money('amount', read.text('currency')),
        ...readAtBank(read, { change: 'received', currency: read.text('currency') }),
        refunds: refundsToRestate(payment, read).map(({ id, atBank }) => ({
          refundId: id,
          ...readAtBank(read, atBank),
        })),
        failedRefunds: refundsToRestate(payment, read).flatMap(({ id, failure }) =>
          failure ? { refundId: id, ...readAtBank(read, failure) } : [],
        ),
        externalId: payment.externalId ?? read.text('externalId'),
        receivedOn: read.text('receivedOn'),
        accountCode: read.text('accountCode'),
        reason: read.optional('reason'),
        separate: read.isChecked('separate') || null,
      })}
      onDone={({ payment: replacement }) => void navigate(`/payments/${replacement?.id ?? ''}`, { replace: true })}
    >
      <AmountFields payment={payment} />
      <div className="side-by-side">
        <DateField name="receivedOn" label="Received on" />
        <ReceivingAccountField />
      </div>
      <PayerFields payment={payment} />
      {!payment.externalId && (
        <TextField name="externalId" label="Reference" hint="The bank's reference or a receipt number." />
      )}
      {!payment.reversedOn && <TextField name="reason" label="Reason" isOptional />}
      <BankFields payment={payment} />
      <SeparatePaymentField />
    </FormDialog>
  );
}

function AmountFields({ payment }: PaymentProps): ReactNode {
  const { amountRefunded } = payment;
  const { values } = useForm();
  const hint = isZero(amountRefunded)
    ? undefined
    : `All that the customer paid, before ${formatMoney(amountRefunded)} was refunded.`;
  return (
    <div className="side-by-side wide-first">
      <NumberField name="amount" label="Amount" hint={hint} currency={values.currency} />
      <fieldset className="fields" disabled={isPayerLocked(payment, values)}>
        <CurrencyField />
      </fieldset>
    </div>
  );
}

function PayerFields({ payment }: PaymentProps): ReactNode {
  const { values } = useForm();
  return (
    <>
      <fieldset className="fields" disabled={isPayerLocked(payment, values)}>
        <CustomerField />
      </fieldset>
      {hasHadRefund(payment) ? (
        <Callout tone="info">This payment has had a refund, so its customer and currency must stay.</Callout>
      ) : (
        !isSamePayer(payment, values) && (
          <Callout tone="warning">
            With another customer or currency, this payment is taken off any invoices that it paid. All of it becomes
            the customer’s credit.
          </Callout>
        )
      )}
    </>
  );
}

type Payment = PaymentProps['payment'];

/** One that failed counts too. */
function hasHadRefund({ refunds }: Payment): boolean {
  return refunds.totalCount > 0;
}

function isSamePayer({ customer, amount }: Payment, values: Values): boolean {
  return values.customerId === customer.id && values.currency === amount.currency;
}

/** A change that was typed before the refund can still be put back. */
function isPayerLocked(payment: Payment, values: Values): boolean {
  return hasHadRefund(payment) && isSamePayer(payment, values);
}

function arrivalValues({ amount, received, fee }: Payment): Values {
  return {
    fee: fee ? toTyped(fee.amount, fee) : '',
    ...(received &&
      received.currency !== amount.currency && {
        bankCurrency: received.currency,
        received: toTyped(received.amount, received),
      }),
  };
}

function BankFields({ payment }: PaymentProps): ReactNode {
  const { values } = useForm();
  return (
    <>
      <MoreAtBankFields change="received" currency={values.currency ?? ''} />
      {refundsToRestate(payment, new FormReader(values)).map(({ id, label, atBank, failure }) => (
        <div key={id} role="group" aria-label={label} className="fields">
          <strong>{label}</strong>
          <AtBankFields {...atBank} />
          {failure && (
            <div role="group" aria-label="When it failed" className="fields">
              <strong>When it failed</strong>
              <AtBankFields {...failure} />
            </div>
          )}
        </div>
      ))}
    </>
  );
}

/** If the money arrived in another currency than was entered, its refunds did not leave in that one either. */
function refundsToRestate(
  { amount, received, refunds }: Payment,
  read: FormReader,
): { id: string; label: string; atBank: AtBank<'paidOut'>; failure?: AtBank<'received'> }[] {
  const currency = read.optional('bankCurrency') ?? amount.currency;
  if (!received || received.currency === currency) return [];
  const inNewCurrency = { currency: amount.currency, earlier: zero(currency) };
  const restated = refunds.nodes.filter(({ paidOut }) => paidOut?.currency === received.currency);
  // A failure that gave back all that left follows its refund by itself.
  const lostMoney = restated.filter((refund) => refund.paidOut && differs(refund.received, refund.paidOut));
  return restated.map((refund, index) => ({
    id: refund.id,
    label: `Refund ${refund.externalId ?? refund.id} of ${formatMoney(refund.amount)}`,
    atBank: { ...inNewCurrency, change: 'paidOut', prefix: `refunds.${index}.` },
    failure: lostMoney.includes(refund)
      ? { ...inNewCurrency, change: 'received', prefix: `failedRefunds.${lostMoney.indexOf(refund)}.` }
      : undefined,
  }));
}
