import type { ComponentType, ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useData } from '../api/use-data';
import { formatAddress } from '../customers/address';
import { useSession } from '../session/session';
import { useDeclared } from '../shell/feature';
import { amountIfAny } from '../ui/amount';
import { DownloadButton } from '../ui/download-button';
import { type Fact, Facts } from '../ui/facts';
import { NotFound, Page, Section, WithAside } from '../ui/page';
import { Loaded } from '../ui/states';
import { formatDay, formatDays } from '../values/dates';
import { formatDecimal, formatMoney, type Money } from '../values/money';
import { CreditHint } from './dialogs/apply-credit';
import { Emails } from './emails';
import { type InvoiceProps, InvoiceQuery } from './invoice';
import { InvoiceActions } from './invoice-actions';
import { InvoiceLines } from './invoice-lines';
import { PayPanel } from './pay-panel';
import { Settlements } from './settlements';
import { StatusBadge } from './status-badge';
import { describeTerms } from './terms-fields';
import { Timeline } from './timeline';
import { totalFacts } from './totals';

declare module '../shell/feature' {
  interface Feature {
    /** What it shows on an invoice's page, under the payments and credit notes. */
    invoiceSections?: ComponentType<InvoiceProps>[];
  }
}

export function InvoicePage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useData(InvoiceQuery, { id })}>
      {({ invoice }) => (invoice ? <InvoiceView invoice={invoice} /> : <NotFound noun="invoice" />)}
    </Loaded>
  );
}

function InvoiceView({ invoice }: InvoiceProps): ReactNode {
  const canWrite = useSession().can('WRITER');
  const sections = useDeclared('invoiceSections');
  const actions = (
    <>
      <DownloadButton
        source={`/documents/${invoice.id}.pdf`}
        fileName={`${invoice.number ?? 'draft'}.pdf`}
        label="PDF"
      />
      {invoice.originalPdfUrl && (
        <DownloadButton
          source={`/documents/${invoice.id}.pdf?version=original`}
          fileName={`${invoice.number ?? ''}-original.pdf`}
          label="Original PDF"
        />
      )}
      {canWrite && invoice.status === 'DRAFT' && (
        <Link className="button" to="edit">
          Edit
        </Link>
      )}
      <InvoiceActions invoice={invoice} />
    </>
  );
  return (
    <Page
      title={invoice.number ?? 'Draft invoice'}
      badge={<StatusBadge status={invoice.status} />}
      subtitle={`${formatMoney(invoice.total)} to ${invoice.customer.name}`}
      parent={['/invoices', 'Invoices']}
      actions={actions}
    >
      <WithAside
        aside={
          <>
            {canWrite && <PayPanel invoice={invoice} />}
            <Details invoice={invoice} />
          </>
        }
      >
        <CreditHint invoice={invoice} />
        <Lines invoice={invoice} />
        <Settlements invoiceId={invoice.id} />
        {sections.map((Added, place) => (
          <Added key={place} invoice={invoice} />
        ))}
        <Emails invoiceId={invoice.id} />
        <Timeline invoiceId={invoice.id} />
      </WithAside>
    </Page>
  );
}

function Details({ invoice }: InvoiceProps): ReactNode {
  const { customer, buyer, issuedOn, paymentTermsDays, servicePeriod, convertedTax } = invoice;
  const address = buyer && formatAddress(buyer);
  return (
    <Section title="Details">
      <Facts
        facts={[
          ['Customer', <Link to={`/customers/${customer.id}`}>{customer.name}</Link>],
          ['Billed to', address && [buyer.name, address, buyer.vatId, buyer.taxId].filter(Boolean).join('\n')],
          ['Issued', issuedOn && formatDay(issuedOn)],
          ['Due', paymentTermsDays === null || issuedOn ? formatDay(invoice.dueOn) : describeTerms(paymentTermsDays)],
          ['Supplied', servicePeriod && formatDays(servicePeriod.from, servicePeriod.through)],
          ...(convertedTax ? conversionFacts(convertedTax, invoice.currency) : []),
          ['Order number', invoice.purchaseOrder],
          ['Buyer reference', invoice.buyerReference],
          ['Reminders', invoice.sendsReminders ? null : 'Off'],
          ['Memo', invoice.memo],
          ['External ID', invoice.externalId],
          ['ID', <code>{invoice.id}</code>],
        ]}
      />
    </Section>
  );
}

function conversionFacts({ rate, amount }: { rate: string; amount: Money }, currency: string): Fact[] {
  return [
    ['Exchange rate', `1 ${amount.currency} = ${formatDecimal(rate)} ${currency}`],
    [`Tax in ${amount.currency}`, formatMoney(amount)],
  ];
}

function Lines({ invoice }: InvoiceProps): ReactNode {
  return (
    <Section title="Summary">
      <InvoiceLines invoice={invoice} />
      <Facts
        layout="sums"
        facts={[
          ...totalFacts(invoice),
          ['Paid', amountIfAny(invoice.amountPaid)],
          ['Credited', amountIfAny(invoice.amountCredited)],
          ['Written off', amountIfAny(invoice.amountWrittenOff)],
          ['Amount due', invoice.number && formatMoney(invoice.amountDue)],
        ]}
      />
    </Section>
  );
}
