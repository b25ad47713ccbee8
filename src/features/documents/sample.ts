import type { Transaction } from '../../platform/database/transaction';
import { addDays, dayIn } from '../../platform/values/dates';
import { parseDecimal } from '../../platform/values/decimal';
import { Tenant } from '../../platform/writer/tenant.entity';
import { Invoice } from '../invoices/invoice.entity';
import { priceLines } from '../invoices/price-lines';
import { loadStyle } from './load-printable';
import { localeOf } from './locale';
import type { PrintableInvoice } from './printable';
import { printableInvoice } from './to-printable';

/** Stands in a path where a document's id would. */
export const SAMPLE_ID = 'sample';

/** An invoice as one would look if it were sent now, to nobody. It is in the tenant's language unless one is given. */
export async function loadSample(transaction: Transaction, now: Date, chosen?: string): Promise<PrintableInvoice> {
  const [tenant, style] = await Promise.all([transaction.getOwn(Tenant), loadStyle(transaction)]);
  const language = chosen ?? tenant.language ?? 'en';
  const { sample } = localeOf(language).words;
  const { lines, ...priced } = priceLines(tenant, undefined, {
    lines: [{ description: sample, quantity: parseDecimal('12.5'), unit: 'HUR', unitPrice: parseDecimal('100') }],
  });
  const issuedOn = dayIn(tenant.timeZone, now);
  const invoice = Object.assign(new Invoice(), priced, {
    status: 'SENT',
    number: sample,
    issuedOn,
    dueOn: addDays(issuedOn, tenant.defaultPaymentTermsDays),
    paymentTermsDays: tenant.defaultPaymentTermsDays,
    servicePeriod: null,
    purchaseOrder: null,
    buyerReference: null,
    memo: null,
    convertedTax: null,
    amountPaid: 0n,
    amountCredited: 0n,
    amountWrittenOff: 0n,
    amountDue: priced.total,
  } satisfies Partial<Invoice>);
  const customer = { name: sample, address: null, taxId: null, email: null, language };
  return printableInvoice({ invoice, tenant, customer, lines, style });
}
