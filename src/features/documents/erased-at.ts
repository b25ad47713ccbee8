import type { Transaction } from '../../platform/database/transaction';
import { prefixOf } from '../../platform/values/ids';
import { CreditNote } from '../credit-notes/credit-note.entity';

/** When the customer of this invoice or credit note was erased, if they were. */
export async function findErasedAt(transaction: Transaction, documentId: string): Promise<Date | undefined> {
  const table = prefixOf(documentId) === CreditNote.idPrefix ? 'credit_notes' : 'invoices';
  const [customer] = await transaction.prepared<{ erasedAt: Date | null }>(
    `SELECT erased_at AS "erasedAt" FROM customers
     WHERE tenant_id = $1 AND id = (SELECT customer_id FROM ${table} WHERE tenant_id = $1 AND id = $2)`,
    [transaction.tenantId, documentId],
  );
  return customer?.erasedAt ?? undefined;
}
