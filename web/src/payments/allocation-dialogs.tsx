import type { ReactNode } from 'react';
import { graphql, MoneyFields, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { DateField, SelectField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { NumberField } from '../forms/number-field';
import { useSession } from '../session/session';
import { Empty, Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney, isZero, least, type Money, subtract } from '../values/money';
import { toTyped } from '../values/typed-number';
import type { PaymentProps } from './payment';

const OpenInvoices = graphql(
  `
    query OpenInvoices($customerId: ID!) {
      invoices(first: 250, filter: { customerId: $customerId, statuses: [SENT, OVERDUE] }) {
        nodes {
          id
          number
          dueOn
          amountDue {
            ...Money
          }
        }
        pageInfo {
          hasNextPage
        }
      }
    }
  `,
  [MoneyFields],
);

const Allocate = graphql(
  `
    mutation Allocate($key: String!, $input: AllocatePaymentInput!) {
      allocatePayment(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Unallocate = graphql(
  `
    mutation Unallocate($key: String!, $input: UnallocatePaymentInput!) {
      unallocatePayment(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function AllocateDialog({ payment }: PaymentProps): ReactNode {
  const { currency } = payment.amount;
  const query = useData(OpenInvoices, { customerId: payment.customer.id });
  const invoices = (query.data?.invoices.nodes ?? [])
    .filter(({ amountDue }) => amountDue.currency === currency)
    .sort((a, b) => a.dueOn.localeCompare(b.dueOn));
  return (
    <FormDialog
      id={`allocate:${payment.id}`}
      mutation={Allocate}
      title="Apply to invoices"
      description={`${formatMoney(payment.amountUnapplied)} is unapplied. The invoices that fell due first are filled in.`}
      submit="Apply"
      success="Payment applied"
      initial={{ ...suggestShares(payment.amountUnapplied, invoices), effectiveOn: useSession().today }}
      toInput={(read) => ({
        paymentId: payment.id,
        allocations: read
          .filledRows(
            'allocations',
            invoices.map(({ id }) => id),
            ['amount'],
          )
          .map((id) => ({ invoiceId: id, amount: read.number(`${id}.amount`, { currency }) })),
        effectiveOn: read.text('effectiveOn'),
      })}
    >
      <Loaded query={query}>
        {({ invoices: { pageInfo } }) => (
          <>
            {invoices.length === 0 && <Empty title={`This customer has no open invoices in ${currency}`} />}
            {invoices.map(({ id, number, dueOn, amountDue }) => (
              <NumberField
                key={id}
                name={`${id}.amount`}
                label={number ?? id}
                hint={`${formatMoney(amountDue)} due on ${formatDay(dueOn)}`}
                currency={currency}
              />
            ))}
            {pageInfo.hasNextPage && <p className="muted">Only the customer's 250 newest open invoices are listed.</p>}
          </>
        )}
      </Loaded>
      <DateField name="effectiveOn" label="Date" />
    </FormDialog>
  );
}

function suggestShares(unapplied: Money, invoices: { id: string; amountDue: Money }[]): Record<string, string> {
  const shares: Record<string, string> = {};
  let left = unapplied;
  for (const { id, amountDue } of invoices) {
    if (isZero(left)) break;
    const share = least(left, amountDue);
    shares[`${id}.amount`] = toTyped(share.amount, { currency: share.currency });
    left = subtract(left, share);
  }
  return shares;
}

export function UnallocateDialog({ payment }: PaymentProps): ReactNode {
  return (
    <FormDialog
      id={`unallocate:${payment.id}`}
      mutation={Unallocate}
      title="Take off an invoice"
      description="The invoice is due again, and the money becomes the customer's credit."
      submit="Take off"
      success="Payment taken off the invoice"
      initial={{ effectiveOn: useSession().today }}
      toInput={(read) => ({
        paymentId: payment.id,
        invoiceId: read.choice('invoiceId'),
        effectiveOn: read.text('effectiveOn'),
      })}
    >
      <SelectField
        name="invoiceId"
        label="Invoice"
        options={payment.allocations.map(({ invoice, amount }) => [
          invoice.id,
          `${invoice.number ?? ''} · ${formatMoney(amount)}`,
        ])}
      />
      <DateField name="effectiveOn" label="Date" />
    </FormDialog>
  );
}
