// The reverse of matching a line to a payment that was entered by hand: the line came first.
import { plannedApart } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { groupBy, pluck } from '../../../platform/values/collections';
import { addDays, daysApart } from '../../../platform/values/dates';
import { describeMoney } from '../../../platform/values/money';
import { Refusal } from '../../../platform/values/refusal';
import type { Entered, RefuseIfBooked } from '../../payments/matched-payments';
import { FEW_DAYS } from './matches';

export async function loadBooked(transaction: Transaction, entered: Entered[]): Promise<RefuseIfBooked> {
  const columns = [
    { name: 'customer_id', type: 'text', values: pluck(entered, 'customerId') },
    { name: 'account_code', type: 'text', values: pluck(entered, 'accountCode') },
    { name: 'currency', type: 'text', values: pluck(entered, 'currency') },
    { name: 'amount', type: 'bigint', values: pluck(entered, 'amount') },
    { name: 'first_day', type: 'date', values: entered.map(({ receivedOn }) => addDays(receivedOn, -FEW_DAYS)) },
    { name: 'last_day', type: 'date', values: entered.map(({ receivedOn }) => addDays(receivedOn, FEW_DAYS)) },
  ];
  const rows =
    entered.length > 0 ? await transaction.paired<Entered & { id: string }>({ columns, sql: bookedSql }) : [];
  const booked = groupBy(rows, keyOf);

  return (payment) => {
    const twin = booked
      .get(keyOf(payment))
      ?.find(({ receivedOn }) => daysApart(receivedOn, payment.receivedOn) <= FEW_DAYS);
    if (!twin) return;
    const message = `The bank's statement has already booked payment ${twin.id} from this customer, of ${describeMoney(twin.amount, twin.currency)} on ${twin.receivedOn}. If this is other money, mark it as separate.`;
    throw new Refusal('DUPLICATE', ['separate'], message, twin.id);
  };
}

function keyOf({ customerId, accountCode, currency, amount }: Entered): string {
  return [customerId, currency, amount, accountCode].join();
}

/** A payment that has been reversed is no longer in the books, so its money may be entered again. */
function bookedSql(given: string, tenant: string): string {
  const payment = plannedApart(`SELECT * FROM payments WHERE tenant_id = ${tenant} AND id = matched.record_id`);
  return `
    SELECT found.* FROM ${given}, LATERAL (
      SELECT payment.tenant_id AS "tenantId", payment.id, payment.customer_id AS "customerId", payment.currency,
        payment.amount, payment.account_code AS "accountCode", payment.received_on AS "receivedOn"
      FROM matched_postings AS matched, LATERAL ${payment} AS payment
      WHERE matched.tenant_id = ${tenant} AND booking = 'PAYMENT' AND matched.customer_id = given.customer_id
        AND payment_amount = given.amount AND effective_on BETWEEN given.first_day AND given.last_day
        AND payment.account_code = given.account_code AND payment.currency = given.currency
        AND (SELECT reversed_on FROM payment_standings WHERE tenant_id = ${tenant} AND payment_id = payment.id) IS NULL
      LIMIT 1
    ) AS found`;
}
