import { type ReactNode, useState } from 'react';
import { graphql, MoneyFields } from '../../../api/graphql';
import { useData } from '../../../api/use-data';
import type { Values } from '../../../commands/command';
import { chosenCustomer, CustomerField } from '../../../customers/customer-field';
import { SelectField } from '../../../forms/fields';
import { useForm } from '../../../forms/form-context';
import type { FormReader } from '../../../forms/form-reader';
import { NumberField } from '../../../forms/number-field';
import { useUrlState } from '../../../ui/url-state';
import { formatDay } from '../../../values/dates';
import { formatMoney } from '../../../values/money';
import { toTyped } from '../../../values/typed-number';
import type { Line, LineProps, MatchDialogProps, Suggestion } from '../line';
import { inputOf } from '../suggestions';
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
  const [{ suggestion: rank }] = useUrlState();
  // The suggestions are gone once the line is matched, and the dialog is still shown then.
  const [initial] = useState(() => initialValues(line, line.suggestions[Number(rank) - 1]));
  return (
    <MatchDialog
      {...props}
      name={`paid-back${rank ?? ''}`}
      title="Return or refund"
      initial={initial}
      toParts={(read) => readPaidBack(read, line.amount.currency)}
    >
      <SelectField name="kind" label="What happened" options={KINDS} />
      <PaymentFields line={line} />
      <Splits line={line} />
    </MatchDialog>
  );
}

/** The form as a suggestion would fill it in, or else empty but for the likeliest customer. */
function initialValues(line: Line, suggestion: Suggestion | undefined): Values {
  const refund = suggestion && inputOf(suggestion).refunds?.[0];
  if (!refund?.amount) {
    const likely = line.suggestions.find(({ customer }) => customer)?.customer;
    return { kind: line.isReturn ? 'return' : 'refund', ...chosenCustomer(likely) };
  }
  const { paymentId, amount, fee } = refund;
  return {
    kind: 'refund',
    ...chosenCustomer(suggestion?.customer),
    payment: `${paymentId} ${amount.currency}`,
    amount: toTyped(amount.amount, amount),
    fee: fee ? toTyped(fee, line.amount) : '',
  };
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
