import type { Searchable } from '../search/searchable';

export const SEARCHED_CUSTOMERS: Searchable = {
  table: 'customers',
  // A tax id is written with and without its spaces, dots and dashes.
  texts: `ARRAY[item.name, item.email, item.external_id, item.vat_id, item.tax_id, translate(item.tax_id, ' .-', '')]
    || ARRAY(SELECT jsonb_array_elements_text(item.additional_emails))`,
  changedBy: ['customer.updated', 'customer.erased'],
};
