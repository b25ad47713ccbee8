import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { latest } from '../../platform/values/dates';
import { found, Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { RECEIVABLE } from '../ledger/chart';
import { withReason } from '../ledger/journal';
import { LedgerTransaction } from '../ledger/ledger-transaction.entity';
import { loadMirrors, type MirrorOf } from '../ledger/mirrors';
import { CancelInvoiceInput } from './api/invoice.inputs';
import { Invoice } from './invoice.entity';
import { CANCELLATION_KEY, issueKey } from './ledger-keys';
import { postMovements } from './post-movements';
import { invoiceSnapshot } from './snapshot';
import { OPEN, requireStatus } from './status';

interface Loaded {
  invoices: RowsBy<Invoice>;
  issues: RowsBy<LedgerTransaction>;
  mirrorOf: MirrorOf;
}

export const cancelInvoice: Operation<CancelInvoiceInput, { invoice: Invoice }, Loaded> = {
  name: 'cancelInvoice',
  input: CancelInvoiceInput,
  returns: { invoice: Invoice },

  async load(transaction, inputs) {
    const invoiceIds = pluck(inputs, 'invoiceId');
    const [invoices, issues] = await Promise.all([
      transaction.findEach(Invoice, 'id', invoiceIds),
      transaction.findEach(LedgerTransaction, 'idempotencyKey', invoiceIds.map(issueKey)),
    ]);
    return { invoices, issues, mirrorOf: await loadMirrors(transaction, [...issues.values()]) };
  },

  decide(books, { invoiceId, reason }, { invoices, issues, mirrorOf }) {
    const invoice = found(invoices.get(invoiceId), 'invoice', ['invoiceId']);
    // An invoice for nothing is PAID without any payment, and so can be cancelled too.
    if (invoice.status !== 'PAID' || invoice.total > 0n) requireStatus(invoice, ['DRAFT', ...OPEN], 'cancelled');
    if (invoice.amountPaid + invoice.amountCredited + invoice.amountWrittenOff > 0n) {
      throw new Refusal(
        'INVALID_INVOICE_STATUS',
        ['invoiceId'],
        'Part of this invoice is paid, credited or written off, so it cannot be cancelled. Issue a credit note instead.',
      );
    }

    const issue = issues.get(issueKey(invoice.id));
    if (issue) {
      postMovements(books, {
        key: CANCELLATION_KEY + invoice.id,
        description: withReason(`${issue.description} cancelled`, reason),
        // Later than today only if the tenant has just moved its time zone back.
        effectiveOn: latest(books.today, invoice.lastRaisedOn),
        reversesId: issue.id,
        subject: invoice,
        changes: [{ kind: 'CANCELLATION', invoice, due: -invoice.total }],
        otherLines: mirrorOf(issue).filter(({ accountCode }) => accountCode !== RECEIVABLE),
      });
    }
    books.update(invoice, { status: 'CANCELLED' });
    books.emit('invoice.cancelled', invoiceSnapshot(invoice, { reason }));
    return { invoice };
  },
};
