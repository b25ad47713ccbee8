import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, loaded, see, seriousViolations, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

async function newFirm() {
  const firm = await world.newFirm({ currency: 'EUR' });
  await firm.mutate('updateTenant', { defaultTaxPercent: '19', defaultPaymentTermsDays: 14 });
  return firm;
}

test('a gross price is billed and credited to the cent', async () => {
  const firm = await newFirm();
  const customer = await firm.customer();
  const page = await browser.open(firm, `/invoices/new?customer=${customer.id}`);
  await see(page, 'Left empty: 14 days after issue.');
  await field(page, 'Prices include tax').check();
  await field(page, 'Description').fill('Subscription');
  await field(page, 'Unit price').fill('9.99');
  await see(page, '€1.60');
  await button(page, 'Save draft').click();
  await button(page, 'Send invoice').click();
  await completeDialog(page, 'Send');
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '9.99', revenue: '8.39', 'tax-payable': '1.60' });

  await chooseAction(page, 'credit note');
  await see(page, 'Up to €9.99');
  await field(page, 'Subscription').fill('5');
  await completeDialog(page, 'Issue credit note');
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '4.99', revenue: '4.19', 'tax-payable': '0.80' });
});

test("a draft follows its customer's defaults, keeps its details when edited, and reaches the reports", async () => {
  const firm = await newFirm();
  await firm.mutate('createAccount', { code: 'consulting', name: 'Consulting', type: 'REVENUE' });
  await firm.customer({
    name: 'Example SARL',
    vatId: 'FR40303265045',
    postalAddress: { lines: [], city: 'Lyon', country: 'FR' },
    taxCategory: 'REVERSE_CHARGE',
    paymentTermsDays: 45,
    buyerReference: 'DEPT-7',
  });
  const page = await browser.open(firm, '/invoices/new');
  await field(page, 'Customer').pressSequentially('sarl');
  await page.getByRole('option', { name: 'Example SARL' }).click();
  await see(page, 'Left empty: 45 days after issue.');
  await field(page, 'Description').fill('Advice');
  await field(page, 'Quantity').fill('8');
  await field(page, 'Unit price').fill('100');
  await see(page, 'Reverse charge');
  await button(page, /^Add terms/).click();
  await field(page, 'Supplied from').fill('2026-03-02');
  await field(page, 'Order number').fill('PO-1');
  await field(page, 'Unit').selectOption('hour');
  await field(page, 'Fixed discount').fill('50');
  await field(page, 'Revenue account').click();
  await page.getByRole('option', { name: 'consulting' }).click();
  await field(page, 'Reason for no tax').fill('Article 196');
  await see(page, '€750.00');
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Save draft').click();

  await page.getByRole('link', { name: 'Edit' }).click();
  await field(page, 'Description').fill('Tax advice');
  await field(page, 'Days to pay').fill('10');
  await button(page, 'Save draft').click();
  await see(page, '10 days after issue');
  await button(page, 'Send invoice').click();
  await completeDialog(page, 'Send');
  const select = `paymentTermsDays buyerReference purchaseOrder servicePeriod { from through }
    lines { description unit discountAmount taxCategory taxExemptionReason accountCode }`;
  expect(await firm.list('invoices', select)).toEqual([
    {
      paymentTermsDays: 10,
      buyerReference: 'DEPT-7',
      purchaseOrder: 'PO-1',
      servicePeriod: { from: '2026-03-02', through: '2026-03-02' },
      lines: [
        {
          description: 'Tax advice',
          unit: 'HUR',
          discountAmount: '50.00',
          taxCategory: 'REVERSE_CHARGE',
          taxExemptionReason: 'Article 196',
          accountCode: 'consulting',
        },
      ],
    },
  ]);

  await page.getByRole('link', { name: 'Reports' }).click();
  await page.getByRole('link', { name: 'Sales by VAT ID' }).click();
  await loaded(page);
  await see(page.getByRole('row', { name: /FR FR40303265045 Reverse charge/ }), '€750.00');
});
