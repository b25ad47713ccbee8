import { plannedApart } from '../../platform/database/planner';
import { groupBy, pluck, present } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import type { Invoice } from '../invoices/invoice.entity';
import type { LoadedPayments } from './loaded-payments';
import { amountPayable } from './money-in';
import type { Payment } from './payment.entity';

/** One command takes credit from at most so many payments, as each makes a posting. */
export const MAX_CREDIT_HOLDERS = 200;

interface Holder {
  payment: Payment;
  /** Its credit. */
  amount: bigint;
}

type Debt = Pick<Invoice, 'customerId' | 'currency' | 'amountDue' | 'amountWrittenOff'>;

/** Loads the payments with the oldest credit, as many as it takes to pay these invoices, one for each command. */
export async function loadCreditHolders(loaded: LoadedPayments, invoices: Debt[]): Promise<void> {
  const groups = [...groupBy(invoices, ({ customerId, currency }) => `${customerId} ${currency}`).values()];
  if (groups.length === 0) return;
  const firsts = groups.map(([first]) => present(first));
  const columns = [
    { name: 'customer_id', type: 'identifier', values: pluck(firsts, 'customerId') },
    { name: 'currency', type: 'identifier', values: pluck(firsts, 'currency') },
    { name: 'wanted', type: 'numeric', values: groups.map((group) => sum(group, amountPayable)) },
    { name: 'most', type: 'integer', values: groups.map((group) => group.length * MAX_CREDIT_HOLDERS) },
  ];
  const holders = await loaded.transaction.paired<{ id: string }>({ columns, sql: holdersSql });
  await loaded.loadPayments(pluck(holders, 'id'));
}

function holdersSql(given: string, tenant: string): string {
  const oldest = plannedApart(`
    SELECT tenant_id, payment_id,
      sum(amount_unapplied) OVER (ORDER BY last_unapplied_on, payment_id) - amount_unapplied AS credit_before
    FROM payment_standings AS standing
    WHERE standing.tenant_id = ${tenant} AND standing.customer_id = given.customer_id
      AND standing.currency = given.currency AND amount_unapplied > 0
    ORDER BY last_unapplied_on, payment_id LIMIT given.most`);
  return `
    SELECT holder.tenant_id AS "tenantId", holder.payment_id AS id FROM ${given}, LATERAL ${oldest} AS holder
    WHERE holder.credit_before < given.wanted`;
}

/** The loaded payments whose credit can pay this invoice, in the order of `holdersSql`. */
export function creditHolders(loaded: LoadedPayments, { customerId, currency }: Invoice): Holder[] {
  return [...loaded.payments.values()]
    .filter((payment) => payment.customerId === customerId && payment.currency === currency)
    .map((payment) => {
      const { amountUnapplied, lastUnappliedOn } = loaded.standingOf(payment);
      return { payment, amount: amountUnapplied, order: [lastUnappliedOn, payment.id].join() };
    })
    .filter(({ amount }) => amount > 0n)
    .sort((left, right) => (left.order < right.order ? -1 : 1))
    .slice(0, MAX_CREDIT_HOLDERS);
}
