import { fingerprint } from '../../../platform/writer/fingerprint';
import type { Customer } from '../../customers/customer.entity';
import { tidyParty } from '../../customers/tidy-party';
import { quoted } from '../../spreadsheets/words';
import { folded } from '../spelling';

import type { CustomerInput } from './read-customer';
import { CUSTOMER_TABLE, type CustomerField } from './table';

type Details = Partial<Record<CustomerField, string | null>>;

/** What a valid row states and the customer does not have. An empty cell states nothing. */
export function differences(input: CustomerInput, isArchived: boolean, customer: Customer): string[] {
  const stated = detailsOf({ ...input, postalAddress: null, ...tidyParty(input) }, isArchived);
  const stored = detailsOf(customer, customer.archivedAt !== null);
  const differing = (Object.keys(stated) as CustomerField[]).filter((field) => {
    if (!stated[field] || folded(stated[field]) === folded(stored[field] ?? '')) return false;
    // PostgreSQL keeps JSON's keys in an order of its own.
    return field !== 'metadata' || !fingerprint('', input.metadata).equals(fingerprint('', customer.metadata));
  });
  const show = (value: string | null | undefined): string => (value ? quoted(value) : 'empty');
  return differing.map(
    (field) =>
      `${CUSTOMER_TABLE.fields[field].label} is ${show(stored[field])} here and ${show(stated[field])} in the file`,
  );
}

function detailsOf(customer: Partial<Customer>, isArchived: boolean): Details {
  const { postalAddress, additionalEmails, paymentTermsDays, metadata } = customer;
  return {
    name: customer.name,
    externalId: customer.externalId,
    email: customer.email,
    additionalEmails: [...new Set(additionalEmails?.map(folded))].join(', '),
    address: customer.address,
    street: postalAddress?.lines.join(', '),
    postalCode: postalAddress?.postalCode,
    city: postalAddress?.city,
    region: postalAddress?.region,
    country: postalAddress?.country,
    vatId: customer.vatId,
    taxId: customer.taxId,
    registrationId: customer.registrationId,
    electronicAddress: customer.electronicAddress,
    language: customer.language,
    currency: customer.currency,
    taxCategory: customer.taxCategory,
    paymentTermsDays: paymentTermsDays?.toString(),
    buyerReference: customer.buyerReference,
    eInvoiceFormat: customer.eInvoiceFormat,
    archived: isArchived ? 'yes' : null,
    metadata: metadata && JSON.stringify(metadata),
  };
}
