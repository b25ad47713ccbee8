import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { Actions } from '../ui/actions';
import { amountOrDash } from '../ui/amount';
import { DownloadButton } from '../ui/download-button';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { EmailCreditNoteDialog } from './dialogs/email';

const InvoicePayments = graphql(
  `
    query InvoicePayments($id: ID!, $first: Int, $after: String, $last: Int, $before: String) {
      invoice(id: $id) {
        payments(first: $first, after: $after, last: $last, before: $before) {
          nodes: edges {
            amountApplied {
              ...Money
            }
            node {
              id
              receivedOn
              externalId
              reversedOn
            }
          }
          totalCount
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

const InvoiceCreditNotes = graphql(
  `
    query InvoiceCreditNotes($id: ID!, $first: Int, $after: String, $last: Int, $before: String) {
      invoice(id: $id) {
        customer {
          email
          additionalEmails
          erasedAt
        }
        creditNotes(first: $first, after: $after, last: $last, before: $before) {
          nodes {
            id
            number
            issuedOn
            reason
            convertedTax {
              amount {
                ...Money
              }
            }
            total {
              ...Money
            }
          }
          totalCount
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

/** The payments and credit notes that have lowered what is due. */
export function Settlements({ invoiceId }: { invoiceId: string }): ReactNode {
  return (
    <>
      <Payments id={invoiceId} />
      <CreditNotes id={invoiceId} />
    </>
  );
}

function Payments({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useData(InvoicePayments, { id, ...usePage('payments') }, { keepPrevious: true })}>
      {({ invoice }) =>
        invoice &&
        invoice.payments.totalCount > 0 && (
          <Section title="Payments">
            <PagedTable
              label="Payments"
              noun="payment"
              page={invoice.payments}
              parameter="payments"
              linkTo={({ node }) => `/payments/${node.id}`}
              columns={[
                { header: 'Received', cell: ({ node }) => formatDay(node.receivedOn) },
                { header: 'Reference', kind: 'text', cell: ({ node }) => node.externalId },
                {
                  header: 'Applied',
                  kind: 'number',
                  cell: ({ node, amountApplied }) =>
                    node.reversedOn ? <Badge tone="bad">Reversed</Badge> : amountOrDash(amountApplied),
                },
              ]}
            />
          </Section>
        )
      }
    </Loaded>
  );
}

function CreditNotes({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useData(InvoiceCreditNotes, { id, ...usePage('notes') }, { keepPrevious: true })}>
      {({ invoice }) =>
        invoice &&
        invoice.creditNotes.totalCount > 0 && (
          <Section title="Credit notes">
            <PagedTable
              label="Credit notes"
              noun="credit note"
              page={invoice.creditNotes}
              parameter="notes"
              columns={[
                { header: 'Number', cell: ({ number }) => number },
                { header: 'Issued', isMinor: true, cell: ({ issuedOn }) => formatDay(issuedOn) },
                {
                  header: 'Reason',
                  kind: 'text',
                  isMinor: true,
                  isHidden: invoice.creditNotes.nodes.every(({ reason }) => !reason),
                  cell: ({ reason }) => reason,
                },
                {
                  header: 'Total',
                  kind: 'number',
                  cell: ({ total, convertedTax }) => (
                    <>
                      {formatMoney(total)}
                      {convertedTax && <div className="muted">Tax {formatMoney(convertedTax.amount)}</div>}
                    </>
                  ),
                },
                {
                  header: 'Send',
                  kind: 'actions',
                  cell: (note) => {
                    const dialog = <EmailCreditNoteDialog note={note} customer={invoice.customer} />;
                    return (
                      <Actions
                        actions={[
                          {
                            name: `email-${note.id}`,
                            label: 'Email',
                            button: 'plain',
                            isOffered: !invoice.customer.erasedAt,
                            dialog,
                          },
                        ]}
                      />
                    );
                  },
                },
                {
                  header: 'Download',
                  kind: 'actions',
                  cell: ({ id, number }) => (
                    <DownloadButton label="PDF" source={`/documents/${id}.pdf`} fileName={`${number}.pdf`} />
                  ),
                },
              ]}
            />
          </Section>
        )
      }
    </Loaded>
  );
}
