import { matchesByProbe } from '../../platform/database/planner';
import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { groupBy, pluck, present } from '../../platform/values/collections';
import { found, refuseTakenExternalId } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import { storeMetadata } from '../../platform/writer/metadata';
import type { Operation } from '../../platform/writer/operation';
import { refuseConflict } from '../../platform/writer/versions';
import { refuseArchived } from '../customers/archive';
import { Customer } from '../customers/customer.entity';
import { refuseErased } from '../customers/erased';
import type { Account } from '../ledger/account.entity';
import { UpdateInvoiceInput } from './api/draft.inputs';
import { changeMetadata, setsOnlyMetadata } from './change-metadata';
import { CustomerChange } from './customer-defaults';
import { editableDraft, lineOf } from './drafts';
import { InvoiceLine } from './invoice-line.entity';
import { Invoice } from './invoice.entity';
import { MovedDraft } from './moved-draft.entity';
import { type PricedLine, priceLines } from './price-lines';
import { checkRevenueAccounts, loadRevenueAccounts } from './revenue-accounts';
import { invoiceSnapshot } from './snapshot';
import { requireStatus } from './status';
import { byTerms, checkTerms, onDay } from './terms';

interface Loaded {
  invoices: RowsBy<Invoice>;
  byExternalId: RowsBy<Invoice>;
  customers: RowsBy<Customer>;
  accounts: RowsBy<Account>;
  linesByInvoice: Map<string, PricedLine[]>;
}

export const updateInvoice: Operation<UpdateInvoiceInput, { invoice: Invoice }, Loaded> = {
  name: 'updateInvoice',
  input: UpdateInvoiceInput,
  returns: { invoice: Invoice },
  size: ({ lines = [] }) => STORED_LIST_SIZE + lines.length,
  check: checkTerms,

  async load(transaction, inputs) {
    const [invoices, byExternalId, lines, accounts] = await Promise.all([
      transaction.findEach(Invoice, 'id', pluck(inputs, 'invoiceId')),
      transaction.findEach(Invoice, 'externalId', pluck(inputs, 'externalId')),
      transaction.findAll(InvoiceLine, 'invoiceId', pluck(inputs, 'invoiceId')),
      loadRevenueAccounts(transaction, inputs),
    ]);
    const customers = await transaction.findEach(
      Customer,
      'id',
      pluck([...inputs, ...invoices.values()], 'customerId'),
    );
    return { invoices, byExternalId, customers, accounts, linesByInvoice: groupBy(lines, (line) => line.invoiceId) };
  },

  decide(books, input, { invoices, byExternalId, customers, accounts, linesByInvoice }) {
    const { invoiceId, customerId, externalId, memo, metadata, purchaseOrder, servicePeriod } = input;
    const invoice = found(invoices.get(invoiceId), 'invoice', ['invoiceId']);
    const former = present(customers.get(invoice.customerId));
    refuseErased(former, ['invoiceId']);
    if (invoice.status !== 'DRAFT' && setsOnlyMetadata(input)) return changeMetadata(books, invoice, input);
    const holder = byExternalId.get(externalId);
    if (holder?.id !== invoice.id) refuseTakenExternalId(holder, 'invoice');
    requireStatus(invoice, ['DRAFT'], 'changed in anything but its metadata');
    const customer = found(customers.get(customerId ?? invoice.customerId), 'customer', ['customerId']);
    if (customer.id !== invoice.customerId) refuseArchived(customer, ['customerId']);
    const change = new CustomerChange(books.tenant, former, customer);
    const oldLines = present(linesByInvoice.get(invoiceId));
    refuseConflict(editableDraft(invoice, oldLines), input, input.expectedVersion);
    checkRevenueAccounts(accounts, input.lines ?? []);
    const { lines, ...totals } = priceLines(books.tenant, customer, {
      currency: input.currency ?? invoice.currency,
      platformFeePercent: input.platformFeePercent ?? invoice.platformFeePercent,
      pricesIncludeTax: input.pricesIncludeTax ?? invoice.pricesIncludeTax,
      lines: input.lines ?? oldLines.map((line) => change.inputOf(line)),
    });
    const termsDays = input.paymentTermsDays ?? change.termsDays(invoice);
    const due =
      input.dueOn || termsDays === null ? onDay(input.dueOn ?? invoice.dueOn) : byTerms(termsDays, books.today);
    const { buyerReference = change.buyerReference(invoice) } = input;

    byExternalId.delete(invoice.externalId);
    const details = { customerId, externalId, memo, buyerReference, purchaseOrder, servicePeriod };
    books.update(invoice, { ...details, ...due, ...totals, ...storeMetadata(books, metadata, invoice) });
    if (invoice.externalId !== null) byExternalId.set(invoice.externalId, invoice);
    const pricesChange = (input.lines ?? input.currency ?? input.pricesIncludeTax) !== undefined;
    if (pricesChange || oldLines.some((line) => change.retaxes(line))) {
      for (const line of lines) books.staging.insert(lineOf(books, invoiceId, line), replaceLines);
      linesByInvoice.set(invoiceId, lines);
    }
    books.emit('invoice.updated', invoiceSnapshot(invoice));
    if (former.id !== customer.id) {
      books.insert(MovedDraft, { customerId: former.id, eventSequence: books.head.eventSequence, invoiceId });
    }
    return { invoice };
  },
};

/** The staged lines take the place of their drafts' stored ones. A draft that was given several lists keeps the last. */
async function replaceLines(transaction: Transaction, staged: InvoiceLine[]): Promise<void> {
  const byInvoice = groupBy(staged, (line) => line.invoiceId);
  const lastLists = [...byInvoice.values()].flatMap((lines) => lines.slice(-present(lines.at(-1)).position));
  await Promise.all([
    transaction.paired({
      columns: [{ name: 'id', type: 'text', values: [...byInvoice.keys()] }],
      sql: (given, tenant) => `
        DELETE FROM invoice_lines AS item USING ${given}
        WHERE ${matchesByProbe(['item.tenant_id', tenant], ['item.invoice_id', 'given.id'])}`,
    }),
    transaction.insert(InvoiceLine, lastLists),
  ]);
}
