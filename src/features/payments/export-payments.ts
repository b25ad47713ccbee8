import { mayRead } from '../../platform/access/policy';
import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { exportedList } from '../../platform/exports/listed-records';
import { groupBy, pluck, present } from '../../platform/values/collections';
import type { CsvStyle } from '../../platform/values/csv-style';
import { money } from '../../platform/values/money';
import { loadCustomerNames, loadHistories, upTo } from '../invoices/export-reads';
import { PaymentFilter } from './api/payment-list.inputs';
import { type AtBank, plain } from './at-bank';
import { BankSide } from './bank-side.entity';
import { PAYMENT_SORT_KEYS, paymentListing, selectPayments } from './payment-list';
import { Payment } from './payment.entity';
import { type Standing, standingOf } from './standing';

type PaymentRow = Payment & Standing & { customerName: string; atBank: AtBank };

const PAYMENT_COLUMNS: Columns<PaymentRow> = {
  id: (row) => row.id,
  received_on: (row) => row.receivedOn,
  customer_id: (row) => row.customerId,
  customer_name: (row) => row.customerName,
  currency: (row) => row.currency,
  amount: (row) => money(row.amount, row.currency),
  amount_applied: (row) =>
    money(row.amount - row.amountUnapplied - row.amountRefunded - row.amountReversed, row.currency),
  amount_unapplied: (row) => money(row.amountUnapplied, row.currency),
  amount_refunded: (row) => money(row.amountRefunded, row.currency),
  amount_reversed: (row) => money(row.amountReversed, row.currency),
  external_id: (row) => row.externalId,
};

/** A customer sees neither the firm's accounts nor its fees. */
const BANK_COLUMNS: Columns<PaymentRow> = {
  account_code: (row) => row.accountCode,
  account_currency: ({ atBank }) => atBank.currency,
  amount_received: ({ atBank }) => money(atBank.amount, atBank.currency),
  fee: ({ atBank }) => money(atBank.fee, atBank.currency),
};

export const PAYMENTS_CSV: Export = {
  name: 'payments.csv',
  mediaType: 'text/csv',
  entity: Payment,
  noun: 'payments',
  pagesById: true,
  list: exportedList({
    filter: PaymentFilter,
    datedBy: 'receivedOn',
    sortKeys: PAYMENT_SORT_KEYS,
    listing: paymentListing,
    select: selectPayments,
  }),
  write,
};

function write(extract: Extract, style: CsvStyle): AsyncGenerator<string> {
  const pages = extract.records(Payment, 'receivedOn', async (transaction, payments) => {
    const [nameOf, histories] = await Promise.all([
      loadCustomerNames(transaction, payments),
      loadHistories(transaction, payments, 'paymentId'),
    ]);
    const sides = groupBy(
      await transaction.findAll(BankSide, 'paymentId', pluck(payments, 'id')),
      ({ paymentId }) => paymentId,
    );
    return payments.map((payment) => {
      const history = upTo(extract.lastSequence, present(histories.get(payment.id)));
      const side = sides
        .get(payment.id)
        ?.find(({ transactionSequence }) => transactionSequence === payment.transactionSequence);
      return Object.assign(payment, standingOf(history), {
        customerName: nameOf(payment),
        atBank: side ?? plain(payment),
      });
    });
  });
  const showsAccount = mayRead(extract.options.principal, 'Payment', 'account');
  return csv(style, { ...PAYMENT_COLUMNS, ...(showsAccount && BANK_COLUMNS) }, pages);
}
