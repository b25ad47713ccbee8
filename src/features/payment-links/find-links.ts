import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { Invoice } from '../invoices/invoice.entity';
import { ReplacedLink } from './replaced-link.entity';
import type { Link } from './token';

/** Each invoice's present link. One that was never sent has none. */
export async function findLinks(transaction: Transaction, invoices: readonly Invoice[]): Promise<(Link | undefined)[]> {
  const replaced = await transaction.findEach(ReplacedLink, 'invoiceId', pluck(invoices, 'id'));
  return invoices.map(({ tenantId, id, number }) =>
    number === null ? undefined : { tenantId, invoiceId: id, edition: replaced.get(id)?.edition },
  );
}
