import { examineBankLines } from '../../src/features/banking/matching/examine-lines';
import { Bank, newBank } from '../banking/bank';
import { IBAN, mt940 } from '../banking/files';
import { usd } from '../support/firm';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, link, see, sendDialog, useBrowser } from './browser';

const world = useWorld({ worker: [examineBankLines] });
const browser = useBrowser();

test('a bank account is added with its defaults, shows its lines and gaps, and is archived', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/banking');
  await button(page, 'New bank account').click();
  await completeDialog(page, 'Add bank account', { Name: 'Everyday', 'IBAN or account number': IBAN.toLowerCase() });
  await see(page, `${IBAN} · USD`);

  const bank = new Bank(firm, (await firm.list('bankAccounts'))[0].id);
  await bank.import(mt940([{ on: '2026-03-02', cents: 10_000, text: 'Gift' }]));
  await bank.import(mt940([{ on: '2026-03-09', cents: -350, text: 'Parking' }], { opening: 12_000 }));
  await see(page, /From Mar 3, 2026 through Mar 8, 2026.*\$20\.00/);
  await page.getByRole('searchbox').fill('park');
  await page.getByRole('cell', { name: 'Gift' }).waitFor({ state: 'detached' });
  await see(page, '-$3.50');

  await chooseAction(page, 'Edit');
  await completeDialog(page, 'Save', { Name: 'Old account' });
  await chooseAction(page, 'Archive');
  await completeDialog(page, 'Archive');
  await link(page, 'Import statement').waitFor({ state: 'detached' });
  expect(await bank.read('name number')).toEqual({ name: 'Old account', number: IBAN });
});

test('a file that went into the wrong account is taken back, with what it booked unless that was built on', async () => {
  const firm = await world.newFirm();
  const bank = await newBank(firm);
  const { number } = await firm.invoice({ issuedOn: '2026-03-01' });
  const other = await firm.invoice({ issuedOn: '2026-03-01', unitPrice: '40' });
  const lines = [
    { on: '2026-03-02', cents: 10_000, text: number },
    { on: '2026-03-03', cents: 4_000, text: other.number },
  ];
  await bank.import(mt940(lines), { fileName: 'wrong.sta' });
  const page = await browser.open(firm, `/banking/accounts/${bank.id}`);
  await page.getByRole('cell', { name: 'Matched', exact: true }).nth(1).waitFor();
  const payments = await firm.list('payments', 'id amount { amount }');
  const paymentId = payments.find(({ amount }) => amount.amount === '40.00').id;
  await firm.mutate('refundPayment', { paymentId, amount: usd('10'), externalId: 'back-1' });
  await button(page, 'Imports').click();

  await chooseAction(page, 'Withdraw', 'Actions for wrong.sta');
  await sendDialog(page, 'Withdraw');
  await see(page, 'Undo those matches first.');
  await page.keyboard.press('Escape');
  await chooseAction(page, 'Undo its matches', 'Actions for wrong.sta');
  await sendDialog(page, 'Undo 2 matches');
  await see(page.locator('.callout[data-tone=warning]'), '2 undone. Some of what was booked had to stay.');
  expect(await page.getByRole('list', { name: 'Still in the books' }).getByRole('listitem').allInnerTexts()).toEqual([
    expect.stringMatching(/Mar 3, 2026, \$40\.00\sPayment \S+ stays in the books, because some of it has been/),
  ]);
  await page.keyboard.press('Escape');
  await chooseAction(page, 'Withdraw', 'Actions for wrong.sta');
  await completeDialog(page, 'Withdraw');
  await see(page, /^Withdrawn$/);
  expect(await firm.balances()).toEqual({ cash: '30.00', 'accounts-receivable': '110.00', revenue: '140.00' });
});
