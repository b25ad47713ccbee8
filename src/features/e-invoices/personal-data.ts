import { type Holding, rowsIn } from '../../platform/personal-data';
import { THEIR_INVOICES } from '../invoices/personal-data';

/** They are part of issued documents, and stay with them. */
export const personalData: Holding[] = [
  {
    name: 'e-invoice completions',
    records: THEIR_INVOICES,
    exported: { 'e-invoice-completions': rowsIn('e_invoice_completions', 'invoice_id') },
  },
];
