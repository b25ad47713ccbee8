import type { ComponentType, ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useData } from '../api/use-data';
import { differs } from '../ledger/at-bank-fields';
import { Entries } from '../ledger/entries';
import { useDeclared } from '../shell/feature';
import { Actions } from '../ui/actions';
import { amountIfAny } from '../ui/amount';
import { Facts } from '../ui/facts';
import { NotFound, Page, Section, WithAside } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Callout, Loaded } from '../ui/states';
import type { Column } from '../ui/table';
import { formatDay } from '../values/dates';
import { formatMoney, isZero } from '../values/money';
import { AllocateDialog, UnallocateDialog } from './allocation-dialogs';
import { Allocations } from './allocations';
import { CorrectDialog } from './correct-dialog';
import { type PaymentProps, PaymentQuery } from './payment';
import { PaymentBadge } from './payment-badge';
import { FailRefundDialog, RefundDialog, ReverseDialog } from './refund-dialogs';

declare module '../shell/feature' {
  interface Feature {
    /** What it shows on a payment's page, under the invoices that were paid. */
    paymentSections?: ComponentType<PaymentProps>[];
  }
}

export function PaymentPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useData(PaymentQuery, { id, ...usePage() }, { keepPrevious: true })}>
      {({ payment }) => (payment ? <PaymentView payment={payment} /> : <NotFound noun="payment" />)}
    </Loaded>
  );
}

function PaymentView({ payment }: PaymentProps): ReactNode {
  const sections = useDeclared('paymentSections');
  const hasCredit = !isZero(payment.amountUnapplied);
  const isApplied = payment.allocations.length > 0;
  const hasRefunds = !isZero(payment.amountRefunded);
  const actions = (
    <Actions
      actions={[
        {
          name: 'refund',
          label: 'Refund',
          button: 'plain',
          isOffered: hasCredit || isApplied,
          dialog: <RefundDialog payment={payment} />,
        },
        {
          name: 'allocate',
          label: 'Apply to invoices',
          button: 'primary',
          isOffered: hasCredit,
          dialog: <AllocateDialog payment={payment} />,
        },
        {
          name: 'unallocate',
          label: 'Take off an invoice',
          isOffered: isApplied,
          dialog: <UnallocateDialog payment={payment} />,
        },
        {
          name: 'fail-refund',
          label: 'Record a failed refund',
          isOffered: hasRefunds,
          dialog: <FailRefundDialog payment={payment} />,
        },
        {
          name: 'correct',
          label: 'Correct this payment',
          button: payment.reversedOn ? 'plain' : undefined,
          isOffered: !payment.replacedBy,
          dialog: <CorrectDialog payment={payment} />,
        },
        {
          name: 'reverse',
          label: 'Reverse payment',
          isOffered: !payment.reversedOn,
          dialog: <ReverseDialog payment={payment} />,
        },
      ]}
    />
  );
  return (
    <Page
      title={formatMoney(payment.amount)}
      badge={<PaymentBadge payment={payment} />}
      subtitle={`From ${payment.customer.name}`}
      parent={['/payments', 'Payments']}
      actions={actions}
    >
      <WithAside aside={<Details payment={payment} />}>
        {payment.reversedOn && <Reversal payment={payment} on={payment.reversedOn} />}
        <Allocations paymentId={payment.id} />
        {sections.map((Added, index) => (
          <Added key={index} payment={payment} />
        ))}
        {payment.refunds.nodes.length > 0 && <Refunds payment={payment} />}
        {payment.transaction && (
          <Section title="Ledger entries on arrival">
            <Entries label="Ledger entries" entries={payment.transaction.entries} />
          </Section>
        )}
      </WithAside>
    </Page>
  );
}

function Reversal({ payment, on }: PaymentProps & { on: string }): ReactNode {
  const { reversal, replacedBy, amountToRecover } = payment;
  return (
    <Callout tone="warning">
      <strong>This payment was reversed on {formatDay(on)}.</strong>{' '}
      {!isZero(amountToRecover) && `The customer owes the ${formatMoney(amountToRecover)} that was refunded of it. `}
      {reversal && <Link to={`/ledger/journal/${reversal.id}`}>View the reversal</Link>}
      {replacedBy && (
        <>
          {' · '}
          <Link to={`/payments/${replacedBy.id}`}>View the corrected payment</Link>
        </>
      )}
    </Callout>
  );
}

function Details({ payment }: PaymentProps): ReactNode {
  const { customer, account, replaces, amount, received, fee } = payment;
  return (
    <Section title="Details">
      <Facts
        facts={[
          ['Customer', <Link to={`/customers/${customer.id}`}>{customer.name}</Link>],
          ['Received', formatDay(payment.receivedOn)],
          ['Paid into', account?.name],
          ['Reached the account', received && differs(received, amount) && formatMoney(received)],
          ['Bank fee', fee && formatMoney(fee)],
          ['Reference', payment.externalId],
          ['Held as credit', amountIfAny(payment.amountUnapplied)],
          ['Refunded', amountIfAny(payment.amountRefunded)],
          ['Corrects', replaces && <Link to={`/payments/${replaces.id}`}>An earlier entry</Link>],
          ['ID', <code>{payment.id}</code>],
        ]}
      />
    </Section>
  );
}

const AT_BANK: Column<PaymentProps['payment']['refunds']['nodes'][number]> = {
  header: 'Left the account',
  kind: 'number',
  cell: ({ paidOut, received }) => (
    <>
      {paidOut && formatMoney(paidOut)}
      {received && <div className="muted">{formatMoney(received)} came back</div>}
    </>
  ),
};

function Refunds({ payment }: PaymentProps): ReactNode {
  const hasOtherAmounts = payment.refunds.nodes.some(
    ({ amount, paidOut, received }) => differs(paidOut, amount) || differs(received, amount),
  );
  return (
    <Section title="Refunds">
      <PagedTable
        label="Refunds"
        noun="refund"
        page={payment.refunds}
        columns={[
          { header: 'Date', cell: ({ refundedOn }) => formatDay(refundedOn) },
          { header: 'Reference', kind: 'text', isMinor: true, cell: ({ externalId }) => externalId },
          { header: 'Reason', kind: 'text', isMinor: true, cell: ({ reason }) => reason },
          {
            header: 'Status',
            cell: ({ status }) => (status === 'FAILED' ? <Badge tone="bad">Failed</Badge> : <Badge>Paid back</Badge>),
          },
          ...(hasOtherAmounts ? [AT_BANK] : []),
          { header: 'Amount', kind: 'number', cell: ({ amount }) => formatMoney(amount) },
        ]}
      />
    </Section>
  );
}
