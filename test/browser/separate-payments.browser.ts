import { DAY, newDesk } from '../banking/matching/desk';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, see, sendDialog, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

const SEPARATE = "This is separate from the payment on the bank's statement";
const REFUSAL = "The bank's statement has already booked another payment from this customer";

test('a payment that a bank line has booked is recorded again only once it is marked as separate', async () => {
  const desk = await newDesk(world);
  await desk.invoice('100');
  await desk.receive({ amount: '100.00', text: 'INV-000001' });
  const page = await browser.open(desk.firm, `/invoices/${(await desk.invoice('300')).id}`);

  for (const reference of ['first', 'second']) {
    await chooseAction(page, 'Record a part payment');
    await sendDialog(page, 'Record payment', { Amount: '100', Reference: reference, 'Received on': DAY });
    await see(page, REFUSAL);
    await field(page, SEPARATE).check();
    await completeDialog(page, 'Record payment');
  }

  await field(page, 'Received on').fill(DAY);
  await button(page, 'Pay $100.00').click();
  await field(page, SEPARATE).check();
  await button(page, 'Pay $100.00').click();
  await see(page, 'Paid, exactly once');
  expect((await desk.firm.balances()).cash).toBe('400.00');

  await page.goto(`/payments/${(await desk.byHand('10')).id}?action=correct`);
  await sendDialog(page, 'Correct payment', { Amount: '100' });
  await field(page, SEPARATE).check();
  await completeDialog(page, 'Correct payment');
  expect((await desk.firm.balances()).cash).toBe('500.00');
});
