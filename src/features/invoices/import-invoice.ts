import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { ONE, ZERO } from '../../platform/values/decimal';
import { toMinorUnits, toMoneyInput } from '../../platform/values/money';
import { found, Refusal, refuseTakenExternalId } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { refuseArchived } from '../customers/archive';
import { Customer } from '../customers/customer.entity';
import { postingDate, refuseBefore } from '../ledger/posting-date';
import { OPENING_BALANCES } from './accounts';
import { ImportInvoiceInput } from './api/invoice.inputs';
import { chooseReminders } from './choose-reminders';
import { stageDraft } from './drafts';
import { Invoice } from './invoice.entity';
import { taxOfLine } from './line-tax';
import { findOwnNumbers, makeRoomFor, type OwnNumbers } from './numbering/imported-numbers';
import type { Priced } from './price-lines';
import { totalsOfGross } from './pricing';
import { putInForce } from './send-invoice';
import { invoiceSnapshot } from './snapshot';
import { exemptionOf, type Taxed } from './tax-categories';
import { onDay } from './terms';

interface Loaded {
  customers: RowsBy<Customer>;
  byNumber: RowsBy<Invoice>;
  byExternalId: RowsBy<Invoice>;
  ownNumbers: OwnNumbers;
}

export const importInvoice: Operation<ImportInvoiceInput, { invoice: Invoice }, Loaded> = {
  name: 'importInvoices',
  input: ImportInvoiceInput,
  returns: { invoice: Invoice },

  check({ amountDue, issuedOn, dueOn, effectiveOn }) {
    toMinorUnits(amountDue, ['amountDue', 'amount']);
    refuseBefore(issuedOn, effectiveOn, 'effectiveOn', 'the invoice was issued');
    refuseBefore(issuedOn, dueOn, 'dueOn', 'the invoice was issued');
  },

  async load(transaction, inputs) {
    const [customers, byNumber, byExternalId, ownNumbers] = await Promise.all([
      transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),
      transaction.findEach(Invoice, 'number', pluck(inputs, 'number')),
      transaction.findEach(Invoice, 'externalId', pluck(inputs, 'externalId')),
      findOwnNumbers(transaction),
    ]);
    return { customers, byNumber, byExternalId, ownNumbers };
  },

  decide(books, input, { customers, byNumber, byExternalId, ownNumbers }) {
    const { number, issuedOn, dueOn } = input;
    refuseTakenExternalId(byExternalId.get(input.externalId), 'invoice');
    const holder = byNumber.get(number);
    if (holder) {
      throw new Refusal('DUPLICATE', ['number'], `There is already an invoice numbered ${number}.`, holder.id);
    }
    const customer = found(customers.get(input.customerId), 'customer', ['customerId']);
    refuseArchived(customer, ['customerId']);
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    const taxed = taxOfLine(input, { category: exemptionOf(customer.taxCategory), percent: ZERO }, []);
    const hasRate = (input.taxPercent ?? input.taxCategory ?? taxed.taxCategory) !== null;
    const priced = priceBalance(input, taxed);

    makeRoomFor(books, ownNumbers, number);
    const invoice = stageDraft(books, customer, input, onDay(dueOn), priced);
    books.update(invoice, { number, issuedOn, includedTaxPercent: hasRate ? taxed.taxPercent : null });
    putInForce(books, invoice, customer, effectiveOn, { otherSide: { [OPENING_BALANCES]: -invoice.total } });
    if (input.sendsReminders) chooseReminders(books, invoice.id, true);
    byNumber.set(number, invoice);
    if (invoice.externalId !== null) byExternalId.set(invoice.externalId, invoice);
    books.emit('invoice.imported', invoiceSnapshot(invoice));
    return { invoice };
  },
};

/** One line, which with its tax comes to exactly what is due. */
function priceBalance({ number, amountDue }: ImportInvoiceInput, taxed: Taxed): Priced {
  const { currency } = amountDue;
  const totals = totalsOfGross(toMinorUnits(amountDue, ['amountDue', 'amount']), taxed);
  const line = {
    position: 1,
    description: `Balance of invoice ${number}`,
    quantity: ONE,
    unit: null,
    unitPrice: toMoneyInput({ amount: totals.subtotal, currency }).amount,
    discountPercent: ZERO,
    discountAmount: null,
    ...taxed,
    taxExemptionReason: null,
    accountCode: null,
    currency,
    net: totals.subtotal,
    gross: null,
  };
  return { ...totals, currency, platformFeePercent: ZERO, pricesIncludeTax: false, accountNets: null, lines: [line] };
}
