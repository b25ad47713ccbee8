import { SEARCHED_CUSTOMERS } from '../customers/searched';
import type { Searchable } from '../search/searchable';

export const SEARCHED_INVOICES: Searchable = {
  table: 'invoices',
  texts: `ARRAY[item.number, item.external_id, item.purchase_order, item.buyer_reference, item.memo]
    || ARRAY(SELECT description FROM invoice_lines WHERE tenant_id = $1 AND invoice_id = item.id ORDER BY position)`,
  textsOnceErased: 'ARRAY[item.number]',
  changedBy: ['invoice.updated', 'invoice.sent'],
  customer: SEARCHED_CUSTOMERS,
};
