import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, Refusal, refuseTakenExternalId } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { refuseArchived } from '../customers/archive';
import { Customer } from '../customers/customer.entity';
import type { Account } from '../ledger/account.entity';
import { CreateInvoiceInput } from './api/draft.inputs';
import { termsDaysOf } from './customer-defaults';
import { referencesOf, stageDraft } from './drafts';
import { Invoice } from './invoice.entity';
import { findNumberings, type Numberings } from './numbering/series';
import { priceLines } from './price-lines';
import { checkRevenueAccounts, loadRevenueAccounts } from './revenue-accounts';
import { checkSending, sendDraft } from './send-invoice';
import { invoiceSnapshot } from './snapshot';
import { loadTaxConversion, type TaxConversion } from './tax-conversion';
import { byTerms, checkTerms, onDay } from './terms';

export interface LoadedForInvoices {
  customers: RowsBy<Customer>;
  byExternalId: RowsBy<Invoice>;
  accounts: RowsBy<Account>;
  numberings: Numberings;
  conversion?: TaxConversion;
}

export const createInvoice: Operation<CreateInvoiceInput, { invoice: Invoice }, LoadedForInvoices> = {
  name: 'createInvoice',
  input: CreateInvoiceInput,
  returns: { invoice: Invoice },
  size: ({ lines }) => lines.length,

  check(input) {
    checkTerms(input);
    const idle = (['issuedOn', 'skipEmail'] as const).find((name) => input[name] !== undefined);
    if (idle && !input.send) {
      throw new Refusal('INVALID_INPUT', [idle], `${idle} needs send: true. For a draft, give it to sendInvoice.`);
    }
  },

  async load(transaction, inputs, opening) {
    const sent = inputs.filter(({ send }) => send);
    const [customers, byExternalId, accounts, numberings] = await Promise.all([
      transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),
      transaction.findEach(Invoice, 'externalId', pluck(inputs, 'externalId')),
      loadRevenueAccounts(transaction, inputs),
      findNumberings(transaction, sent.length > 0),
    ]);
    const drafts = sent.map(({ currency, customerId, issuedOn }) => ({
      currency: currency ?? customers.get(customerId)?.currency,
      issuedOn,
    }));
    const conversion = await loadTaxConversion(transaction, await opening, drafts);
    return { customers, byExternalId, accounts, numberings, conversion };
  },

  decide(books, input, { customers, byExternalId, accounts, numberings, conversion }) {
    refuseTakenExternalId(byExternalId.get(input.externalId), 'invoice');
    const customer = found(customers.get(input.customerId), 'customer', ['customerId']);
    refuseArchived(customer, ['customerId']);
    checkRevenueAccounts(accounts, input.lines);
    const priced = priceLines(books.tenant, customer, input);
    const { dueOn, paymentTermsDays = termsDaysOf(customer, books.tenant) } = input;
    const due = dueOn ? onDay(dueOn) : byTerms(paymentTermsDays, books.today);
    const sending =
      input.send &&
      checkSending(books, { ...due, ...priced, ...referencesOf(customer, input) }, customer, input, conversion);

    const invoice = stageDraft(books, customer, input, due, priced);
    if (invoice.externalId !== null) byExternalId.set(invoice.externalId, invoice);
    books.emit('invoice.created', invoiceSnapshot(invoice));
    if (sending) sendDraft(books, numberings, invoice, sending);
    return { invoice };
  },
};
