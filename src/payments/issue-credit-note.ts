import type { Books } from '../books/books';
import type { Snapshot } from '../books/event.entity';
import type { Operation } from '../books/operation';
import { CreditNote } from '../invoices/credit-note.entity';
import { type CreditRequest, priceCredit } from '../invoices/credit-pricing';
import { InvoiceLine } from '../invoices/invoice-line.entity';
import { Invoice } from '../invoices/invoice.entity';
import { refuseBeforeDue } from '../invoices/movement-dates';
import { Movement } from '../invoices/movement.entity';
import { CREDIT_NOTE_PREFIX, formatNumber } from '../invoices/numbers';
import { announceAmounts, type Change, postMovements } from '../invoices/post-movements';
import { IN_FORCE, requireStatus } from '../invoices/status';
import { refuseBeforeWriteOff } from '../invoices/write-offs';
import { BAD_DEBT, FEE_REVENUE, REVENUE, TAX_PAYABLE } from '../ledger/chart';
import { withReason } from '../ledger/journal';
import { postingDate } from '../ledger/posting-date';
import { groupBy, present } from '../values/collections';
import type { Day } from '../values/dates';
import { min } from '../values/decimal';
import { withinLimit } from '../values/money';
import { found } from '../values/refusal';
import { refuseBeforeAllocation, unallocation } from './allocations';
import { takeBack } from './money-out';
import { Payment } from './payment.entity';
import { allocationsIn, paymentSnapshot } from './standing';

export interface IssueCreditNote {
  invoiceId: string;
  lines?: CreditRequest[];
  issuedOn?: Day;
  reason?: string;
}

/** The credit lowers the amount due first, then any write-off, and then frees payments into the customer's credit. */
export const issueCreditNote: Operation<IssueCreditNote, { creditNote: CreditNote }> = {
  name: 'issueCreditNote',
  returns: { creditNote: CreditNote },

  async decide(books, input) {
    const { transaction } = books;
    const invoice = found(await transaction.find(Invoice, input.invoiceId), 'invoice', ['invoiceId']);
    requireStatus(
      invoice,
      IN_FORCE.filter((status) => status !== 'CREDITED'),
      'credited',
    );
    const [lines, earlierNotes, history] = await Promise.all([
      transaction.findAll(InvoiceLine, 'invoiceId', [invoice.id]),
      transaction.findAll(CreditNote, 'invoiceId', [invoice.id]),
      transaction.findAll(Movement, 'invoiceId', [invoice.id]),
    ]);
    const priced = priceCredit(invoice, lines, earlierNotes, input.lines);
    for (const amount of [priced.subtotal, priced.platformFee, priced.tax]) {
      withinLimit(amount, invoice.currency, ['lines']);
    }

    const beyondDue = priced.total - min(priced.total, invoice.amountDue);
    const fromWriteOff = min(beyondDue, invoice.amountWrittenOff);
    const freed = takeBack(allocationsIn(history), beyondDue - fromWriteOff);
    const issuedOn = postingDate(books, input.issuedOn, 'issuedOn');
    refuseBeforeDue(invoice, issuedOn, 'issuedOn');
    if (fromWriteOff > 0n) refuseBeforeWriteOff(history, issuedOn, 'issuedOn');
    for (const allocation of freed) refuseBeforeAllocation(allocation, issuedOn, 'issuedOn');

    const seriesNumber = books.next('creditNoteNumber');
    const creditNote = books.insert(CreditNote, {
      ...priced,
      id: books.newId(CreditNote),
      invoiceId: invoice.id,
      customerId: invoice.customerId,
      currency: invoice.currency,
      number: formatNumber(CREDIT_NOTE_PREFIX, seriesNumber),
      seriesNumber,
      issuedOn,
      reason: input.reason ?? null,
    });
    const changes: Change[] = freed.map((allocation) => unallocation(invoice, allocation));
    if (fromWriteOff > 0n) changes.push({ kind: 'WRITE_OFF_UNDONE', invoice, due: fromWriteOff });
    const { movements } = postMovements(books, {
      key: `CREDIT_NOTE_${creditNote.id}`,
      description: withReason(`Credit note ${creditNote.number} for invoice ${present(invoice.number)}`, input.reason),
      effectiveOn: issuedOn,
      subject: invoice,
      documentId: creditNote.id,
      changes: [...changes, { kind: 'CREDIT_NOTE', invoice, due: -priced.total }],
      otherSide: {
        [REVENUE]: priced.subtotal,
        [FEE_REVENUE]: priced.platformFee,
        [TAX_PAYABLE]: priced.tax,
        [BAD_DEBT]: -fromWriteOff,
      },
    });

    books.emit('credit_note.issued', snapshotOf(creditNote));
    await announceFreedPayments(books, movements);
    announceAmounts(books, [invoice]);
    return { creditNote };
  },
};

async function announceFreedPayments(books: Books, staged: Movement[]): Promise<void> {
  const ids = staged.flatMap(({ paymentId }) => paymentId ?? []);
  const [payments, stored] = await Promise.all([
    books.transaction.findAll(Payment, 'id', ids),
    books.transaction.findAll(Movement, 'paymentId', ids),
  ]);
  const histories = groupBy([...stored, ...staged], (movement) => movement.paymentId);
  for (const payment of payments) {
    books.emit('payment.unallocated', paymentSnapshot(payment, present(histories.get(payment.id))));
  }
}

function snapshotOf(note: CreditNote): Snapshot {
  const { id, number, invoiceId, customerId, currency, issuedOn, reason } = note;
  const amounts = {
    subtotal: String(note.subtotal),
    platformFee: String(note.platformFee),
    tax: String(note.tax),
    total: String(note.total),
  };
  return { id, number, invoiceId, customerId, currency, issuedOn, reason, amounts };
}
