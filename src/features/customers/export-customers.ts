import { mayRead } from '../../platform/access/policy';
import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { exportedList } from '../../platform/exports/listed-records';
import type { CsvStyle } from '../../platform/values/csv-style';
import { CUSTOMER_SORT_KEYS, CustomerFilter } from './api/customer-list.inputs';
import { customerListing, type CustomerSortKey, selectCustomers } from './customer-list';
import { Customer } from './customer.entity';

const COLUMNS: Columns<Customer> = {
  id: (row) => row.id,
  name: (row) => row.name,
  email: (row) => row.email,
  additional_emails: (row) => row.additionalEmails.join(', '),
  address: (row) => row.address,
  address_lines: (row) => row.postalAddress?.lines.join('\n'),
  postal_code: (row) => row.postalAddress?.postalCode,
  city: (row) => row.postalAddress?.city,
  region: (row) => row.postalAddress?.region,
  country: (row) => row.postalAddress?.country,
  tax_id: (row) => row.taxId,
  vat_id: (row) => row.vatId,
  registration_id: (row) => row.registrationId,
  electronic_address: (row) => row.electronicAddress,
  language: (row) => row.language,
  currency: (row) => row.currency,
  tax_category: (row) => row.taxCategory,
  payment_terms_days: (row) => row.paymentTermsDays?.toString(),
  buyer_reference: (row) => row.buyerReference,
  external_id: (row) => row.externalId,
  created_at: (row) => row.createdAt.toISOString(),
  archived_at: (row) => row.archivedAt?.toISOString(),
};

/** They follow `metadata`, so that earlier columns keep their places. */
const LATER_COLUMNS: Columns<Customer> = { e_invoice_format: (row) => row.eInvoiceFormat };

export const CUSTOMERS_CSV: Export = {
  name: 'customers.csv',
  mediaType: 'text/csv',
  entity: Customer,
  noun: 'customers',
  pagesById: true,
  isArchivedWhole: true,
  list: exportedList({
    filter: CustomerFilter,
    datedBy: 'createdAt',
    sortKeys: Object.keys(CUSTOMER_SORT_KEYS) as CustomerSortKey[],
    listing: customerListing,
    select: selectCustomers,
  }),
  write,
};

function write(extract: Extract, style: CsvStyle): AsyncGenerator<string> {
  const pages = extract.records(Customer, 'createdAt', (_transaction, customers) => Promise.resolve(customers));
  const metadata: Columns<Customer> = { metadata: (row) => row.metadata && JSON.stringify(row.metadata) };
  const seesMetadata = mayRead(extract.options.principal, 'Customer', 'metadata');
  return csv(style, { ...COLUMNS, ...(seesMetadata && metadata), ...LATER_COLUMNS }, pages);
}
