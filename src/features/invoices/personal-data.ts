import { create } from '../../platform/database/entity';
import { isAmong } from '../../platform/database/planner';
import {
  ERASED,
  type Holding,
  idsOfCustomerIn,
  rowsIn,
  updateEach,
  rowsWithMetadataIn,
} from '../../platform/personal-data';
import { eraseTexts } from '../search/index-texts';
import { Invoice } from './invoice.entity';
import { SEARCHED_INVOICES } from './searched';
import { invoiceSnapshot } from './snapshot';

export const THEIR_INVOICES = idsOfCustomerIn('invoices');
export const THEIR_TRANSACTIONS =
  'SELECT DISTINCT transaction_sequence FROM movements WHERE tenant_id = $1 AND customer_id = $2';

/** Cancelled ones included. */
const NEVER_SENT = `${THEIR_INVOICES} AND number IS NULL`;
const DRAFT_TEXTS = ['external_id', 'memo', 'buyer_reference', 'purchase_order'];

const drafts: Holding = {
  name: 'drafts',
  records: NEVER_SENT,
  portionSize: 50,

  async close(books, ids) {
    for (const invoice of await books.transaction.findAll(Invoice, 'id', ids)) {
      if (invoice.status !== 'DRAFT') continue;
      books.update(invoice, { status: 'CANCELLED' });
      const blank = { externalId: null, buyerReference: null, purchaseOrder: null, metadata: null, metadataId: null };
      books.emit('invoice.cancelled', invoiceSnapshot(Object.assign(create(Invoice, invoice), blank)));
    }
  },

  async erase(transaction, ids) {
    await updateEach(transaction, ['invoices', 'id'], ids, DRAFT_TEXTS.map((column) => `${column} = NULL`).join());
    const blankLine = `description = '${ERASED}', tax_exemption_reason = NULL`;
    await updateEach(transaction, ['invoice_lines', 'invoice_id'], ids, blankLine);
    await eraseTexts(transaction, SEARCHED_INVOICES, ids);
  },
  unerased: `${NEVER_SENT} AND (num_nonnulls(${DRAFT_TEXTS.join()}) > 0
    OR (SELECT bool_or(description <> '${ERASED}') FROM invoice_lines WHERE tenant_id = $1 AND invoice_id = invoices.id))`,
};

const invoices: Holding = {
  name: 'invoices',
  records: THEIR_INVOICES,

  async obstacle(transaction, customerId) {
    const [open] = await transaction.query<{ id: string }>(
      'SELECT id FROM invoice_summaries WHERE tenant_id = $1 AND customer_id = $2 AND amount_due > 0 LIMIT 1',
      [transaction.tenantId, customerId],
    );
    const message = 'The customer has an open invoice. Collect it, credit it or write it off first.';
    return open && { code: 'MONEY_OWED', message, conflictingId: open.id };
  },

  // Metadata is on no document, so no law makes a firm keep it.
  async erase(transaction, ids) {
    await updateEach(transaction, ['invoices', 'id'], ids, 'metadata_id = NULL', 'metadata_id IS NOT NULL');
    await eraseTexts(transaction, SEARCHED_INVOICES, ids);
  },
  events: 'true',
  unerased: `${THEIR_INVOICES} AND metadata_id IS NOT NULL`,
  kept: [
    {
      what: 'Issued invoices',
      why: 'The law makes a firm keep them as they were issued, with the name and address, their PDFs and e-invoices.',
      rows: `${THEIR_INVOICES} AND number IS NOT NULL`,
    },
    {
      what: 'Ledger transactions',
      why: "They are the firm's books, which never change. They name a customer only where a bank line or someone's own words did.",
      rows: THEIR_TRANSACTIONS,
    },
  ],
  exported: {
    invoices: `SELECT * FROM (${rowsWithMetadataIn('invoices')}) AS invoice, LATERAL (
      SELECT status, amount_paid, amount_credited, amount_written_off, amount_due,
        (SELECT sends_reminders FROM reminder_choices WHERE tenant_id = $1 AND invoice_id = wanted)
      FROM invoice_summaries WHERE tenant_id = $1 AND id = wanted
    ) AS summary`,
    'invoice-lines': rowsIn('invoice_lines', 'invoice_id'),
    // Those that have a payment come with it.
    movements: `${rowsIn('movements', 'invoice_id')} AND payment_id IS NULL`,
    'ledger-transactions': transactionsOf('invoice_id = wanted AND payment_id IS NULL'),
  },
};

/** What such a draft says now is another customer's, but its earlier events are this one's. */
const movedDrafts: Holding = {
  name: 'moved drafts',
  records: 'SELECT DISTINCT invoice_id AS id FROM moved_drafts WHERE tenant_id = $1 AND customer_id = $2',
  events: 'customer_in_snapshot(event.subject_id, event.snapshot) = $2',
};

/** An entry of `exported`: the transactions of the movements that meet the condition. */
export function transactionsOf(condition: string): string {
  const sequences = `SELECT transaction_sequence FROM movements WHERE tenant_id = $1 AND ${condition}`;
  return `SELECT id, sequence, description, effective_on, recorded_at, reverses_id FROM ledger_transactions
    WHERE tenant_id = $1 AND ${isAmong('sequence', sequences)}`;
}

export const personalData = [drafts, invoices, movedDrafts];
