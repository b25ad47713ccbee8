import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { Customer } from '../customers/customer.entity';
import type { Invoice } from '../invoices/invoice.entity';
import { ReplacedLink } from './replaced-link.entity';
import type { Link } from './token';

type Linked = Pick<Invoice, 'tenantId' | 'id' | 'number' | 'customerId'>;

/** Each invoice's present link. One that was never sent has none, nor has one whose customer was erased. */
export async function findLinks(transaction: Transaction, invoices: readonly Linked[]): Promise<(Link | undefined)[]> {
  const [replaced, customers] = await Promise.all([
    transaction.findEach(ReplacedLink, 'invoiceId', pluck(invoices, 'id')),
    transaction.findEach(Customer, 'id', pluck(invoices, 'customerId')),
  ]);
  return invoices.map(({ tenantId, id, number, customerId }) =>
    number === null || customers.get(customerId)?.erasedAt
      ? undefined
      : { tenantId, invoiceId: id, edition: replaced.get(id)?.edition },
  );
}
