import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { pluck } from '../../platform/values/collections';
import { found, type InputPath, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { CustomerIdInput } from './api/customer.types';
import { snapshotOf } from './customer-details';
import { Customer } from './customer.entity';
import { refuseErased } from './erased';

/** Loads what a later feature has running for these customers, and gives the way to stop it. That cannot query. */
export type ArchivingStep = (transaction: Transaction, customerIds: string[]) => Promise<Stop>;
type Stop = (books: Books, customer: Customer) => void;

declare module '../../platform/features' {
  interface Feature {
    archivingSteps?: ArchivingStep[];
  }
}

type Archiving<Loaded> = Operation<CustomerIdInput, { customer: Customer }, Loaded>;

export const archiveCustomer: Archiving<{ customers: RowsBy<Customer>; stops: Stop[] }> = {
  name: 'archiveCustomer',
  input: CustomerIdInput,
  returns: { customer: Customer },

  async load(transaction, inputs) {
    const ids = pluck(inputs, 'customerId');
    const [customers, ...stops] = await Promise.all([
      transaction.findEach(Customer, 'id', ids),
      ...declared('archivingSteps').map((step) => step(transaction, ids)),
    ]);
    return { customers, stops };
  },

  decide(books, { customerId }, { customers, stops }) {
    const customer = found(customers.get(customerId), 'customer', ['customerId']);
    setArchived(books, customer, true);
    for (const stop of stops) stop(books, customer);
    return { customer };
  },
};

export const restoreCustomer: Archiving<RowsBy<Customer>> = {
  name: 'restoreCustomer',
  input: CustomerIdInput,
  returns: { customer: Customer },

  load: (transaction, inputs) => transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),

  decide(books, { customerId }, customers) {
    const customer = found(customers.get(customerId), 'customer', ['customerId']);
    refuseErased(customer, ['customerId']);
    setArchived(books, customer, false);
    return { customer };
  },
};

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
export function setArchived(books: Books, customer: Customer, isArchived: boolean): void {
  if (isArchived === (customer.archivedAt !== null)) return;
  books.update(customer, { archivedAt: isArchived ? books.now : null });
  books.emit(isArchived ? 'customer.archived' : 'customer.restored', snapshotOf(customer));
}
