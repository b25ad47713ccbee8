import type { Principal } from '../../platform/access/principal';
import type { Reader } from '../../platform/graphql/reader';
import { bodyOf } from '../../platform/values/ids';
import type { Tenant } from '../../platform/writer/tenant.entity';
import { Customer } from '../customers/customer.entity';
import { Invoice } from '../invoices/invoice.entity';

/** Whoever holds a link. The policy treats them as the invoice's customer, and the page's routes name no other invoice. */
export interface Visitor extends Principal {
  readonly invoiceId: string;
}

/** The rows that every part of the page starts from. */
export interface Visit {
  invoice: Invoice;
  customer: Customer;
  tenant: Tenant;
  /** Today's choice, which may be newer than the invoice. */
  language: string;
}

export function visitorTo({ tenantId, id, customerId }: Invoice): Visitor {
  return { tenantId, id: `link_${bodyOf(id)}`, role: 'READER', customerId, requestsPerMinute: null, invoiceId: id };
}

export async function readVisit(reader: Reader, { invoiceId }: Visitor): Promise<Visit> {
  const [invoice, tenant] = await Promise.all([reader.get(Invoice, invoiceId), reader.tenant()]);
  const customer = await reader.get(Customer, invoice.customerId);
  return { invoice, customer, tenant, language: customer.language ?? tenant.language ?? 'en' };
}
