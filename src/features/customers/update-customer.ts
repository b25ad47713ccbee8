import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, refuseTakenExternalId } from '../../platform/values/refusal';
import { storeMetadata } from '../../platform/writer/metadata';
import type { Operation } from '../../platform/writer/operation';
import { refuseConflict } from '../../platform/writer/versions';
import { UpdateCustomerInput } from './api/customer.types';
import { editableCustomer, snapshotOf } from './customer-details';
import { Customer } from './customer.entity';
import { withoutRepeats } from './email-addresses';
import { refuseErased } from './erased';
import { tidyParty } from './tidy-party';

interface Loaded {
  customers: RowsBy<Customer>;
  byExternalId: RowsBy<Customer>;
}

export const updateCustomer: Operation<UpdateCustomerInput, { customer: Customer }, Loaded> = {
  name: 'updateCustomer',
  input: UpdateCustomerInput,
  returns: { customer: Customer },

  async load(transaction, inputs) {
    const [customers, byExternalId] = await Promise.all([
      transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),
      transaction.findEach(Customer, 'externalId', pluck(inputs, 'externalId')),
    ]);
    return { customers, byExternalId };
  },

  decide(books, { customerId, expectedVersion, ...changes }, { customers, byExternalId }) {
    const customer = found(customers.get(customerId), 'customer', ['customerId']);
    refuseErased(customer, ['customerId']);
    refuseConflict(editableCustomer(customer), changes, expectedVersion);
    const holder = byExternalId.get(changes.externalId);
    if (holder?.id !== customer.id) refuseTakenExternalId(holder, 'customer');

    byExternalId.delete(customer.externalId);
    const additionalEmails =
      changes.additionalEmails === null ? [] : changes.additionalEmails && withoutRepeats(changes.additionalEmails);
    books.update(customer, {
      ...changes,
      additionalEmails,
      ...tidyParty(changes),
      ...storeMetadata(books, changes.metadata, customer),
    });
    if (customer.externalId !== null) byExternalId.set(customer.externalId, customer);
    books.emit('customer.updated', snapshotOf(customer));
    return { customer };
  },
};
