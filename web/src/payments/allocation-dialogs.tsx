import type { ResultOf } from 'gql.tada';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { graphql, MoneyFields, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { DateField, SelectField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormDialog } from '../forms/form-dialog';
import { NumberField } from '../forms/number-field';
import { useFirstOpenDay } from '../ledger/open-day';
import { Empty, Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney, isNegative, isZero, least, type Money, subtract } from '../values/money';
import { readNumber, toTyped } from '../values/typed-number';
import type { PaymentProps } from './payment';

export const OpenInvoices = graphql(
  `
    query OpenInvoices($customerId: ID!) {
      invoices(first: 250, filter: { customerId: $customerId, statuses: [SENT, OVERDUE, WRITTEN_OFF] }) {
        nodes {
          id
          number
          dueOn
          payableSince
          writtenOffOn
          amountWrittenOff {
            ...Money
          }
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

type OpenInvoice = ResultOf<typeof OpenInvoices>['invoices']['nodes'][number];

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
      initial={suggestShares(payment.amountUnapplied, invoices)}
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
            {invoices.map(({ id, number, dueOn, amountDue, amountWrittenOff }) => (
              <NumberField
                key={id}
                name={`${id}.amount`}
                label={number ?? id}
                hint={`${formatMoney(amountDue)} due on ${formatDay(dueOn)}${isZero(amountWrittenOff) ? '' : `, and ${formatMoney(amountWrittenOff)} written off`}`}
                currency={currency}
              />
            ))}
            {pageInfo.hasNextPage && <p className="muted">Only the customer's 250 newest open invoices are listed.</p>}
          </>
        )}
      </Loaded>
      <AllocationDate payment={payment} invoices={invoices} />
    </FormDialog>
  );
}

function AllocationDate({ payment, invoices }: PaymentProps & { invoices: OpenInvoice[] }): ReactNode {
  const { values } = useForm();
  const days = invoices.flatMap(({ id, amountDue, payableSince, writtenOffOn }) => {
    const reading = readNumber(values[`${id}.amount`] ?? '', amountDue);
    if (reading.kind !== 'number') return [];
    const isBeyondDue = isNegative(subtract(amountDue, { ...amountDue, amount: reading.value }));
    return [payableSince, isBeyondDue ? writtenOffOn : null];
  });
  return <EarliestDateField days={[payment.unappliedSince ?? payment.receivedOn, ...days]} />;
}

/** The money was the customer's all along, so the books are right for the most days if it moves as early as it can. */
function EarliestDateField({ days }: { days: [string, ...(string | null)[]] }): ReactNode {
  const effectiveOn = useFirstOpenDay()(...days);
  const { suggest } = useForm();
  const offer = useEffectEvent(suggest);
  useEffect(() => offer({ effectiveOn }), [effectiveOn]);
  return <DateField name="effectiveOn" label="Date" hint={`The earliest allowed is ${formatDay(effectiveOn)}.`} />;
}

function suggestShares(unapplied: Money, invoices: OpenInvoice[]): Record<string, string> {
  const shares: Record<string, string> = {};
  let left = unapplied;
  for (const { id, amountDue } of invoices) {
    if (isZero(left)) break;
    if (isZero(amountDue)) continue;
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
      <UnallocationDate payment={payment} />
    </FormDialog>
  );
}

function UnallocationDate({ payment }: PaymentProps): ReactNode {
  const { invoiceId } = useForm().values;
  const chosen = payment.allocations.filter(({ invoice }) => !invoiceId || invoice.id === invoiceId);
  return <EarliestDateField days={[payment.receivedOn, ...chosen.map(({ lastAppliedOn }) => lastAppliedOn)]} />;
}
