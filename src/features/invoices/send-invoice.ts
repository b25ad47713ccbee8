import type { RowsBy } from '../../platform/database/transaction';
import { groupBy, pluck, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { found, Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { refuseConflict } from '../../platform/writer/versions';
import { refuseArchived } from '../customers/archive';
import { Customer } from '../customers/customer.entity';
import { postingDate } from '../ledger/posting-date';
import { SendInvoiceInput } from './api/invoice.inputs';
import { type ConvertedTax, type OtherSide, withTaxAsOwed } from './converted-tax';
import { editableDraft } from './drafts';
import { InvoiceLine } from './invoice-line.entity';
import { Invoice } from './invoice.entity';
import { issueKey } from './ledger-keys';
import { findNumberings, type Numberings, takeNumber } from './numbering/series';
import { partyOf } from './party';
import { postMovements } from './post-movements';
import { saleEntries } from './revenue-accounts';
import { type OutgoingDraft, runSendingChecks } from './sending-checks';
import { invoiceSnapshot } from './snapshot';
import { requireStatus, statusOf } from './status';
import { convertTaxOf, loadTaxConversion, type TaxConversion } from './tax-conversion';
import { type Due, dueOnAfter } from './terms';

interface Loaded {
  invoices: RowsBy<Invoice>;
  customers: RowsBy<Customer>;
  /** Only of the drafts whose version is to be checked. */
  lines: Map<string, InvoiceLine[]>;
  numberings: Numberings;
  conversion?: TaxConversion;
}

export const sendInvoice: Operation<SendInvoiceInput, { invoice: Invoice }, Loaded> = {
  name: 'sendInvoice',
  input: SendInvoiceInput,
  returns: { invoice: Invoice },
  size: ({ expectedVersion }) => (expectedVersion === undefined ? 1 : STORED_LIST_SIZE),

  async load(transaction, inputs, opening) {
    const checked = inputs.filter(({ expectedVersion }) => expectedVersion !== undefined);
    const [invoices, lines, numberings] = await Promise.all([
      transaction.findEach(Invoice, 'id', pluck(inputs, 'invoiceId')),
      transaction.findAll(InvoiceLine, 'invoiceId', pluck(checked, 'invoiceId')),
      findNumberings(transaction),
    ]);
    const drafts = inputs.map(({ invoiceId, issuedOn }) => ({ currency: invoices.get(invoiceId)?.currency, issuedOn }));
    const [customers, conversion] = await Promise.all([
      transaction.findEach(Customer, 'id', pluck([...invoices.values()], 'customerId')),
      opening.then((opened) => loadTaxConversion(transaction, opened, drafts)),
    ]);
    return { invoices, customers, lines: groupBy(lines, (line) => line.invoiceId), numberings, conversion };
  },

  decide(books, input, { invoices, customers, lines, numberings, conversion }) {
    const invoice = found(invoices.get(input.invoiceId), 'invoice', ['invoiceId']);
    requireStatus(invoice, ['DRAFT'], 'sent');
    const draft = editableDraft(invoice, lines.get(invoice.id) ?? []);
    refuseConflict(draft, draft, input.expectedVersion);
    const customer = present(customers.get(invoice.customerId));
    refuseArchived(customer, ['invoiceId']);
    const sending = checkSending(books, invoice, customer, input, conversion);

    sendDraft(books, numberings, invoice, sending);
    return { invoice };
  },
};

interface Sending {
  customer: Customer;
  issuedOn: Day;
  skipEmail: boolean;
  convertedTax: ConvertedTax | null;
  conversion?: TaxConversion;
}

/** All that can be refused about sending a draft. `createInvoice` asks before it has staged one. */
export function checkSending(
  books: Books,
  draft: Due & OutgoingDraft,
  customer: Customer,
  request: Pick<SendInvoiceInput, 'issuedOn' | 'skipEmail'>,
  conversion: TaxConversion | undefined,
): Sending {
  const issuedOn = postingDate(books, request.issuedOn, 'issuedOn');
  const dueOn = dueOnAfter(issuedOn, draft);
  if (dueOn < issuedOn) {
    throw new Refusal(
      'DATE_TOO_EARLY',
      ['issuedOn'],
      `The invoice would be due on ${dueOn}, before it is issued on ${issuedOn}. Give it a later due date, or send it with an earlier date.`,
    );
  }
  runSendingChecks(draft, books.tenant, customer);
  const convertedTax = convertTaxOf(draft, issuedOn, conversion);
  return { customer, issuedOn, skipEmail: request.skipEmail ?? false, convertedTax, conversion };
}

/** Numbers, freezes and posts the draft. It refuses nothing. */
export function sendDraft(
  books: Books,
  numberings: Numberings,
  invoice: Invoice,
  { customer, issuedOn, skipEmail, convertedTax, conversion }: Sending,
): void {
  books.update(invoice, { ...takeNumber(books, numberings, 'INVOICE', issuedOn), issuedOn });
  if (invoice.paymentTermsDays !== null) books.update(invoice, { dueOn: dueOnAfter(issuedOn, invoice) });
  if (convertedTax) books.update(invoice, { convertedTax });
  const entries = saleEntries('credit', invoice, invoice.accountNets);
  const sale = withTaxAsOwed(books, 'credit', entries, invoice, conversion?.exchangeAccount);
  putInForce(books, invoice, customer, issuedOn, sale);
  books.emit('invoice.sent', invoiceSnapshot(invoice, { skipEmail }));
  if (invoice.status === 'PAID') books.emit('invoice.paid', invoiceSnapshot(invoice));
}

/** Freezes a numbered invoice with both parties' details, and makes its total due. */
export function putInForce(
  books: Books,
  invoice: Invoice,
  customer: Customer,
  effectiveOn: Day,
  { otherSide, otherLines }: OtherSide,
): void {
  books.update(invoice, { seller: partyOf(books.tenant), buyer: partyOf(customer) });
  // An invoice for nothing at all has no entries to make.
  if (Object.values(otherSide).some((amount) => amount !== 0n)) {
    postMovements(books, {
      key: issueKey(invoice.id),
      description: `Invoice ${present(invoice.number)}`,
      effectiveOn,
      subject: invoice,
      changes: [{ kind: 'INVOICE', invoice, due: invoice.total }],
      otherSide,
      otherLines,
    });
  }
  books.update(invoice, { status: statusOf(invoice) });
}
