import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, type InputPath, Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { CustomerIdInput } from './api/customer.types';
import { snapshotOf } from './customer-details';
import { Customer } from './customer.entity';
import { refuseErased } from './erased';

type Archiving = Operation<CustomerIdInput, { customer: Customer }, RowsBy<Customer>>;

export const archiveCustomer = archiving('archiveCustomer', true);
export const restoreCustomer = archiving('restoreCustomer', false);

/** Archiving stops new invoices, and nothing else: what is owed can still be paid, credited and reminded. */
export function refuseArchived(customer: Customer, path: InputPath): void {
  refuseErased(customer, path);
  if (customer.archivedAt !== null) {
    // A refusal is stored for ever, so it has no name in it.
    const message = 'This customer is archived, and takes no new invoices. Restore the customer first.';
    throw new Refusal('CUSTOMER_ARCHIVED', path, message);
  }
}

/** Asking for what is already so changes nothing, and is no error. */
function archiving(name: string, isArchived: boolean): Archiving {
  return {
    name,
    input: CustomerIdInput,
    returns: { customer: Customer },

    load: (transaction, inputs) => transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),

    decide(books, { customerId }, customers) {
      const customer = found(customers.get(customerId), 'customer', ['customerId']);
      if (!isArchived) refuseErased(customer, ['customerId']);
      if (isArchived !== (customer.archivedAt !== null)) {
        books.update(customer, { archivedAt: isArchived ? books.now : null });
        books.emit(isArchived ? 'customer.archived' : 'customer.restored', snapshotOf(customer));
      }
      return { customer };
    },
  };
}
