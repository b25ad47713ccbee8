import { asTheirOwn, type Holding, idsOfCustomerIn, namingIn, rowsIn } from '../../platform/personal-data';
import { transactionsOf } from '../invoices/personal-data';
import { eraseTexts } from '../search/index-texts';
import { SEARCHED_PAYMENTS } from './searched';

export const THEIR_PAYMENTS = idsOfCustomerIn('payments');

const OWED = {
  amount_unapplied: 'The customer has credit. Refund it, or apply it to an invoice, first.',
  amount_to_recover: 'The customer has yet to give back a refund of a payment that was reversed.',
};

const namingThem = namingIn('SELECT external_id AS text FROM payments WHERE tenant_id = $1 AND id = wanted');

const payments: Holding = {
  name: 'payments',
  records: THEIR_PAYMENTS,

  async obstacle(transaction, customerId) {
    for (const [column, message] of Object.entries(OWED)) {
      const [open] = await transaction.query<{ id: string }>(
        `SELECT payment_id AS id FROM payment_standings WHERE tenant_id = $1 AND customer_id = $2 AND ${column} > 0 LIMIT 1`,
        [transaction.tenantId, customerId],
      );
      if (open) return { code: 'MONEY_OWED', message, conflictingId: open.id };
    }
    return undefined;
  },

  // A reference that says nothing of them stays searchable, since a dispute may yet quote it.
  async erase(transaction, ids, subject) {
    const naming = await namingThem(transaction, ids, asTheirOwn(subject));
    if (naming.length > 0) await eraseTexts(transaction, SEARCHED_PAYMENTS, naming);
  },
  events: 'true',
  kept: [
    {
      what: 'Payments and refunds',
      why: "They are part of the firm's books, with their references and reasons.",
      rows: `${THEIR_PAYMENTS} UNION ALL ${idsOfCustomerIn('refunds')}`,
    },
  ],
  exported: {
    payments: rowsIn('payments'),
    'payment-standings': rowsIn('payment_standings', 'payment_id'),
    'bank-amounts': rowsIn('bank_sides', 'payment_id'),
    movements: rowsIn('movements', 'payment_id'),
    'ledger-transactions': transactionsOf('payment_id = wanted'),
  },
};

const refunds: Holding = {
  name: 'refunds',
  records: idsOfCustomerIn('refunds'),
  events: 'true',
  exported: { refunds: rowsIn('refunds') },
};

export const personalData = [payments, refunds];
