import { PLACEHOLDER_NAME } from '../../src/platform/values/placeholder-name';
import { withNewKey } from '../access/keys';
import { useWorld } from '../support/world';
import { button, completeDialog, field, link, loaded, problemOf, see, sendDialog, SIZES, useBrowser } from './browser';
import { keysOf } from './keyboard';

const world = useWorld();
const browser = useBrowser();

describe.each(SIZES)('by keyboard alone, on a %s', (size, viewport) => {
  test('a new firm is led to its first paid invoice', async () => {
    const firm = await world.newFirm({ name: PLACEHOLDER_NAME });
    const page = await browser.visit(firm, '/', { viewport, timezoneId: 'Europe/Berlin' });
    const keys = keysOf(page);
    async function goToStep(name: string) {
      if (size === 'phone') await keys.press(button(page, 'Menu'));
      await keys.press(link(page.getByRole('banner'), 'Overview'));
      await keys.press(link(page, name));
    }

    await keys.press(button(page, 'Use an API key'));
    await keys.type(field(page, 'API key'), `${firm.apiKey}\n`);
    await keys.type(field(page, 'Your firm’s name'), 'Example Studio');
    await keys.type(field(page, 'Currency'), 'EUR');
    await keys.press(button(page, 'Save'));
    await see(page, '1 of 5 done');

    await keys.press(link(page, 'Open the settings'));
    await keys.type(field(page, 'Street'), '1 Example Street');
    await keys.type(field(page, 'City'), 'Berlin');
    await keys.type(field(page, 'Country'), 'Germany');
    await keys.type(field(page, 'How to pay'), 'By bank transfer');
    await keys.press(button(page, 'Save settings'));
    await see(page, 'Settings saved');

    await goToStep('Add a customer');
    await keys.type(field(page, 'Name'), 'Example Press\n');
    await see(page, 'Customer added');

    await goToStep('Write an invoice');
    await keys.type(field(page, 'Description'), 'Design');
    await keys.type(field(page, 'Unit price'), '250');
    await keys.press(button(page, 'Save draft'));
    await keys.press(button(page, 'Send invoice'));
    await keys.press(button(page, 'Send'));
    await see(page, 'Invoice sent');

    await goToStep('Open the invoice');
    await keys.press(button(page, 'Pay €250.00'));
    await see(page, 'The payment is in the books.');

    expect(await firm.list('invoices', 'status currency seller { name }')).toEqual([
      { status: 'PAID', currency: 'EUR', seller: { name: 'Example Studio' } },
    ]);
    expect((await firm.query('{ tenant { timeZone } }')).tenant.timeZone).toBe('Europe/Berlin');
    await page.goto('/');
    await see(page, 'Recent activity');
    await see(page, '€250.00');
    await loaded(page);
    expect(await page.getByText('First steps').count()).toBe(0);
  });

  test('drafts are found, filtered, sorted, selected and sent', async () => {
    const firm = await world.newFirm();
    const customerId = (await firm.customer({ name: 'Müller GmbH' })).id;
    await firm.invoice({ customerId, unitPrice: '900' });
    await firm.draft({ unitPrice: '800' });
    for (const unitPrice of ['300', '20', '500', '100']) await firm.draft({ customerId, unitPrice });
    const page = await browser.open(firm, '/invoices', { viewport });
    const keys = keysOf(page);

    await keys.press(button(page, 'Draft'));
    await keys.type(page.getByRole('searchbox'), 'mueller');
    await see(page, '4 invoices');
    await keys.press(button(page, 'Filter and sort'));
    await keys.type(field(page, 'Total at least'), '50');
    await see(page, '3 invoices');
    if (size === 'phone') await keys.type(field(page, 'Sort by'), 'Total');
    else await keys.press(button(page, 'Total'));
    await see(page.locator('tbody tr').first(), '$500.00');

    await keys.press(page.locator('tbody').getByRole('checkbox').first(), 'Space');
    for (const key of ['ArrowDown', 'Space', 'Home']) await page.keyboard.press(key);
    await see(page, '2 selected');
    await keys.press(button(page, 'Send'));
    await keys.press(button(page, 'Send 2 invoices'));
    await see(page.getByRole('dialog'), '2 sent.');
    await page.keyboard.press('Enter');
    await see(page, /^1 invoice$/);
    await page.locator('main:focus').waitFor();

    const invoices = await firm.list('invoices', 'number total { amount }');
    expect(invoices.flatMap(({ number, total }) => (number ? `${number} ${total.amount}` : []))).toEqual([
      'INV-000003 500.00',
      'INV-000002 300.00',
      'INV-000001 900.00',
    ]);
  });
});

test('no invoice is sent under the placeholder name, alone or with others', async () => {
  const firm = await world.newFirm({ name: PLACEHOLDER_NAME });
  const { id } = await firm.draft();
  const asWriter = await browser.open(
    await withNewKey(firm, { role: 'WRITER' }),
    `/invoices?selected=${id}&action=send`,
  );
  await see(asWriter, 'Ask an admin');
  expect(await asWriter.getByRole('dialog').getByRole('button').allInnerTexts()).toEqual(['Close']);

  const page = await browser.open(firm, `/invoices/${id}?action=send`);
  await sendDialog(page, 'Save and continue', { 'Your firm’s name': PLACEHOLDER_NAME });
  expect(await problemOf(page, field(page, 'Your firm’s name'))).toMatch(/customers know you by/);
  await sendDialog(page, 'Save and continue', { 'Your firm’s name': 'Example Studio' });
  await completeDialog(page, 'Send');
  expect(await firm.read('Invoice', id, 'seller { name }')).toEqual({ seller: { name: 'Example Studio' } });
});
