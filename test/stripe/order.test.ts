import { retryStripeEvents } from '../../src/features/stripe/jobs';
import { verifyBooks } from '../../src/platform/verify/verify';
import { useWorld } from '../support/world';
import { connectStripe, Intent, onOldVersion } from './account';

const world = useWorld({ worker: [retryStripeEvents] });
const FIRMS_AT_ONCE = 6;

function permutations(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) => permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));
}

/**
 * Gives each order an invoice of 100.00. Its first event comes once more at the end. A firm takes its orders one by one,
 * and each must add these balances.
 */
async function expectInEveryOrder(eventsFor: (invoiceId: string) => object[], balances: Record<string, string>) {
  const orders = permutations([...eventsFor('').keys()]);
  const times = (count: number) =>
    Object.fromEntries(Object.entries(balances).map(([code, amount]) => [code, (count * Number(amount)).toFixed(2)]));

  async function work() {
    const { firm, stripe } = await connectStripe(world);
    for (let order = orders.pop(), count = 1; order; order = orders.pop(), count++) {
      const events = eventsFor((await firm.invoice()).id);
      await stripe.send(...[...order, order[0]!].map((index) => events[index]!));
      expect({ order, balances: await firm.balances(), waiting: await stripe.reasons() }).toEqual({
        order,
        balances: times(count),
        waiting: [],
      });
    }
    expect((await verifyBooks(world.server.services.database, firm.tenantId)).problems).toEqual([]);
  }
  await Promise.all(Array.from({ length: FIRMS_AT_ONCE }, work));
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
