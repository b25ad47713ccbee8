import type { RowsBy } from '../../platform/database/transaction';
import { nulls, pick, pluck } from '../../platform/values/collections';
import { refuseTakenExternalId } from '../../platform/values/refusal';
import { storeMetadata } from '../../platform/writer/metadata';
import type { Operation } from '../../platform/writer/operation';
import { CreateCustomerInput } from './api/customer.types';
import { snapshotOf } from './customer-details';
import { BILLING_DETAILS, Customer } from './customer.entity';
import { withoutRepeats } from './email-addresses';
import { tidyParty } from './tidy-party';

export const createCustomer: Operation<CreateCustomerInput, { customer: Customer }, RowsBy<Customer>> = {
  name: 'createCustomer',
  input: CreateCustomerInput,
  returns: { customer: Customer },

  load: (transaction, inputs) => transaction.findEach(Customer, 'externalId', pluck(inputs, 'externalId')),

  decide(books, input, byExternalId) {
    const { name, email = null, address = null, taxId = null, externalId = null } = input;
    refuseTakenExternalId(byExternalId.get(externalId), 'customer');

    const details = { name, email, address, taxId, externalId, ...storeMetadata(books, input.metadata) };
    const customer = books.insert(Customer, {
      id: books.newId(Customer),
      ...details,
      ...nulls(BILLING_DETAILS),
      additionalEmails: withoutRepeats(input.additionalEmails ?? []),
      createdAt: books.now,
      archivedAt: null,
      erasedAt: null,
    });
    books.update(customer, { ...pick(input, BILLING_DETAILS), ...tidyParty(input) });
    if (externalId !== null) byExternalId.set(externalId, customer);
    books.emit('customer.created', snapshotOf(customer));
    return { customer };
  },
};
