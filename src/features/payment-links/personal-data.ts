import type { Holding } from '../../platform/personal-data';
import { THEIR_INVOICES } from '../invoices/personal-data';

/** Nothing is left to erase: `findLinks` gives an erased customer's invoices none. */
export const personalData: Holding[] = [
  {
    name: 'payment links',
    records: THEIR_INVOICES,
    exported: {
      'replaced-links': 'SELECT invoice_id FROM replaced_payment_links WHERE tenant_id = $1 AND invoice_id = wanted',
    },
  },
];
