// Turns the rows of a document into what is shown of them.
import { groupBy, indexBy, present } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import { formatAmount, formatPrice } from '../../platform/values/money';
import type { Tenant } from '../../platform/writer/tenant.entity';
import type { CreditNote } from '../credit-notes/credit-note.entity';
import { convertedAmount, taxIn } from '../invoices/converted-tax';
import { asCustomerSees } from '../invoices/customer-view';
import { type Invoice, isImported } from '../invoices/invoice.entity';
import { type Party, partyOf } from '../invoices/party';
import type { PricedLine } from '../invoices/price-lines';
import { categoryOfLine, categoryOfTax, feeAt, taxedAs, taxKey } from '../invoices/tax-categories';
import { settingsOf } from './document-style.entity';
import { fill, localeOf } from './locale';
import type { PrintableBase, PrintableCreditNote, PrintableInvoice, PrintableLine, PrintableStyle } from './printable';

/** The rows that an invoice is printed from. */
export interface InvoiceRows {
  invoice: Invoice;
  tenant: Party & Pick<Tenant, 'paymentInstructions'>;
  customer: Party;
  lines: PricedLine[];
  style?: PrintableStyle;
}

const PLAIN_STYLE: PrintableStyle = { ...settingsOf(undefined), logo: null };

/** A sent invoice shows the parties as they were when it was sent, and a draft as they are now. */
export function printableInvoice(rows: InvoiceRows): PrintableInvoice {
  const { tenant, customer, lines, style = PLAIN_STYLE } = rows;
  // The day only tells SENT from OVERDUE, and a PDF shows neither.
  const invoice = asCustomerSees(rows.invoice, rows.invoice.dueOn);
  const { currency, amountPaid, amountCredited, amountDue } = invoice;
  const amount = (minorUnits: bigint): string => formatAmount(minorUnits, currency);
  const mark = invoice.status === 'DRAFT' ? 'draft' : invoice.status === 'CANCELLED' ? 'cancelled' : null;
  const payee = amountDue > 0n || mark === 'draft' ? tenant : undefined;
  const heading = headingOf(invoice, invoice.seller ?? partyOf(tenant), invoice.buyer ?? partyOf(customer));

  return {
    ...heading,
    ...figuresOf(invoice, invoice, lines, heading.language),
    kind: 'invoice',
    style,
    mark,
    isImported: isImported(invoice),
    dueOn: invoice.dueOn,
    paymentTermsDays: invoice.paymentTermsDays,
    lines: lines.map((line) => ({
      ...amountsOf(line, invoice, heading.language),
      quantity: line.quantity,
      unit: line.unit ?? undefined,
      unitPrice: formatPrice(line.unitPrice, currency),
      discountPercent: line.discountPercent,
      discountAmount: line.discountAmount === null ? undefined : formatPrice(line.discountAmount, currency),
    })),
    balance: mark ? null : { paid: amount(amountPaid), credited: amount(amountCredited), due: amount(amountDue) },
    memo: invoice.memo,
    paymentInstructions: payee?.paymentInstructions ?? null,
    bankDetails: payee ? bankAccountOf(payee) : null,
  };
}

export function bankAccountOf({ bankDetails, name }: Party): PrintableInvoice['bankDetails'] {
  return bankDetails ? { ...bankDetails, holder: bankDetails.holder ?? name } : null;
}

/** It has its invoice's parties, language and references. */
export function printableCreditNote(
  note: CreditNote,
  invoice: Invoice,
  invoiceLines: (PricedLine & { id: string })[],
  style: PrintableStyle,
): PrintableCreditNote {
  const linesById = indexBy(invoiceLines, (line) => line.id);
  const lines = note.lines.map(({ invoiceLineId, net, gross }) => ({
    ...present(linesById.get(invoiceLineId)),
    ...(note.givenTaxPercent !== null && { taxPercent: note.givenTaxPercent }),
    net: BigInt(net),
    gross: gross === undefined ? null : BigInt(gross),
  }));
  const heading = headingOf(invoice, present(invoice.seller), present(invoice.buyer));

  return {
    ...heading,
    ...figuresOf(note, invoice, lines, heading.language),
    kind: 'creditNote',
    style,
    invoiceNumber: present(invoice.number),
    invoiceIssuedOn: present(invoice.issuedOn),
    lines: lines.map((line) => amountsOf(line, invoice, heading.language)),
    reason: note.reason,
  };
}

type Heading = Pick<
  PrintableBase,
  'seller' | 'buyer' | 'language' | 'buyerReference' | 'purchaseOrder' | 'servicePeriod'
>;

function headingOf({ buyerReference, purchaseOrder, servicePeriod }: Invoice, seller: Party, buyer: Party): Heading {
  const language = buyer.language ?? seller.language ?? 'en';
  return { seller, buyer, language, buyerReference, purchaseOrder, servicePeriod };
}

function figuresOf(
  document: Invoice | CreditNote,
  { platformFeePercent, pricesIncludeTax }: Invoice,
  lines: PricedLine[],
  language: string,
): Omit<PrintableBase, keyof Heading | 'style' | 'lines'> {
  const { number, issuedOn, currency, total } = document;
  const amount = (minorUnits: bigint | string): string => formatAmount(BigInt(minorUnits), currency);
  const gross = sum(lines, (line) => line.gross ?? 0n);
  const linesByTax = groupBy(lines, taxKey);
  return {
    number,
    issuedOn,
    currency,
    subtotal: amount(document.subtotal),
    platformFee: { percent: platformFeePercent, amount: amount(document.platformFee) },
    gross: pricesIncludeTax ? { subtotal: amount(gross), platformFee: amount(total - gross) } : null,
    taxes: document.taxes.map((tax) => {
      const taxed = linesByTax.get(taxKey(taxedAs(tax))) ?? [];
      return {
        category: categoryOfTax(tax),
        percent: tax.percent,
        base: amount(tax.base),
        amount: amount(tax.amount),
        fee: amount(feeAt(tax, taxed)),
        exemptionReasons: [...new Set(taxed.flatMap((line) => exemptionReasonOf(line, language) ?? []))],
      };
    }),
    tax: amount(document.tax),
    convertedTax: convertedTaxOf(document),
    total: amount(total),
  };
}

/** A note for untaxed lines has nothing to convert. */
function convertedTaxOf({ tax, convertedTax }: Invoice | CreditNote): PrintableBase['convertedTax'] {
  if (!convertedTax || (tax === 0n && taxIn(convertedTax) === 0n)) return null;
  const { currency, amount } = convertedAmount(convertedTax);
  return { currency, amount, rate: convertedTax.rate };
}

/** What a credit note's line has in common with an invoice's. */
function amountsOf(line: PricedLine, invoice: Invoice, language: string): PrintableLine {
  const { taxPercent, net, gross, currency } = line;
  return {
    // An import's one line is stored in English.
    description: isImported(invoice)
      ? fill(localeOf(language).words.importedBalance, { number: present(invoice.number) })
      : line.description,
    taxCategory: categoryOfLine(line),
    taxPercent,
    exemptionReason: exemptionReasonOf(line, language),
    net: formatAmount(net, currency),
    gross: gross === null ? undefined : formatAmount(gross, currency),
  };
}

function exemptionReasonOf({ taxCategory, taxExemptionReason }: PricedLine, language: string): string | undefined {
  return taxCategory ? (taxExemptionReason ?? localeOf(language).words.exemptions[taxCategory]) : undefined;
}
