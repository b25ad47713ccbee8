import { getOrCreate, groupBy, pluck, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { min, sum } from '../../platform/values/decimal';
import { describeMoney, withinLimit } from '../../platform/values/money';
import { Refusal, refuseTakenExternalId } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Operation } from '../../platform/writer/operation';
import { BAD_DEBT } from '../invoices/accounts';
import { taxIn, withTaxAsOwed } from '../invoices/converted-tax';
import { InvoiceLine } from '../invoices/invoice-line.entity';
import { refuseBeforeDue, refuseBeforeWriteOff } from '../invoices/movement-dates';
import { announceAmounts, type Change } from '../invoices/post-movements';
import { saleEntries } from '../invoices/revenue-accounts';
import { IN_FORCE, requireStatus } from '../invoices/status';
import { CURRENCY_EXCHANGE } from '../ledger/chart';
import { withReason } from '../ledger/journal';
import { postingDate, refuseBefore } from '../ledger/posting-date';
import { loadStandardAccount, type StandardAccountOf } from '../ledger/standard-accounts';
import { type Allocation, allocationsIn } from '../payments/allocations';
import { type AtBank, checkStated, refundAtBank } from '../payments/at-bank';
import { LoadedPayments } from '../payments/loaded-payments';
import { planWithdrawal, takeUpTo } from '../payments/money-out';
import { stageRefund } from '../payments/refund-payment';
import { Refund } from '../payments/refund.entity';
import { refuseBeforeAllocation, unallocation } from '../payments/unallocate-payment';
import { type CreditNoteRefundInput, IssueCreditNoteInput } from './api/credit-note.types';
import { convertCredit } from './converted-credit';
import { CreditNote } from './credit-note.entity';
import { accountNetsCredited, leavesTax, priceCredit } from './credit-pricing';
import { CREDIT_NOTE_KEY } from './ledger-key';
import { checkRequestedLines } from './line-credits';
import { findNextNumbers, type NextNumbers, takeNoteNumber } from './numbers';
import { creditNoteSnapshot } from './snapshot';

const CREDITABLE = IN_FORCE.filter((status) => status !== 'CREDITED');

interface Loaded {
  loaded: LoadedPayments;
  linesByInvoice: Map<string, InvoiceLine[]>;
  notesByInvoice: Map<string, CreditNote[]>;
  nextNumbers: NextNumbers;
  /** Only if some invoice's tax was converted. */
  exchangeAccount?: StandardAccountOf;
}

/** The credit lowers the amount due first, then any write-off, and then frees payments into the customer's credit. */
export const issueCreditNote: Operation<IssueCreditNoteInput, { creditNote: CreditNote; refund?: Refund }, Loaded> = {
  name: 'issueCreditNote',
  input: IssueCreditNoteInput,
  returns: { creditNote: CreditNote, refund: Refund },
  size: ({ lines = [] }) => STORED_LIST_SIZE + lines.length,

  check(input) {
    checkRequestedLines(input);
    checkStated(input.refund ?? {}, ['refund']);
  },

  async load(transaction, inputs) {
    const loaded = new LoadedPayments(transaction);
    const invoiceIds = pluck(inputs, 'invoiceId');
    const refunds = inputs.flatMap(({ refund }) => refund ?? []);
    const [lines, notes, nextNumbers] = await Promise.all([
      transaction.findAll(InvoiceLine, 'invoiceId', invoiceIds),
      transaction.findAll(CreditNote, 'invoiceId', invoiceIds),
      findNextNumbers(transaction, inputs.length),
      loaded.loadInvoices(invoiceIds),
      loaded.loadRefundsByExternalId(pluck(refunds, 'externalId')),
      loaded.bankSides.load(pluck(refunds, 'paymentId'), refunds),
      loadPaymentsOf(loaded, invoiceIds),
    ]);
    const linesByInvoice = groupBy(lines, ({ invoiceId }) => invoiceId);
    const notesByInvoice = groupBy(notes, ({ invoiceId }) => invoiceId);
    const converts = invoiceIds.some((id) => loaded.invoices.get(id)?.convertedTax);
    const exchangeAccount = converts ? await loadStandardAccount(transaction, CURRENCY_EXCHANGE) : undefined;
    return { loaded, linesByInvoice, notesByInvoice, nextNumbers, exchangeAccount };
  },

  decide(books, input, { loaded, linesByInvoice, notesByInvoice, nextNumbers, exchangeAccount }) {
    const { refund: toRefund, reason } = input;
    refuseTakenExternalId(loaded.refundsByExternalId.get(toRefund?.externalId), 'refund', ['refund', 'externalId']);
    const invoice = loaded.invoice(input.invoiceId);
    const earlierNotes = getOrCreate(notesByInvoice, invoice.id, () => []);
    requireStatus(invoice, leavesTax(invoice, earlierNotes) ? IN_FORCE : CREDITABLE, 'credited');
    const invoiceLines = linesByInvoice.get(invoice.id) ?? [];
    const priced = priceCredit(invoice, invoiceLines, earlierNotes, input);
    const entries = saleEntries('debit', priced, accountNetsCredited(invoiceLines, priced.lines));
    for (const amount of [priced.subtotal, ...Object.values(entries)]) {
      withinLimit(amount, invoice.currency, ['lines']);
    }
    const convertedTax = convertCredit(invoice, earlierNotes, priced.taxes);
    if (convertedTax) withinLimit(taxIn(convertedTax), convertedTax.currency, ['lines']);

    const beyondDue = priced.total - min(priced.total, invoice.amountDue);
    const fromWriteOff = min(beyondDue, invoice.amountWrittenOff);
    const isRefunded = ({ paymentId }: Allocation): number => Number(paymentId === toRefund?.paymentId);
    const allocations = allocationsIn(loaded.invoiceHistories.of(invoice.id)).sort(
      (left, right) => isRefunded(right) - isRefunded(left),
    );
    const freed = takeUpTo(allocations, beyondDue - fromWriteOff);
    const issuedOn = postingDate(books, input.issuedOn, 'issuedOn');
    refuseBeforeDue(invoice, issuedOn, 'issuedOn');
    if (fromWriteOff > 0n) refuseBeforeWriteOff(invoice, issuedOn, 'issuedOn');
    for (const allocation of freed) refuseBeforeAllocation(allocation, issuedOn, 'issuedOn');
    const atBank = toRefund && checkRefund(loaded, toRefund, freed, issuedOn);

    const creditNote = books.insert(CreditNote, {
      ...priced,
      ...takeNoteNumber(books, nextNumbers, issuedOn),
      id: books.newId(CreditNote),
      invoiceId: invoice.id,
      customerId: invoice.customerId,
      currency: invoice.currency,
      issuedOn,
      reason: reason ?? null,
      convertedTax,
      givenTaxPercent: input.taxPercent ?? null,
    });
    earlierNotes.push(creditNote);
    const changes: Change[] = freed.map((allocation) => unallocation(invoice, allocation));
    if (fromWriteOff > 0n) changes.push({ kind: 'WRITE_OFF_UNDONE', invoice, due: fromWriteOff });
    loaded.post(books, {
      key: CREDIT_NOTE_KEY + creditNote.id,
      description: withReason(`Credit note ${creditNote.number} for invoice ${present(invoice.number)}`, reason),
      effectiveOn: issuedOn,
      subject: invoice,
      documentId: creditNote.id,
      changes: [...changes, { kind: 'CREDIT_NOTE', invoice, due: -priced.total }],
      ...withTaxAsOwed(books, 'debit', { ...entries, [BAD_DEBT]: -fromWriteOff }, creditNote, exchangeAccount),
    });

    books.emit('credit_note.issued', creditNoteSnapshot(creditNote));
    for (const paymentId of pluck(freed, 'paymentId').sort()) {
      loaded.announce(books, 'payment.unallocated', loaded.payment(paymentId));
    }
    announceAmounts(books, [invoice]);
    if (!atBank) return { creditNote };

    const payment = loaded.payment(toRefund.paymentId);
    const amount = beyondDue - fromWriteOff;
    const details = { amount, externalId: toRefund.externalId, refundedOn: issuedOn, reason, atBank };
    return {
      creditNote,
      refund: stageRefund(books, loaded, payment, details, planWithdrawal(loaded, payment, amount)),
    };
  },
};

async function loadPaymentsOf(loaded: LoadedPayments, invoiceIds: string[]): Promise<void> {
  await loaded.invoiceHistories.load(invoiceIds);
  await loaded.loadPayments(invoiceIds.flatMap((id) => pluck(loaded.invoiceHistories.of(id), 'paymentId')));
}

/** The payment must be able to pay back all that the note frees without reopening another invoice. */
function checkRefund(loaded: LoadedPayments, refund: CreditNoteRefundInput, freed: Allocation[], day: Day): AtBank {
  const { paymentId } = refund;
  const total = sum(freed, (allocation) => allocation.amount);
  if (total === 0n) {
    throw new Refusal('INVALID_INPUT', ['refund'], 'This credit note frees no payment, so there is nothing to refund.');
  }
  const path = ['refund', 'paymentId'];
  const ofPayment = freed.find((allocation) => allocation.paymentId === paymentId);
  if (!ofPayment) throw new Refusal('INVALID_INPUT', path, 'Nothing of this payment is applied to this invoice.');

  const payment = loaded.payment(paymentId);
  const { amountUnapplied, lastUnappliedOn, reversedOn } = loaded.standingOf(payment);
  const available = reversedOn ? 0n : ofPayment.amount + amountUnapplied;
  if (available < total) {
    throw new Refusal(
      'AMOUNT_TOO_LARGE',
      path,
      `The note frees ${describeMoney(total, payment.currency)}, but this payment can pay back only ${describeMoney(available, payment.currency)}. Issue the note alone, and then refund each payment.`,
    );
  }
  refuseBefore(lastUnappliedOn, day, 'issuedOn', 'this money became credit');
  return refundAtBank({ amount: total, currency: payment.currency }, refund, loaded.bankSides.historyOf(payment), [
    'refund',
  ]);
}
