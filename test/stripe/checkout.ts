import { randomUUID } from 'node:crypto';
import { watchCheckouts } from '../../src/features/stripe/checkout/jobs';
import { eventually } from '../support/eventually';
import { type Reply, usd } from '../support/firm';
import { runOnce } from '../support/jobs';
import { openPage } from '../support/payment-page';
import type { World } from '../support/world';
import { sessionsOf } from './stand-in/checkout-sessions';
import type { useStripe } from './stand-in/connect';

/** A firm with Stripe connected, and a sent invoice of 100.00 unless `input` says otherwise. */
export async function invoiceToPay(world: World, stripe: ReturnType<typeof useStripe>, input: Reply = {}) {
  const { firm, account } = await stripe.newFirm(world);
  const invoice = await firm.invoice(input);
  const link = (await firm.read('Invoice', invoice.id, 'paymentPageUrl')).paymentPageUrl as string;
  const page = openPage(link);

  /** Oldest first. */
  const checkouts = async () =>
    (await firm.list('stripeCheckouts', 'id status sessionId problem amount { amount }')).reverse();
  const statuses = async () => (await checkouts()).map(({ status }) => status);

  return {
    firm,
    account,
    invoice,
    link,
    page,
    checkouts,
    statuses,
    reaches: (...expected: string[]) => eventually(async () => expect(await statuses()).toEqual(expected)),
    /** Each session at Stripe, oldest first, as in `open 10000`. */
    sessions: () => sessionsOf(account).map(({ status, amount_total: amount }) => `${status} ${amount}`),
    /** One run of the job, in a world with no worker. */
    watch: () => runOnce(world.server.services, watchCheckouts, firm.tenantId),

    /** Money that reaches the invoice in another way. */
    payByCheque: (amount: string) =>
      firm.mutate('recordPayment', {
        customerId: invoice.customer.id,
        amount: usd(amount),
        invoiceIds: [invoice.id],
        externalId: randomUUID(),
      }),

    /** Presses Pay, and gives the session to which that leads. */
    async press(on = page) {
      const reply = await on.post('start');
      expect(reply).toEqual({ status: 200, url: expect.any(String) });
      return sessionsOf(account, 'open').find(({ url }) => url === reply.url)!;
    },
  };
}
