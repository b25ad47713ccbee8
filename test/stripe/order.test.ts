import { createCustomer } from '../../src/features/customers/create-customer';
import { createInvoice } from '../../src/features/invoices/create-invoice';
import { sendInvoice } from '../../src/features/invoices/send-invoice';
import { chunksOf } from '../../src/platform/values/collections';
import { verifyBooks } from '../../src/platform/verify/verify';
import { writeAll } from '../planner/support';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { type Account, connectStripe, Intent, onOldVersion } from './account';

// No worker: the event that was missing frees those that waited for it.
const world = useWorld();
const ORDERS_PER_FIRM = 12;

function permutations(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) => permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));
}

/** The ids of drafts of 100.00, each for a customer of its own. */
async function draftsFor(firm: Firm, count: number): Promise<string[]> {
  const customers = await writeAll(world, firm, createCustomer, Array(count).fill({ name: 'Customer' }));
  const lines = [{ description: 'Work', unitPrice: '100' }];
  const inputs = customers.map(({ customer }) => ({ customerId: customer.id, dueOn: '2999-01-01', lines }));
  return (await writeAll(world, firm, createInvoice, inputs)).map(({ invoice }) => invoice.id);
}

/** As `Account.send`, whose waiting through the API would take longer than the booking. */
async function send(stripe: Account, event: object) {
  expect((await stripe.post(event)).status).toBe(200);
  const untried = "SELECT FROM stripe_events WHERE tenant_id = $1 AND status = 'RECEIVED'";
  await eventually(async () => expect(await world.sql(untried, [stripe.firm.tenantId])).toHaveLength(0));
}

/**
 * Gives each order an invoice of 100.00. Its first event comes once more at the end. A firm takes its orders one by one,
 * and each must add these balances.
 */
async function expectInEveryOrder(eventsFor: (invoiceId: string) => object[], balances: Record<string, string>) {
  const orders = permutations([...eventsFor('').keys()]);
  const times = (count: number) =>
    Object.fromEntries(Object.entries(balances).map(([code, amount]) => [code, (count * Number(amount)).toFixed(2)]));

  async function work(share: number[][]) {
    const { firm, stripe } = await connectStripe(world);
    const invoiceIds = await draftsFor(firm, share.length);
    for (const [done, order] of share.entries()) {
      await writeAll(world, firm, sendInvoice, [{ invoiceId: invoiceIds[done] }]);
      const events = eventsFor(invoiceIds[done]!);
      for (const index of [...order, order[0]!]) await send(stripe, events[index]!);
      expect({ order, balances: await firm.balances(), waiting: await stripe.reasons() }).toEqual({
        order,
        balances: times(done + 1),
        waiting: [],
      });
    }
    expect((await verifyBooks(world.server.services.database, firm.tenantId)).problems).toEqual([]);
  }
  await Promise.all(chunksOf(orders, ORDERS_PER_FIRM).map(work));
}

describe('every order gives the same balances', () => {
  test(
    'for a Checkout payment, a refund and a dispute that was won',
    () =>
      expectInEveryOrder(
        (invoiceId) => {
          const intent = new Intent();
          const { withdrawn, reinstated } = intent.dispute(7_000);
          const session = intent.session({ metadata: { invoice_id: invoiceId } });
          return [intent.succeeded(), session, intent.refund(3_000).succeeded, withdrawn, reinstated];
        },
        { revenue: '100.00', 'stripe-clearing': '70.00', 'accounts-receivable': '30.00' },
      ),
    600_000,
  );

  test('for a refund that was pending, succeeded and failed', () =>
    expectInEveryOrder(
      (invoiceId) => {
        const intent = new Intent();
        const { pending, succeeded, failed } = intent.refund(3_000);
        return [intent.succeeded(invoiceId), pending, succeeded, failed];
      },
      { revenue: '100.00', 'stripe-clearing': '100.00' },
    ));

  test('for a full refund that failed and was made again', () =>
    expectInEveryOrder(
      (invoiceId) => {
        const intent = new Intent();
        const first = intent.refund(10_000);
        return [intent.succeeded(invoiceId), first.succeeded, first.failed, intent.refund(10_000).succeeded];
      },
      { revenue: '100.00', 'accounts-receivable': '100.00' },
    ));

  test('for two refunds of an overpayment, of which one failed', () =>
    expectInEveryOrder(
      (invoiceId) => {
        const intent = new Intent(12_000);
        const first = intent.refund(2_000);
        return [intent.succeeded(invoiceId), first.succeeded, first.failed, intent.refund(3_000).succeeded];
      },
      { revenue: '100.00', 'stripe-clearing': '90.00', 'accounts-receivable': '10.00' },
    ));

  test('for a dispute that was withdrawn, reinstated in part and withdrawn again', () =>
    expectInEveryOrder(
      (invoiceId) => {
        const intent = new Intent();
        return [intent.succeeded(invoiceId), ...intent.disputeMoving([-10_000, 6_000, -2_500])];
      },
      { revenue: '100.00', 'stripe-clearing': '35.00', disputes: '65.00' },
    ));

  test('for a hold of 130.00 of which 100.00 was captured, and a refund as large as the rest', () =>
    expectInEveryOrder(
      (invoiceId) => {
        const intent = new Intent();
        const [release, refund] = [intent.refund(3_000), intent.refund(3_000)];
        const capture = intent.succeeded(invoiceId, { amount: 13_000, capture_method: 'manual' });
        return [capture, release.created, release.succeeded, refund.created].map(onOldVersion);
      },
      { revenue: '100.00', 'stripe-clearing': '70.00', 'accounts-receivable': '30.00' },
    ));
});
