import { holdHeadLock } from '../support/locks';
import { openPage } from '../support/payment-page';
import { serve } from '../support/process';
import { useWorld } from '../support/world';
import { invoiceToPay } from './checkout';
import { CREATE_SESSION } from './stand-in/checkout-sessions';
import { useStripe } from './stand-in/connect';

const stripe = useStripe();
const world = useWorld({ env: stripe.env });

test("a server that is killed between Stripe's answer and its commit leaves one session, which another finds", async () => {
  const { firm, account, link, ...scene } = await invoiceToPay(world, stripe);
  const doomed = await serve({ ...world.environment, ...stripe.env });
  const slow = account.faults.delay(CREATE_SESSION);
  const click = openPage(link, doomed)
    .post('start')
    .catch(() => 'no reply');
  await slow.arrived;

  // The tenant's lock keeps the server from committing the answer.
  const lock = await holdHeadLock(world, firm.tenantId);
  await slow.release();
  await lock.waiters(1);
  await doomed.stop('SIGKILL');
  await lock.release();
  expect([await click, scene.sessions(), await scene.statuses()]).toEqual(['no reply', ['open 10000'], ['OPENING']]);

  await scene.press();
  expect([scene.sessions(), await scene.statuses()]).toEqual([['open 10000'], ['OPEN']]);
});
