import type { Page } from 'playwright-core';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, link, problemOf, see, sendDialog, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

const BUYER = 'wallet:User_4';
const SELLER = 'wallet:Shop_7';

function transfer(from: string, to: string, amount: string) {
  return [
    { accountCode: from, direction: 'DEBIT', amount: usd(amount) },
    { accountCode: to, direction: 'CREDIT', amount: usd(amount) },
  ];
}

function addWallet(firm: Firm, code: string, name: string) {
  return firm.mutate('createAccount', { code, name, type: 'LIABILITY', parentCode: 'wallet' });
}

/** The buyer has 100.00. */
async function marketplace() {
  const firm = await world.newFirm();
  await firm.mutate('createAccount', { code: 'wallet', name: 'Wallets', type: 'LIABILITY', noOverdraft: true });
  await addWallet(firm, BUYER, 'Buyer');
  await addWallet(firm, SELLER, 'Seller');
  await firm.mutate('postTransaction', { description: 'Top-up', entries: transfer('cash', BUYER, '100') });
  return firm;
}

function entry(page: Page, number: number) {
  return page.getByRole('group', { name: `Entry ${number}` });
}

async function fillEntry(page: Page, number: number, code: string, amount: string) {
  await field(entry(page, number), 'Account').fill(code);
  await field(entry(page, number), 'Amount').fill(amount);
}

test('a wallet is made under its parent, edited, archived and brought back', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/ledger?action=new');
  await field(page, 'Type').selectOption('Liability');
  await page.getByLabel('Never let it go below zero').check();
  await completeDialog(page, 'Add account', { Name: 'Wallets', Code: 'wallet' });
  await link(page, 'Wallets').click();
  await chooseAction(page, 'New sub-account');
  await button(page, 'Add metadata').click();
  await sendDialog(page, 'Add sub-account', { Name: 'Buyer', Code: BUYER, Metadata: 'plan' });
  expect(await problemOf(page, field(page, 'Metadata'))).toMatch(/a colon and a value/);
  await completeDialog(page, 'Add sub-account', { Metadata: 'plan: gold\nuser: 4' });

  await link(page, 'Buyer').click();
  await see(page, 'sub-account of Wallets');
  await page.reload();
  await button(page, 'Edit').click();
  await completeDialog(page, 'Save', { Name: 'Best buyer' });
  const stored = async () => (await firm.query(`{ account(code: "${BUYER}") { name noOverdraft metadata } }`)).account;
  expect(await stored()).toEqual({ name: 'Best buyer', noOverdraft: true, metadata: { plan: 'gold', user: 4 } });
  await see(page.getByRole('heading'), 'Best buyer');
  await button(page, 'Edit').click();
  await completeDialog(page, 'Save', { Metadata: '' });
  expect((await stored()).metadata).toBeNull();

  await chooseAction(page, 'Archive');
  await completeDialog(page, 'Archive account');
  await button(page, 'Bring back').click();
  await completeDialog(page, 'Bring back');
  expect(await firm.query(`{ account(code: "${BUYER}") { archivedAt } }`)).toEqual({ account: { archivedAt: null } });
});

test('a wallet is found behind many longer codes, and no parent or archived one is offered', async () => {
  const firm = await marketplace();
  await Promise.all(Array.from({ length: 26 }, (_, index) => addWallet(firm, `${BUYER}${index}`, `Other ${index}`)));
  await addWallet(firm, 'wallet:Shop_8', 'Closed shop');
  await firm.mutate('archiveAccount', { code: 'wallet:Shop_8' });

  const page = await browser.open(firm, '/reports/trial-balance');
  await link(page, 'Wallets 29 sub-accounts').click();
  await see(page.getByRole('status'), '29 sub-accounts');
  await see(page.getByRole('row', { name: `Buyer ${BUYER}` }), '$100.00');
  await field(page, 'Search by name or code').fill(BUYER);
  await see(page, 'Buyer has exactly this code.');
  await see(page.getByRole('status'), '27 sub-accounts');
  await button(page, 'Latest postings').click();
  await see(page.getByRole('row', { name: 'Top-up' }), 'Buyer');

  await page.goto('/ledger/journal/new');
  const account = field(entry(page, 1), 'Account');
  const options = page.getByRole('listbox').getByRole('option');
  await account.fill(BUYER);
  await options.nth(10).waitFor();
  expect(await options.first().textContent()).toBe(`Buyer ${BUYER}`);
  await account.fill('wallet');
  await see(entry(page, 1), 'Choose one of its sub-accounts.');
  await options.nth(9).waitFor();
  expect(await options.filter({ hasText: /Wallets|Closed/ }).count()).toBe(0);
  await account.fill('seller');
  await options.filter({ hasText: SELLER }).click();
  expect(await account.inputValue()).toBe(SELLER);

  await page.keyboard.press('Control+k');
  await field(page, 'Search for').fill(BUYER);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Buyer' }).waitFor();
});

test('a hold is refused beyond the funds, placed, and captured with a commission', async () => {
  const firm = await marketplace();
  const page = await browser.open(firm, '/ledger/holds/new');
  await field(page, 'Description').fill('Order 1042');
  await field(page, 'Expires').selectOption('In 7 days');
  await fillEntry(page, 1, BUYER, '120');
  await fillEntry(page, 2, SELLER, '120');
  await button(page, 'Place hold').click();
  expect(await problemOf(page, field(entry(page, 1), 'Account'))).toMatch(/^wallet:User_4 allows no.* 100\.00/);
  for (const number of [1, 2]) await field(entry(page, number), 'Amount').fill('80');
  await button(page, 'Place hold').click();

  await page.getByRole('link', { name: `Buyer ${BUYER}` }).click();
  expect(await page.locator('.figures').textContent()).toBe('Balance$100.00Held$80.00Available$20.00');
  await button(page, 'Open holds').click();
  await link(page, 'Order 1042').click();
  await link(page, 'Capture').click();
  await field(entry(page, 1), 'Amount').fill('70');
  await field(entry(page, 2), 'Amount').fill('63');
  await button(page, 'Add entry').click();
  await fillEntry(page, 3, 'revenue', '7');
  await button(page, 'Capture').click();
  await link(page, 'Transaction 2').waitFor();
  expect(await firm.balances()).toEqual({ cash: '100.00', wallet: '93.00', revenue: '7.00' });
});

test('one hold is captured whole and another released, and the list and the overview say so', async () => {
  const firm = await marketplace();
  for (const description of ['Kept', 'Dropped']) {
    await firm.mutate('placeHold', { description, entries: transfer(BUYER, 'revenue', '30') });
  }
  const page = await browser.open(firm, '/ledger/holds?status=open');
  await link(page, 'Kept').click();
  await link(page, 'Capture').click();
  await button(page, 'Capture').click();
  await link(page, 'Transaction 2').waitFor();
  await link(page, 'Holds').click();
  await link(page, 'Dropped').click();
  await button(page, 'Release').click();
  await completeDialog(page, 'Release hold');
  expect(await firm.balances()).toEqual({ cash: '100.00', wallet: '70.00', revenue: '30.00' });

  await page.goto(`/ledger/holds?status=released&account=${BUYER}`);
  await link(page, 'Dropped').waitFor();
  expect(await link(page, 'Kept').count()).toBe(0);
  await page.goto('/');
  await see(page.getByRole('row', { name: 'Hold released Dropped' }), '$30.00');
});

test("a journal entry's external id and metadata are shown, and find it again", async () => {
  const firm = await marketplace();
  const page = await browser.open(firm, '/ledger/journal/new');
  await field(page, 'Description').fill('Payout');
  await fillEntry(page, 1, BUYER, '10');
  await fillEntry(page, 2, 'cash', '10');
  await button(page, 'Add an external ID or metadata').click();
  await field(page, 'External ID').fill('payout-1');
  await field(page, 'Metadata').fill('batch: "12"');
  await button(page, 'Post').click();
  await link(page, '"12"').click();

  const count = page.locator('.list-bar');
  await see(count, '1 transaction');
  await button(page, 'Clear filters').click();
  await see(count, '2 transactions');
  await field(page, 'External ID').fill('payout-1');
  await see(count, '1 transaction');
  await field(page, 'Account code').fill(SELLER);
  await see(page, 'No transactions match');
});
