import type { Transaction } from '../../../platform/database/transaction';
import { pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import { addDays, type Day } from '../../../platform/values/dates';
import { describeMoney, toMoneyInput } from '../../../platform/values/money';
import type { Books } from '../../../platform/writer/books';
import type { Plain } from '../../../platform/writer/operation';
import type { Customer } from '../../customers/customer.entity';
import type { ImportInvoiceInput } from '../../invoices/api/invoice.inputs';
import { termsDaysOf } from '../../invoices/customer-defaults';
import { importInvoice } from '../../invoices/import-invoice';
import { Invoice, isImported } from '../../invoices/invoice.entity';
import { quoted } from '../../spreadsheets/words';
import { findImportedRows, keyOf, remember } from '../imported-rows';
import { badRow, type Brought, type ImportOptions, isVerdict, orBad, skipped, type Verdict } from '../importer';
import { folded } from '../spelling';
import { loadRowSteps } from '../steps';
import { type Credit, loadCredits } from './bring-credit';
import { type CustomerMention, findCustomer, loadMentioned } from './find-customer';

type InvoiceInput = Plain<ImportInvoiceInput>;

export interface OpenItem {
  /** Only credit can do without. */
  number: string | undefined;
  /** Below zero, it is the customer's credit. */
  amount: bigint;
  /** Left out if the amount is zero. */
  owed?: {
    customer: CustomerMention;
    currency: Currency;
    isCurrencyAssumed: boolean;
    issuedOn: Day;
    dueOn?: Day;
    termsDays?: number;
    details: Pick<InvoiceInput, 'externalId' | 'taxPercent' | 'taxCategory' | 'buyerReference' | 'purchaseOrder'>;
  };
}

interface Open {
  item: OpenItem;
  customer: Customer;
  invoice?: InvoiceInput;
  credit?: Credit;
}

export async function bringInvoices(books: Books, items: OpenItem[], options: ImportOptions): Promise<Brought> {
  const { transaction } = books;
  const [directory, byNumber] = await Promise.all([
    loadMentioned(
      transaction,
      items.flatMap(({ owed }) => owed?.customer ?? []),
    ),
    transaction.findEach(Invoice, 'number', pluck(items, 'number')),
  ]);
  const planned = items.map((item) =>
    orBad(() =>
      item.owed
        ? plan(books, item, findCustomer(directory, item.owed.customer), options)
        : settled(byNumber.get(item.number)),
    ),
  );

  const open = planned.filter((each): each is Open => !isVerdict(each));
  const unknown = open.flatMap(({ invoice }) => invoice ?? []).filter(({ number }) => !byNumber.has(number));
  const [respelled, importing, bringCredit] = await Promise.all([
    findRespelled(transaction, unknown),
    loadRowSteps(books, importInvoice, unknown),
    loadCredits(
      books,
      open.flatMap(({ credit }) => credit ?? []),
    ),
  ]);

  function bringInvoice(input: InvoiceInput, item: OpenItem): Verdict {
    const key = keyOfInvoice(input);
    const stored = byNumber.get(input.number) ?? respelled.get(key);
    if (stored) return compare(stored, input, item);
    remember(books, key, importing.run(input).invoice);
    return { outcome: 'NEW' };
  }

  function bring({ item, customer, invoice, credit }: Open): Verdict {
    const { currency, issuedOn } = present(item.owed);
    return {
      details: `${customer.name} · ${invoice ? `issued ${issuedOn} · due ${invoice.dueOn}` : `credit of ${issuedOn}`}`,
      amount: { amount: item.amount, currency },
      ...orBad(() => (invoice ? bringInvoice(invoice, item) : bringCredit(present(credit)))),
    };
  }
  // Tables are written in the order in which they are first staged, and invoices must come before any movement.
  const invoicesFirst = open.toSorted((one, other) => Number(!one.invoice) - Number(!other.invoice));
  const verdicts = new Map(invoicesFirst.map((each) => [each, bring(each)]));
  return { verdicts: planned.map((each) => (isVerdict(each) ? each : present(verdicts.get(each)))) };
}

function plan(books: Books, item: OpenItem, customer: Customer, options: ImportOptions): Open {
  const { number, amount } = item;
  const { currency, isCurrencyAssumed, issuedOn, dueOn, termsDays, details } = present(item.owed);
  if (isCurrencyAssumed && customer.currency && customer.currency !== currency) {
    const message = `${quoted(customer.name)} is billed in ${customer.currency}, and the row names no currency. Choose the file's currency, or add a column for it.`;
    throw badRow(message, 'CURRENCY_MISMATCH');
  }
  const { effectiveOn, sendsReminders } = options;
  if (amount < 0n)
    return { item, customer, credit: { customer, number, issuedOn, effectiveOn, amount: -amount, currency } };
  const invoice = {
    customerId: customer.id,
    number: present(number),
    issuedOn,
    dueOn: dueOn ?? addDays(issuedOn, termsDays ?? termsDaysOf(customer, books.tenant)),
    effectiveOn,
    amountDue: toMoneyInput({ amount, currency }),
    sendsReminders,
    ...details,
  };
  return { item, customer, invoice };
}

/** For a row that has nothing due. */
function settled(stored: Invoice | undefined): Verdict {
  if (!stored || !isImported(stored) || stored.amountDue === 0n) return skipped('Nothing is due.');
  const due = describeMoney(stored.amountDue, stored.currency);
  throw badRow(
    `The file has nothing due, but it was imported before and has ${due} due here. Record its payment.`,
    'DUPLICATE',
    stored.id,
  );
}

function compare(stored: Invoice, input: InvoiceInput, { amount, owed }: OpenItem): Verdict {
  if (!isImported(stored)) {
    throw badRow(`An invoice that was issued here has the number ${input.number}.`, 'DUPLICATE', stored.id);
  }
  const { currency } = input.amountDue;
  // A later file may show what has been paid of it here too.
  const isSameAmount = stored.currency === currency && [stored.total, stored.amountDue].includes(amount);
  const unlike = (name: string, here: string | null, stated: string | undefined): string | false =>
    stated !== undefined && folded(stated) !== folded(here ?? '') && `${name} ${here ?? 'none'} instead of ${stated}`;
  const differing = [
    stored.customerId !== input.customerId && `for ${quoted(present(stored.buyer).name)}`,
    !isSameAmount &&
      `for ${describeMoney(stored.total, stored.currency)} instead of ${describeMoney(amount, currency)}`,
    unlike('with the date', stored.issuedOn, input.issuedOn),
    unlike('with the due date', stored.dueOn, owed?.dueOn),
    unlike('with the tax rate', stored.includedTaxPercent, input.taxPercent),
    unlike('with the external id', stored.externalId, input.externalId),
    unlike('with the order', stored.purchaseOrder, input.purchaseOrder),
    unlike('with the reference', stored.buyerReference, input.buyerReference),
  ].filter(Boolean);
  if (differing.length === 0) return { outcome: 'KNOWN' };
  throw badRow(
    `It was imported before ${differing.join(', and ')}. An import changes no invoice.`,
    'DUPLICATE',
    stored.id,
  );
}

/** Those that were imported under another spelling of their number, as when a spreadsheet has made 123 of 000123. */
async function findRespelled(
  transaction: Transaction,
  inputs: InvoiceInput[],
): Promise<Map<string, Invoice | undefined>> {
  const rows = [...(await findImportedRows(transaction, inputs.map(keyOfInvoice))).values()].flat();
  const invoices = await transaction.findEach(Invoice, 'id', pluck(rows, 'recordId'));
  return new Map(rows.map(({ key, recordId }) => [key, invoices.get(recordId)]));
}

function keyOfInvoice({ customerId, number, issuedOn }: InvoiceInput): string {
  return keyOf('invoice', customerId, folded(number), issuedOn);
}
