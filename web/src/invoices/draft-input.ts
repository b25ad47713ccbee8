import type { Named } from '../api/graphql';
import type { Values } from '../commands/command';
import { chosenCustomer } from '../customers/customer-field';
import type { FormReader } from '../forms/form-reader';
import { readRows, rowNames, withRows } from '../forms/rows';
import type { Session } from '../session/session';
import { isZero } from '../values/money';
import { followsFromRate, TAX_CATEGORY_LABELS } from '../values/tax-categories';
import { PERCENT, toTyped } from '../values/typed-number';
import { isDefault, keptDefaults, lineCategory } from './customer-defaults';
import type { Invoice, InvoiceContent } from './invoice';

const USUAL_ACCOUNT = 'revenue';

export function readPricing(read: FormReader): Omit<Named<'InvoicePricingInput'>, 'customerId'> {
  const currency = read.text('currency');
  const rows = read.filledRows('lines', rowNames(read.values, 'lines'), ['description', 'unitPrice']);
  return {
    currency,
    platformFeePercent: read.optionalNumber('platformFeePercent', PERCENT) ?? '0',
    pricesIncludeTax: read.isChecked('pricesIncludeTax'),
    lines: rows.map((row) => readLine(read, row, currency)),
  };
}

function readLine(read: FormReader, row: string, currency: string): Named<'InvoiceLineInput'> {
  const taxCategory = lineCategory(read.values, row);
  const accountCode = read.optional(`${row}.accountCode`);
  return {
    description: read.text(`${row}.description`),
    quantity: read.number(`${row}.quantity`),
    unit: read.optional(`${row}.unit`),
    unitPrice: read.number(`${row}.unitPrice`, { currency }),
    discountPercent: read.optionalNumber(`${row}.discountPercent`, PERCENT) ?? '0',
    discountAmount: read.optionalNumber(`${row}.discountAmount`, { currency }),
    taxCategory,
    taxPercent: hasRate(read.values, row) ? (read.optionalNumber(`${row}.taxPercent`, PERCENT) ?? '0') : '0',
    taxExemptionReason: hasReason(read.values, row) ? read.optional(`${row}.taxExemptionReason`) : null,
    accountCode: accountCode === USUAL_ACCOUNT ? null : accountCode,
  };
}

export function hasRate(values: Values, row: string): boolean {
  return (lineCategory(values, row) ?? 'STANDARD') === 'STANDARD';
}

export function hasReason(values: Values, row: string): boolean {
  return !followsFromRate(lineCategory(values, row) ?? 'STANDARD');
}

export function readDraft(read: FormReader): Omit<Named<'CreateInvoiceInput'>, 'send' | 'issuedOn' | 'skipEmail'> {
  const dueOn = read.optional('dueOn');
  return {
    customerId: read.choice('customerId'),
    dueOn,
    paymentTermsDays: dueOn ? null : read.count('paymentTermsDays'),
    servicePeriod: readServicePeriod(read),
    buyerReference: read.optional('buyerReference'),
    purchaseOrder: read.optional('purchaseOrder'),
    memo: read.optional('memo'),
    ...readPricing(read),
  };
}

export function readServicePeriod(read: FormReader): Named<'PeriodInput'> | null {
  const [from, through] = [read.optional('servicePeriod.from'), read.optional('servicePeriod.through')];
  return (from ?? through) ? { from: read.text('servicePeriod.from'), through: through ?? from ?? '' } : null;
}

export function readChanges(read: FormReader): Omit<Named<'UpdateInvoiceInput'>, 'invoiceId'> {
  const draft = readDraft(read);
  const edited = read.onlyEdited(draft);
  const { paymentTermsDays, buyerReference, lines } = draft;
  // Left out, these would follow the new customer's defaults, whatever the form shows.
  if ('customerId' in edited) return { ...edited, paymentTermsDays, buyerReference, lines };
  // Clearing the due date brings the terms back, though they were not touched.
  return 'dueOn' in edited ? { ...edited, paymentTermsDays } : edited;
}

/** Whether any field beyond those of a plain invoice is in use. */
export function usesMore(values: Values): boolean {
  const inHeader = ['servicePeriod.from', 'servicePeriod.through', 'purchaseOrder'].some((name) => values[name]);
  const inLines = readRows(values, 'lines').some(
    ({ accountCode = USUAL_ACCOUNT, ...line }) =>
      accountCode !== USUAL_ACCOUNT ||
      ['unit', 'discountAmount', 'taxCategory', 'taxExemptionReason'].some((name) => line[name]),
  );
  return inHeader || inLines || !isDefault(values, 'buyerReference') || !isDefault(values, 'paymentTermsDays');
}

export function blankLine(taxPercent: string): Values {
  return {
    description: '',
    quantity: '1',
    unitPrice: '',
    discountPercent: '',
    taxPercent: toTyped(taxPercent, PERCENT),
    accountCode: USUAL_ACCOUNT,
  };
}

export function valuesOf(invoice: Invoice, tenant: Session['tenant']): Values {
  const { customer, paymentTermsDays, servicePeriod } = invoice;
  return {
    ...chosenCustomer(customer),
    ...keptDefaults(customer, tenant.defaultPaymentTermsDays),
    ...contentValuesOf(invoice, customer, tenant),
    dueOn: paymentTermsDays === null ? invoice.dueOn : '',
    paymentTermsDays: String(paymentTermsDays ?? customer.paymentTermsDays ?? tenant.defaultPaymentTermsDays),
    'servicePeriod.from': servicePeriod?.from ?? '',
    'servicePeriod.through': servicePeriod?.through ?? '',
  };
}

/** The values that a draft's form shares with any other that has its `PricedFields`. */
export function contentValuesOf(
  invoice: InvoiceContent,
  customer: Pick<Invoice['customer'], 'taxCategory'>,
  tenant: Session['tenant'],
): Values {
  const { currency } = invoice;
  const pricesIncludeTax = invoice.pricesIncludeTax ? 'on' : '';
  const fields = {
    currency,
    pricesIncludeTax,
    // Prices mean something else in another currency, or with tax, so a change to either is a change to the lines too.
    'lines:currency': currency,
    'lines:pricesIncludeTax': pricesIncludeTax,
    buyerReference: invoice.buyerReference ?? '',
    purchaseOrder: invoice.purchaseOrder ?? '',
    memo: invoice.memo ?? '',
    platformFeePercent: toTyped(invoice.platformFeePercent, PERCENT),
  };
  const rows = invoice.lines.map(({ taxCategory, discountAmount, ...line }) => {
    const isUsual = customer.taxCategory ? taxCategory === customer.taxCategory : followsFromRate(taxCategory);
    // A rate that is not shown waits for a change of category or customer.
    const showsRate = taxCategory === 'STANDARD' || (isUsual && !customer.taxCategory);
    return {
      description: line.description,
      quantity: toTyped(line.quantity),
      unit: line.unit ?? '',
      unitPrice: toTyped(line.unitPrice, { currency }),
      discountPercent: toTyped(line.discountPercent, PERCENT),
      discountAmount: isZero({ amount: discountAmount, currency }) ? '' : toTyped(discountAmount, { currency }),
      taxCategory: isUsual ? '' : taxCategory,
      taxPercent: toTyped(showsRate ? line.taxPercent : tenant.defaultTaxPercent, PERCENT),
      taxExemptionReason: line.taxExemptionReason ?? '',
      accountCode: line.accountCode ?? USUAL_ACCOUNT,
    };
  });
  return withRows(fields, 'lines', rows);
}

export function describeLines(values: Values): string {
  const { currency = '', pricesIncludeTax } = values;
  const texts = readRows(values, 'lines').map((line, index) => {
    const { description = '', quantity = '', unitPrice = '', discountPercent = '', taxPercent = '' } = line;
    const category = lineCategory(values, `lines.${index}`) ?? 'STANDARD';
    const parts = [
      `${description}: ${quantity}${line.unit ? ` ${line.unit}` : ''} × ${unitPrice} ${currency}`,
      `discount ${discountPercent}%${line.discountAmount ? ` and ${line.discountAmount} ${currency}` : ''}`,
      category === 'STANDARD'
        ? `tax ${taxPercent}%${pricesIncludeTax ? ' included' : ''}`
        : TAX_CATEGORY_LABELS[category],
      line.taxExemptionReason,
      line.accountCode !== USUAL_ACCOUNT && line.accountCode,
    ];
    return parts.filter(Boolean).join(', ');
  });
  return texts.join('\n');
}
