import { bookStripeBalance } from '../../src/features/stripe/payouts/book-job';
import { fetchFromStripe } from '../../src/features/stripe/payouts/fetch-job';
import { transfer } from '../reports/books';
import { useStripe } from '../stripe/stand-in/connect';
import { Funds } from '../stripe/stand-in/funds';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, see, sendDialog, useBrowser } from './browser';

const stripe = useStripe();
const world = useWorld({ env: stripe.env, worker: [fetchFromStripe, bookStripeBalance] });
const browser = useBrowser();

test('booking is started, what waits is given an account, and a fee is dismissed and brought back', async () => {
  const { firm, account } = await stripe.newFirm(world);
  const funds = new Funds(account);
  const page = await browser.open(firm, '/developers/stripe-payouts');
  await button(page, 'Start booking').click();
  await completeDialog(page, 'Save');
  await see(page, 'Every hour');

  await funds.charge(10_000, 'usd', (await firm.invoice()).id);
  funds.payOut(9_000, 'usd');
  const gift = funds.record({ type: 'contribution', amount: -100, currency: 'usd' });
  await button(page, 'Fetch now').click();
  await completeDialog(page, 'Fetch');
  await chooseAction(page, 'Assign to an account', `Actions for ${gift.id}`);
  await field(page.getByRole('dialog'), 'Account').click();
  await page.getByRole('option', { name: 'bad-debt' }).click();
  await completeDialog(page, 'Book');
  await see(page, 'Nothing needs attention');
  const balance = page.getByRole('group', { name: "Stripe's balance and the ledger's" });
  await see(balance, 'None');

  await button(page, 'All').click();
  await see(page, 'In transit, due on');
  const charge = (await firm.list('stripeBalanceTransactions', 'kind sourceId')).find(({ kind }) => kind === 'CHARGE');
  await chooseAction(page, 'Dismiss', `Actions for ${charge.sourceId}`);
  await completeDialog(page, 'Dismiss', { Reason: 'Posted by hand' });
  await see(balance, '$3.20');
  await chooseAction(page, 'Bring back', `Actions for ${charge.sourceId}`);
  await completeDialog(page, 'Bring back');
  await see(balance, 'None');
  expect(await firm.balances()).toEqual({
    revenue: '100.00',
    'bank-fees': '3.20',
    'bad-debt': '1.00',
    'stripe-in-transit': '90.00',
    'stripe-clearing': '5.80',
  });

  const byHand = transfer('', 'bank-fees', 'stripe-clearing', '3.20 USD');
  await firm.mutate('postTransaction', { ...byHand, effectiveOn: undefined });
  await page.reload();
  await see(page, 'they count twice: reverse it');
  expect(await page.getByText('Correct it with a journal entry').count()).toBe(0);
});

test('booking starts over fees that were posted by hand only once they are called separate', async () => {
  const { firm } = await stripe.newFirm(world);
  await firm.mutate('createAccount', { code: 'bank-fees', name: 'Bank fees', type: 'EXPENSE' });
  const byHand = transfer('', 'bank-fees', 'stripe-clearing', '3.20 USD');
  await firm.mutate('postTransaction', { ...byHand, effectiveOn: undefined });

  const page = await browser.open(firm, '/developers/stripe-payouts');
  await button(page, 'Start booking').click();
  await sendDialog(page, 'Save');
  await see(page, 'has fees that would be booked again');
  await field(page, 'The fees that I have posted since are from before the first day').check();
  await completeDialog(page, 'Save');
  await see(page, 'Every hour');
});
