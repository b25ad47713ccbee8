import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql';
import { amountIn, headline, type RecordedEvent, subject, type Summary, type Wording } from '../shell/headlines';
import { isNegative, isZero, subtract } from '../values/money';

const InvoiceSubject = graphql(`
  fragment InvoiceSubject on Invoice {
    id
    number
    customer {
      name
    }
  }
`);

const CreditNoteSubject = graphql(
  `
    fragment CreditNoteSubject on CreditNote {
      invoice {
        ...InvoiceSubject
      }
    }
  `,
  [InvoiceSubject],
);

/** A write-off has no event of its own. It is one of these, in which the amount written off has changed. */
const MAYBE_WRITE_OFF = ['invoice.written_off', 'invoice.amounts_changed', 'invoice.reopened'];

export const headlines = [
  headline('invoice.sent', 'total'),
  headline('invoice.overdue', 'amountDue'),
  headline('invoice.paid', 'amountPaid'),
  headline('invoice.cancelled', 'total'),
  headline('credit_note.issued', 'total'),
  ...MAYBE_WRITE_OFF.map((type) => ({ type, word: wordWriteOff })),
];

export const subjects = [
  subject(InvoiceSubject, aboutInvoice),
  subject(CreditNoteSubject, ({ invoice }) => aboutInvoice(invoice)),
];

function wordWriteOff({ type, data, previous }: RecordedEvent): Wording | undefined {
  const after = amountIn(data, 'amountWrittenOff');
  const before = amountIn(previous?.data, 'amountWrittenOff');
  if (!after || !before) return undefined;
  const change = subtract(after, before);
  if (isZero(change)) return undefined;
  if (isNegative(change)) return { title: 'Write-off undone', amount: subtract(before, after) };
  return {
    title: type === 'invoice.written_off' ? 'Invoice written off' : 'Invoice partly written off',
    amount: change,
  };
}

function aboutInvoice({ id, number, customer }: ResultOf<typeof InvoiceSubject>): Summary {
  return { path: `/invoices/${id}`, about: `${customer.name} · ${number ?? 'Draft'}` };
}
