import { type Holding, rowsIn, updateEach } from '../../platform/personal-data';
import { THEIR_INVOICES } from '../invoices/personal-data';
import { lockAllowance } from './allowance';
import { CURSOR } from './sent-invoices';

/** Locking the allowance as of this time leaves its day and its count alone. */
const LONG_AGO = new Date(0);

const BLANK = `recipients = '[]', last_error = NULL, next_attempt_at = NULL,
  status = CASE WHEN status <> 'PENDING' THEN status WHEN sent_at IS NULL THEN 'WITHDRAWN' ELSE 'SENT' END`;

export const personalData: Holding[] = [
  {
    name: 'emails',
    records: THEIR_INVOICES,

    async erase(transaction, invoiceIds) {
      // Waits for a worker that is queueing an email or recording an attempt. Later ones see that the customer is erased.
      await CURSOR.lockOrCreate(transaction);
      await lockAllowance(transaction, LONG_AGO);
      await updateEach(transaction, ['emails', 'invoice_id'], invoiceIds, BLANK, "recipients <> '[]'");
    },
    unerased: `
      SELECT email.id FROM (${THEIR_INVOICES}) AS invoice, LATERAL (
        SELECT id FROM emails WHERE tenant_id = $1 AND invoice_id = invoice.id AND recipients <> '[]' LIMIT 1
      ) AS email`,
    exported: { emails: rowsIn('emails', 'invoice_id') },
  },
];
