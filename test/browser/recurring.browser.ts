import { issueRecurringInvoices } from '../../src/features/recurring/job';
import { PLACEHOLDER_NAME } from '../../src/platform/values/placeholder-name';
import { ratesOf } from '../currencies/books';
import { newSchedule } from '../recurring/schedules';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, link, see, sendDialog, useBrowser } from './browser';

const world = useWorld({ worker: [issueRecurringInvoices] });
const browser = useBrowser();

const today = () => new Date().toISOString().slice(0, 10);

test('once the firm has a name, a schedule is previewed, created with the defaults, changed, paused, resumed and ended', async () => {
  const firm = await world.newFirm({ name: PLACEHOLDER_NAME });
  await firm.customer({ name: 'Example SARL', paymentTermsDays: 45 });
  const page = await browser.open(firm, '/invoices/recurring');
  await link(page, 'New schedule').click();
  await sendDialog(page, 'Save and continue', { 'Your firm’s name': 'Example Studio' });
  await field(page, 'Customer').fill('sarl');
  await page.getByRole('option', { name: 'Example SARL' }).click();
  await field(page, 'Description').fill('Hosting');
  await field(page, 'Unit price').fill('90');
  await field(page, 'Starts on').fill('2999-01-31');
  await see(page, /Feb 28\s–\sMar 30, 2999/);
  await field(page, 'Starts on').fill(today());
  await see(page, '1 invoice is made at once.');
  await button(page, 'Create schedule').click();

  await link(page, 'INV-000001').click();
  await link(page, 'a schedule').click();
  await link(page, 'Edit').click();
  await field(page, 'Every').fill('3');
  await field(page, 'Unit price').fill('240');
  await field(page, 'Each invoice is').selectOption('Left as a draft');
  await button(page, 'Save schedule').click();
  await see(page, '$240.00 to Example SARL, every 3 months');
  const selection = 'template { send paymentTermsDays } invoices { nodes { paymentTermsDays total { amount } } }';
  expect(await firm.list('recurringInvoices', selection)).toEqual([
    {
      template: { send: false, paymentTermsDays: null },
      invoices: { nodes: [{ paymentTermsDays: 45, total: { amount: '90.00' } }] },
    },
  ]);

  for (const verb of ['Pause', 'Resume']) {
    await button(page, verb).click();
    await completeDialog(page, verb);
  }
  await link(page, 'Recurring').click();
  await see(page.locator('.figures'), '$80.00');
  await link(page, 'Example SARL').click();
  await chooseAction(page, 'End schedule');
  await completeDialog(page, 'End schedule');
  await see(page.locator('.page-title'), 'Ended');

  // One that bills in arrears cannot be ended without the question about its running period.
  const inArrears = await newSchedule(firm, { timing: 'IN_ARREARS', startsOn: today() });
  await page.route('/graphql', (route) =>
    route.request().postData()!.includes('CalendarPreview')
      ? route.fulfill({ json: { errors: [{ message: 'No preview.', extensions: { code: 'BAD_USER_INPUT' } }] } })
      : route.continue(),
  );
  await page.goto(`/invoices/recurring/${inArrears.id}?action=end`);
  await see(page.getByRole('dialog'), 'No preview.');
  expect(await button(page, 'End schedule').count()).toBe(0);
  await page.unroute('/graphql');
  await button(page.getByRole('dialog'), 'Try again').click();
  await page.getByRole('checkbox', { name: /^First bill/ }).waitFor();
  await completeDialog(page, 'End schedule');
  expect(await inArrears.read('status endsOn')).toEqual({ status: 'ACTIVE', endsOn: expect.any(String) });
});

test('a period that was not issued shows its reason, and is issued once that is put right', async () => {
  const firm = await world.newFirm();
  await firm.mutate('setExchangeRates', ratesOf(`GBP ${today()} 0.8`));
  const customerId = (await firm.customer({ name: 'Abroad Ltd' })).id;
  const lines = [{ description: 'Hosting', unitPrice: '100', taxPercent: '20' }];
  const schedule = await newSchedule(firm, { customerId, currency: 'EUR', lines, startsOn: today() });
  const page = await browser.open(firm, '/invoices/recurring');
  await see(page, /rate.*EUR/);

  await button(page, /^Actions for Abroad Ltd/).click();
  await page.getByRole('menuitem', { name: 'Try again now' }).click();
  await sendDialog(page, 'Issue now');
  await see(page.getByRole('dialog'), /rate.*EUR/);
  await firm.mutate('setExchangeRates', ratesOf(`EUR ${today()} 0.5`));
  await completeDialog(page, 'Issue now');
  await page.getByRole('heading', { name: 'Not issued' }).waitFor({ state: 'detached' });
  expect(await schedule.billed()).toHaveLength(1);
});
