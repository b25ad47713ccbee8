import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../../../api/graphql';
import { useData } from '../../../api/use-data';
import { chosenCustomer, CustomerField } from '../../../customers/customer-field';
import { SelectField } from '../../../forms/fields';
import { useForm } from '../../../forms/form-context';
import type { FormReader } from '../../../forms/form-reader';
import { NumberField } from '../../../forms/number-field';
import { formatDay } from '../../../values/dates';
import { formatMoney } from '../../../values/money';
import type { LineProps, MatchDialogProps } from '../line';
import { MatchDialog, type Parts, Splits } from './match-dialog';

const Payments = graphql(
  `
    query PaymentsToPayBack($customerId: ID!) {
      payments(customerId: $customerId, statuses: [APPLIED, UNAPPLIED, REFUNDED], first: 250) {
        nodes {
          id
          receivedOn
          amount {
            ...Money
          }
          allocations {
            invoice {
              number
            }
          }
        }
      }
    }
  `,
  [MoneyFields],
);

const KINDS = [
  ['return', 'The bank took a payment back'],
  ['refund', 'We refunded a customer'],
] as const;

export function PaidBackDialog(props: MatchDialogProps): ReactNode {
  const { line } = props;
  const likely = line.suggestions.find(({ customer }) => customer)?.customer;
  return (
    <MatchDialog
      {...props}
      name="paid-back"
      title="Return or refund"
      initial={{ kind: line.isReturn ? 'return' : 'refund', ...chosenCustomer(likely) }}
      toParts={(read) => readPaidBack(read, line.amount.currency)}
    >
      <SelectField name="kind" label="What happened" options={KINDS} />
      <PaymentFields line={line} />
      <Splits line={line} />
    </MatchDialog>
  );
}

function readPaidBack(read: FormReader, lineCurrency: string): Parts {
  read.choice('customerId');
  const [paymentId = '', currency = lineCurrency] = read.choice('payment').split(' ');
  const part = { paymentId, fee: read.optionalNumber('fee', { currency: lineCurrency }) };
  if (read.text('kind') === 'return') return { returns: [part] };
  return { refunds: [{ ...part, amount: currency === lineCurrency ? null : read.money('amount', currency) }] };
}

function PaymentFields({ line }: LineProps): ReactNode {
  const { values, change } = useForm();
  const { customerId, payment: chosen, kind } = values;
  const { data, error } = useData(Payments, customerId ? { customerId } : null);
  const options = (data?.payments.nodes ?? []).map(({ id, amount, receivedOn, allocations }) => {
    const numbers = allocations.slice(0, 3).map(({ invoice }) => invoice.number);
    return [`${id} ${amount.currency}`, [formatMoney(amount), formatDay(receivedOn), ...numbers].join(' · ')] as const;
  });
  const currency = chosen?.split(' ')[1] ?? line.amount.currency;
  const effect =
    kind === 'return'
      ? 'It is reversed, and its invoices are due again.'
      : 'Its credit is used first. Any more reopens its invoices.';
  return (
    <>
      <CustomerField onChoose={() => change({ payment: '' })} />
      <SelectField name="payment" label="Payment" hint={error?.message ?? effect} options={options} />
      {kind === 'refund' && currency !== line.amount.currency && (
        <NumberField name="amount" label="Amount refunded" currency={currency} />
      )}
      <NumberField
        name="fee"
        label="Bank fee"
        hint="What the bank charged within this line."
        currency={line.amount.currency}
        isOptional
      />
    </>
  );
}
