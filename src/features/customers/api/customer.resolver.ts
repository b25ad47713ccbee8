import { Args, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Order, Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { VERSION_FIELD } from '../../../platform/graphql/expected-version';
import { OrderArg } from '../../../platform/graphql/list-arguments';
import { bulkMutationFor, mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, IdArg, QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { versionOf } from '../../../platform/writer/versions';
import { archiveCustomer, restoreCustomer } from '../archive';
import { createCustomer } from '../create-customer';
import { editableCustomer } from '../customer-details';
import { customerListing, type CustomerSortKey, selectCustomers } from '../customer-list';
import { Customer } from '../customer.entity';
import { updateCustomer } from '../update-customer';
import { CustomerFilter, CustomerOrder } from './customer-list.inputs';
import { CustomerConnection, CustomerPayload, CustomerType } from './customer.types';

@Resolver(() => CustomerType)
export class CustomerResolver {
  @QueryFor('READER', () => CustomerType, 'One customer, or null if there is none.', { nullable: true })
  customer(@IdArg() id: string, @Reads() reader: Reader): Promise<Customer | undefined> {
    return reader.find(Customer, id);
  }

  @FieldResolver(() => String, VERSION_FIELD)
  @Costly()
  version(@Root() customer: Customer): string {
    return versionOf(editableCustomer(customer));
  }

  @QueryFor('READER', () => CustomerConnection, 'Customers.')
  async customers(
    @Args(() => CustomerFilter) filter: CustomerFilter,
    @OrderArg(CustomerOrder) order: Order<CustomerSortKey> | null,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<Customer>> {
    return reader.page(customerListing(order), args, await selectCustomers(reader, filter));
  }
}

export const customerMutations = mutationsFor('WRITER', CustomerPayload, [
  [createCustomer, 'Adds a customer.'],
  [updateCustomer, 'Changes a customer. Invoices already sent keep the old details.'],
  [
    archiveCustomer,
    'Stops new invoices to a customer, and pauses their schedules. Their history stays, and what they owe is still collected.',
  ],
  [restoreCustomer, 'Brings an archived customer back, unless they have been erased.'],
]);

export const createCustomers = bulkMutationFor('WRITER', CustomerPayload, createCustomer, {
  mutation: 'createCustomers',
  argument: 'customers',
  item: 'NewCustomer',
});
