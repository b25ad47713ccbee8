// What the exports of invoices and of payments both read for a page.

import type { Identified } from '../../platform/database/entity';
import type { Transaction } from '../../platform/database/transaction';
import { groupBy, pluck, present } from '../../platform/values/collections';
import { Customer } from '../customers/customer.entity';
import { Movement } from './movement.entity';

export async function loadCustomerNames(
  transaction: Transaction,
  records: { customerId: string }[],
): Promise<(record: { customerId: string }) => string> {
  const customers = await transaction.findEach(Customer, 'id', pluck(records, 'customerId'));
  return ({ customerId }) => present(customers.get(customerId)).name;
}

/** Each record's movements, oldest first. */
export async function loadHistories(
  transaction: Transaction,
  records: Identified[],
  owner: 'invoiceId' | 'paymentId',
): Promise<Map<string | null, Movement[]>> {
  return groupBy(await transaction.findAll(Movement, owner, pluck(records, 'id')), (movement) => movement[owner]);
}

export function upTo(lastSequence: bigint, history: Movement[]): Movement[] {
  return history.filter(({ transactionSequence }) => transactionSequence <= lastSequence);
}
