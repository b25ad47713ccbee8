import { create } from '../../platform/database/entity';
import type { RowsBy } from '../../platform/database/transaction';
import { pick } from '../../platform/values/collections';
import { divideRounded } from '../../platform/values/decimal';
import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Tenant } from '../../platform/writer/tenant.entity';
import type { Customer } from '../customers/customer.entity';
import { CreateInvoiceInput, type InvoiceLineInput } from '../invoices/api/draft.inputs';
import { PeriodType } from '../invoices/api/period.types';
import { inputOf, priceLines } from '../invoices/price-lines';
import { checkRevenueAccounts } from '../invoices/revenue-accounts';
import type { Account } from '../ledger/account.entity';
import type { Calendar, PlannedPeriod } from './calendar';
import { InvoiceTemplate } from './invoice-template.entity';
import type { RecurringInvoice } from './recurring-invoice.entity';

/** What an input may say of a template. */
export const TEMPLATE_FIELDS = [
  'currency',
  'platformFeePercent',
  'pricesIncludeTax',
  'lines',
  'paymentTermsDays',
  'buyerReference',
  'purchaseOrder',
  'memo',
  'metadata',
  'send',
  'skipEmail',
  'applyCredit',
] as const;

type TemplateInput = Partial<Pick<InvoiceTemplate, (typeof TEMPLATE_FIELDS)[number]>> & { lines: InvoiceLineInput[] };
type TemplateColumns = Omit<InvoiceTemplate, 'tenantId' | 'id'>;

const PER_YEAR = { WEEK: 52n, MONTH: 12n, YEAR: 1n };

/** Fills in the defaults, and refuses what a draft would. */
export function checkTemplate(
  tenant: Tenant,
  customer: Customer,
  accounts: RowsBy<Account>,
  input: TemplateInput,
): TemplateColumns {
  const { paymentTermsDays = null, buyerReference = null, purchaseOrder = null, memo = null, metadata = null } = input;
  const { send = true, skipEmail = false, applyCredit = false } = input;
  if (!send && (skipEmail || applyCredit)) {
    const idle = skipEmail ? 'skipEmail' : 'applyCredit';
    throw new Refusal(
      'INVALID_INPUT',
      [idle],
      `${idle} is for invoices that are sent. With send: false, make it false.`,
    );
  }
  checkRevenueAccounts(accounts, input.lines);
  const priced = priceLines(tenant, customer, input);
  return {
    customerId: customer.id,
    ...pick(priced, ['currency', 'platformFeePercent', 'pricesIncludeTax', 'total']),
    lines: priced.lines.map(inputOf),
    lineCount: priced.lines.length,
    net: priced.total - priced.tax,
    paymentTermsDays,
    buyerReference,
    purchaseOrder,
    memo,
    metadata,
    send,
    skipEmail,
    applyCredit,
  };
}

export function stageTemplate(books: Books, columns: TemplateColumns): InvoiceTemplate {
  return books.insert(InvoiceTemplate, { ...columns, id: books.newId(InvoiceTemplate) });
}

/** The columns of a schedule that follow from its template. */
export function fromTemplate(
  { id, currency, net }: InvoiceTemplate,
  { interval, every }: Calendar,
): Pick<RecurringInvoice, 'templateId' | 'currency' | 'monthlyRevenue'> {
  return { templateId: id, currency, monthlyRevenue: divideRounded(net * PER_YEAR[interval], 12n * BigInt(every)) };
}

export function invoiceInputOf(template: InvoiceTemplate, { startsOn, endsOn }: PlannedPeriod): CreateInvoiceInput {
  const { customerId, currency, platformFeePercent, pricesIncludeTax, lines, send, skipEmail } = template;
  return create(CreateInvoiceInput, {
    customerId,
    currency,
    platformFeePercent,
    pricesIncludeTax,
    lines,
    send,
    skipEmail,
    servicePeriod: create(PeriodType, { from: startsOn, through: endsOn }),
    paymentTermsDays: template.paymentTermsDays ?? undefined,
    buyerReference: template.buyerReference ?? undefined,
    purchaseOrder: template.purchaseOrder ?? undefined,
    memo: template.memo ?? undefined,
    metadata: template.metadata ?? undefined,
  });
}
