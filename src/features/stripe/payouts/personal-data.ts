import {
  asTheirOwn,
  ERASED_MESSAGE,
  type Holding,
  idsFrom,
  namingIn,
  rowsIn,
  textsInEvents,
} from '../../../platform/personal-data';
import { THEIR_PAYMENTS } from '../../payments/personal-data';
import { StripeBalanceTransaction } from './balance-transaction.entity';

const IS_DISMISSAL = "type = 'stripe_balance_transaction.dismissed'";

const OF_PAYMENT = `SELECT id FROM stripe_balance_transactions
  WHERE tenant_id = $1 AND group_id = (SELECT external_id FROM payments WHERE tenant_id = $1 AND id = wanted)`;

/** Nothing about a payer is stored, so only an admin's reason for a dismissal can name them. */
const close: NonNullable<Holding['close']> = async (books, ids, { isNamedIn }) => {
  for (const item of await books.transaction.findAll(StripeBalanceTransaction, 'id', ids)) {
    if (isNamedIn(item.message)) books.update(item, { message: ERASED_MESSAGE });
  }
};

const ofPayments: Holding = {
  name: "Stripe's balance transactions of payments",
  records: THEIR_PAYMENTS,
  pick: idsFrom(OF_PAYMENT),
  close: (books, ids, subject) => close(books, ids, asTheirOwn(subject)),
  events: IS_DISMISSAL,
  exported: {
    'stripe-balance-transactions': `
      SELECT stripe_id, type, source_id, currency, amount, fee, occurred_at FROM stripe_balance_transactions
      WHERE tenant_id = $1 AND id = wanted`,
  },
};

const dismissed: Holding = {
  name: "Stripe's dismissed balance transactions",
  records: `SELECT DISTINCT subject_id AS id FROM events WHERE tenant_id = $1 AND ${IS_DISMISSAL}`,
  pick: namingIn(textsInEvents('reason')),
  close,
  events: IS_DISMISSAL,
  exported: { 'found-by-name/stripe-balance-transactions': rowsIn('stripe_balance_transactions') },
};

export const personalData = [ofPayments, dismissed];
