import type { Feature } from '../../platform/features';
import * as customerApi from './api/customer.resolver';
import { BILLING_DETAILS, Customer } from './customer.entity';
import { CUSTOMERS_CSV } from './export-customers';
import { personalData } from './personal-data';
import { SEARCHED_CUSTOMERS } from './searched';

export const customers: Feature = {
  entities: [Customer],
  resolvers: [customerApi],
  pages: ['customers'],
  eventTypes: ['customer.created', 'customer.updated', 'customer.archived', 'customer.restored'],
  searched: [SEARCHED_CUSTOMERS],
  exports: [CUSTOMERS_CSV],
  visibility: {
    records: [{ entity: Customer, role: 'READER' }],
    customerRows: [{ entity: Customer, where: 'item.id = :viewerId' }],
    customerFields: {
      Query: 'customer customers',
      Customer: `id name email additionalEmails address taxId externalId createdAt archivedAt ${BILLING_DETAILS.join(' ')}`,
      PostalAddress: 'lines city postalCode region country',
      BankDetails: 'iban bic holder',
    },
  },
  personalData,
};
