import { indexBy, present } from '../../platform/values/collections';
import { type Currency, decimalsOf } from '../../platform/values/currency';
import { formatAmount } from '../../platform/values/money';
import type { PostalAddress } from '../../platform/values/party';
import type { TaxCategory } from '../../platform/values/tax-category';
import type { EInvoiceFormat } from '../customers/e-invoice-format';
import { convertedTaxNote } from '../documents/converted-tax-note';
import { type Locale, localeOf } from '../documents/locale';
import { isZero, type Printable, type PrintableTax } from '../documents/printable';
import type { Party } from '../invoices/party';
import { areBothIn, electronicAddressOf, followsGermanRules, registrationOf, taxNumberOf } from './details';
import { FORMATS } from './formats';
import type { EInvoiceModel, Payment, Tax, TaxTotal, TradeParty } from './model';
import { modelLine } from './model-lines';
import { UNLISTED_CURRENCIES } from './rules/code-lists';

/** Of UNTDID 5305, and where the category alone says why there is no tax, of the VATEX list. */
const CATEGORIES: Record<TaxCategory, { code: string; exemptionCode?: string }> = {
  STANDARD: { code: 'S' },
  ZERO_RATED: { code: 'Z' },
  EXEMPT: { code: 'E' },
  REVERSE_CHARGE: { code: 'AE', exemptionCode: 'VATEX-EU-AE' },
  INTRA_COMMUNITY: { code: 'K', exemptionCode: 'VATEX-EU-IC' },
  EXPORT: { code: 'G', exemptionCode: 'VATEX-EU-G' },
  OUT_OF_SCOPE: { code: 'O', exemptionCode: 'VATEX-EU-O' },
};
/** Of UNTDID 1001. */
const TYPE_CODES = { invoice: '380', creditNote: '381' };
/** Of UNTDID 4461. */
const MEANS = { notDefined: '1', transfer: '30', danishTransfer: '31', sepaTransfer: '58' };
/** The formats' list of countries has its own code for Kosovo. */
const COUNTRY_CODES: Partial<Record<string, string>> = { XK: '1A' };

/** The document must have no problems in this format. */
export function toModel(printable: Printable, format: EInvoiceFormat): EInvoiceModel {
  const { kind, servicePeriod: period, platformFee } = printable;
  const locale = localeOf(printable.language);
  const currency = printable.currency as Currency;
  const taxes = withEveryRate(printable);
  const has = (category: TaxCategory): boolean => taxes.some((tax) => tax.category === category);
  const [seller, buyer] = partiesOf(printable, format, has('OUT_OF_SCOPE'));
  const fees = taxes.filter(({ fee }) => !isZero(fee));
  // EN 16931 has no field for an exchange rate.
  const notes = [
    kind === 'invoice' ? printable.memo : printable.reason,
    convertedTaxNote(printable),
    printable.style.footer,
  ];

  return {
    kind,
    specification: FORMATS[format].specification,
    process: FORMATS[format].process,
    typeCode: TYPE_CODES[kind],
    number: present(printable.number),
    issuedOn: present(printable.issuedOn),
    dueOn: kind === 'invoice' ? printable.dueOn : null,
    currency,
    note: notes.filter((text) => text?.trim()).join('\n\n') || null,
    buyerReference: printable.buyerReference,
    purchaseOrder: printable.purchaseOrder,
    period,
    creditedInvoice:
      kind === 'invoice' ? null : { number: printable.invoiceNumber, issuedOn: printable.invoiceIssuedOn },
    seller,
    buyer,
    deliveredOn: period && period.from === period.through ? period.from : null,
    deliveredTo: has('INTRA_COMMUNITY') ? buyer.address : null,
    payment: paymentOf(printable, format),
    paymentTerms: paymentTermsOf(printable, locale),
    lines: printable.lines.map((line, index) => ({
      ...modelLine(line, { currency, words: locale.words }),
      id: String(index + 1),
      tax: taxOf(line.taxCategory, line.taxPercent),
    })),
    charges: fees.map(({ category, percent, fee }) => ({
      isCharge: true,
      amount: fee,
      reason: locale.words.platformFee,
      tax: taxOf(category, percent),
    })),
    taxes: taxes.map((tax) => taxTotalOf(tax, followsGermanRules(printable, format))),
    accountingTax: accountingTaxOf(printable),
    totals: {
      lines: printable.subtotal,
      charges: fees.length > 0 ? platformFee.amount : null,
      net: formatAmount(minorUnits(printable.total) - minorUnits(printable.tax), currency),
      tax: printable.tax,
      total: printable.total,
    },
  };
}

/** If the formats cannot carry the seller's currency, only the note gives it. */
function accountingTaxOf({ convertedTax }: Printable): EInvoiceModel['accountingTax'] {
  if (!convertedTax) return null;
  const { currency, amount } = convertedTax;
  const fits = decimalsOf(currency as Currency) <= 2 && !UNLISTED_CURRENCIES.includes(currency);
  return fits ? { currency, amount } : null;
}

/** An amount has exactly its currency's decimals. */
function minorUnits(amount: string): bigint {
  return BigInt(amount.replace('.', ''));
}

/** A credit note leaves out a rate at which its lines cancel out, but the rules want a total for every line. */
function withEveryRate({ taxes, lines }: Printable): PrintableTax[] {
  const byRate = indexBy(taxes, ({ category, percent }) => `${category} ${percent}`);
  for (const { taxCategory: category, taxPercent: percent, exemptionReason } of lines) {
    const key = `${category} ${percent}`;
    const exemptionReasons = exemptionReason ? [exemptionReason] : [];
    if (!byRate.has(key)) byRate.set(key, { category, percent, base: '0', amount: '0', fee: '0', exemptionReasons });
  }
  return [...byRate.values()];
}

function taxOf(category: TaxCategory, percent: string): Tax {
  return { code: CATEGORIES[category].code, percent: category === 'OUT_OF_SCOPE' ? null : percent };
}

/** What is out of scope has no rate, but the German rules want one on every total. */
function taxTotalOf({ category, percent, base, amount, exemptionReasons }: PrintableTax, isGerman: boolean): TaxTotal {
  return {
    ...taxOf(category, percent),
    ...(isGerman && { percent }),
    base,
    amount,
    exemptionReason: exemptionReasons.join('; ') || null,
    exemptionCode: CATEGORIES[category].exemptionCode ?? null,
  };
}

/** A document that is out of the scope of VAT may name nobody's VAT id. */
function partiesOf(
  { seller, buyer }: Printable,
  format: EInvoiceFormat,
  isOutOfScope: boolean,
): [TradeParty, TradeParty] {
  const tradeParty = (party: Party): TradeParty => ({
    name: party.name,
    address: addressOf(party),
    id: null,
    registration: registrationOf(party),
    vatId: isOutOfScope ? null : (party.vatId ?? null),
    taxNumber: null,
    electronicAddress: electronicAddressOf(party, format),
    contact: { name: party.contactName ?? null, phone: party.phone ?? null, email: party.email },
  });
  const from = { ...tradeParty(seller), taxNumber: taxNumberOf(seller, format) };
  // A tax number alone does not count as identifying the seller.
  if (!from.vatId && !from.registration) from.id = seller.taxId ?? present(seller.vatId);
  return [from, tradeParty(buyer)];
}

function addressOf(party: Party): PostalAddress {
  const address = present(party.postalAddress);
  return { ...address, country: COUNTRY_CODES[address.country] ?? address.country };
}

/** A credit note is not paid into the seller's account, but the German rules want a means of payment on it too. */
function paymentOf(printable: Printable, format: EInvoiceFormat): Payment | null {
  const account = printable.seller.bankDetails;
  if (printable.kind === 'invoice' && account) {
    return { meansCode: transferCodeOf(printable), reference: printable.number, account };
  }
  return followsGermanRules(printable, format) ? { meansCode: MEANS.notDefined, reference: null, account: null } : null;
}

/** Within Denmark, Peppol allows no plain transfer, and wants the bank named. */
function transferCodeOf(printable: Printable): string {
  if (printable.currency === 'EUR') return MEANS.sepaTransfer;
  if (!areBothIn(printable, 'DK')) return MEANS.transfer;
  return printable.seller.bankDetails?.bic ? MEANS.danishTransfer : MEANS.notDefined;
}

/** It is one line that starts with a label, since XRechnung reads a line that starts with # as a cash discount. */
function paymentTermsOf(printable: Printable, locale: Locale): string | null {
  const { words } = locale;
  const terms: [label: string, value: string | null | false][] =
    printable.kind === 'creditNote'
      ? [[words.forInvoice, printable.invoiceNumber]]
      : [
          [words.terms, printable.paymentTermsDays !== null && locale.terms(printable.paymentTermsDays)],
          [words.howToPay, printable.paymentInstructions],
        ];
  const sentences = terms.flatMap(([label, value]) => (value && value.trim() ? locale.labelled(label, value) : []));
  return sentences.join('. ').replace(/[\s\u0085]+/g, ' ') || null;
}
