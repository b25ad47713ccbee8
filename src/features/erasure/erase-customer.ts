import { declared } from '../../platform/features';
import { nulls } from '../../platform/values/collections';
import { found, refuseFor } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { PARTY_DETAILS } from '../../platform/writer/party-details.entity';
import { snapshotOf } from '../customers/customer-details';
import { Customer } from '../customers/customer.entity';
import { EraseCustomerInput } from './api/erasure.types';
import { Erasure } from './erasure.entity';
import { findObstacles } from './holdings';
import { ERASED_NAME } from './subject';

const BLANK = {
  name: ERASED_NAME,
  ...nulls([...PARTY_DETAILS, 'email', 'address', 'taxId', 'externalId', 'buyerReference', 'metadata', 'metadataId']),
};

/** Blanks the customer's own record, and ends their access. `finishErasure` then goes through all the rest. */
export const eraseCustomer: Operation<EraseCustomerInput, { customer: Customer }> = {
  name: 'eraseCustomer',
  input: EraseCustomerInput,
  returns: { customer: Customer },

  async decide(books, { customerId }) {
    const customer = found(await books.transaction.find(Customer, customerId), 'customer', ['customerId']);
    if (customer.erasedAt) return { customer };
    const obstacles = await findObstacles(books.transaction, customerId);
    refuseFor(obstacles.map((obstacle) => ({ ...obstacle, field: ['input', 'customerId'] })));

    for (const holding of declared('personalData')) await holding.end?.(books, customerId);
    const archivedAt = customer.archivedAt ?? books.now;
    books.update(customer, { ...BLANK, additionalEmails: [], archivedAt, erasedAt: books.now });
    books.emit('customer.erased', snapshotOf(customer));
    books.insert(Erasure, {
      customerId,
      eventSequence: books.head.eventSequence,
      identifiers: null,
      holding: '',
      lastId: '',
      completedAt: null,
    });
    return { customer };
  },
};
