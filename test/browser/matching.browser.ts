import type { Page } from 'playwright-core';
import { type Bank, newBank } from '../banking/bank';
import { camt, csv, type Line } from '../banking/files';
import { eventually } from '../support/eventually';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, PHONE, see, useBrowser } from './browser';
import { keysOf } from './keyboard';

const world = useWorld({ worker: true });
const browser = useBrowser();

let firm: Firm;
let bank: Bank;
let customerId: string;
beforeEach(async () => {
  firm = await world.newFirm();
  bank = await newBank(firm);
  customerId = (await firm.customer({ name: 'Harbour Foods' })).id;
  await firm.mutate('createAccount', { code: 'rent', name: 'Rent', type: 'EXPENSE' });
});

const invoice = (unitPrice: string, input: object = {}) =>
  firm.invoice({ customerId, unitPrice, issuedOn: '2026-03-01', ...input });
const line = (cents: number, text: string, name?: string): Line => ({ on: '2026-03-10', cents, text, name });
const due = async ({ id }: { id: string }) => (await firm.read('Invoice', id, 'amountDue { amount }')).amountDue.amount;
const panel = (page: Page) => page.getByRole('region', { name: 'Line', exact: true });
const dialog = (page: Page) => page.getByRole('dialog');

async function open(lines: Line[], options?: object) {
  await bank.import(camt(lines));
  await eventually(async () => expect(await bank.read('linesToExamine')).toEqual({ linesToExamine: 0 }));
  return browser.open(firm, `/banking/accounts/${bank.id}/match`, options);
}

/** Presses a key once the line with this text is on screen, with no dialog over it. */
async function pressOn(page: Page, text: string, key: string) {
  await dialog(page).waitFor({ state: 'detached' });
  await see(panel(page), text);
  await page.keyboard.press(key);
}

test('lines are accepted, undone, booked and ignored by keys alone', async () => {
  const owed = await invoice('120.00');
  const page = await open([
    line(12_000, 'Thank you', 'Harbour Foods'),
    line(-90_000, 'March rent'),
    line(1, 'Test transfer'),
  ]);
  const keys = keysOf(page);

  await pressOn(page, 'Thank you', 'j');
  await pressOn(page, 'March rent', 'ArrowUp');
  await pressOn(page, 'Thank you', 'Enter');
  await see(page, 'Matched: Harbour Foods, $120.00');
  expect(await due(owed)).toBe('0.00');

  await pressOn(page, 'March rent', 'u');
  await keys.press(button(dialog(page), 'Undo'));
  await see(page, '3 lines wait.');
  expect(await due(owed)).toBe('120.00');
  await pressOn(page, 'Accept', '1');

  await pressOn(page, 'March rent', 'a');
  await keys.type(field(dialog(page), 'Account'), 'rent');
  await keys.press(button(dialog(page), 'Match'));

  await pressOn(page, 'Test transfer', 'x');
  await see(page, 'No line waits');
  expect(await bank.lines('status')).toMatchObject([
    { status: 'MATCHED' },
    { status: 'MATCHED' },
    { status: 'IGNORED' },
  ]);
  expect(await firm.balances()).toMatchObject({ cash: '-780.00', rent: '900.00' });
});

test('a line pays several invoices less a fee, part of one and more, or one in another currency', async () => {
  const [first, second, third] = [await invoice('100.00'), await invoice('200.00'), await invoice('400.00')];
  const inEuros = await invoice('1000.00', { currency: 'EUR' });
  const page = await open([line(28_500, 'Wire one'), line(15_000, 'Wire two'), line(110_000, 'Wire three')]);
  async function choose(text: string, ...invoices: { number: string }[]) {
    await pressOn(page, text, 'i');
    await field(dialog(page), 'Customer').fill('Harb');
    await page.getByRole('option', { name: /^Harbour Foods/ }).click();
    for (const { number } of invoices) await dialog(page).getByRole('checkbox', { name: number }).check();
  }

  await choose('Wire one', first, second);
  await see(dialog(page), '$15.00 stays due.');
  await button(dialog(page), 'The bank kept it as a fee').click();
  await completeDialog(page, 'Match');

  await choose('Wire two', third);
  await field(dialog(page), `For ${third.number}`).fill('110');
  await see(dialog(page), '$40.00 becomes the customer’s credit.');
  await completeDialog(page, 'Match');

  await choose('Wire three', inEuros);
  await see(dialog(page), 'Taken as €1,000.00.');
  await field(dialog(page), 'Amount paid').fill('990');
  await see(dialog(page), 'Taken as €990.00.');
  await field(dialog(page), 'Amount paid').clear();
  await completeDialog(page, 'Match');

  expect(await Promise.all([first, second, third, inEuros].map(due))).toEqual(['0.00', '0.00', '290.00', '0.00']);
  expect(await firm.balances()).toMatchObject({ cash: '1535.00', 'bank-fees': '15.00', 'customer-credit': '40.00' });
});

test("a suggested refund in another currency is adjusted by the bank's fee", async () => {
  const [amount, received] = [{ amount: '100', currency: 'EUR' }, usd('125')];
  await firm.mutate('recordPayment', { customerId, amount, received, externalId: 'wire', receivedOn: '2026-03-02' });
  const page = await open([line(-13_000, 'Refund', 'Harbour Foods')]);
  await button(panel(page), 'Adjust').click();
  await completeDialog(page, 'Match', { 'Bank fee': '5' });
  expect(await firm.balances()).toEqual({ cash: '-5.00', 'bank-fees': '5.00' });
  expect(await firm.balances({ currency: 'EUR' })).toEqual({});
});

test('on a phone, a line is tied to a payment in the books, and another takes that payment back', async () => {
  const owed = await invoice('75.00');
  const { payment } = await firm.mutate('recordPayment', {
    customerId,
    invoiceIds: [owed.id],
    amount: usd('75.00'),
    externalId: 'by hand',
    receivedOn: '2026-03-09',
  });
  const page = await open([line(7_500, 'Counter deposit'), line(-7_800, 'Unpaid cheque')], { viewport: PHONE });

  await button(panel(page), 'Already in the books').click();
  await dialog(page).getByRole('checkbox', { name: '$75.00' }).check();
  await completeDialog(page, 'Match');

  await button(panel(page), 'Return or refund').click();
  await field(dialog(page), 'What happened').selectOption('return');
  await field(dialog(page), 'Customer').fill('Harb');
  await page.getByRole('option', { name: /^Harbour Foods/ }).click();
  await field(dialog(page), 'Payment').selectOption(`${payment.id} USD`);
  await completeDialog(page, 'Match', { 'Bank fee': '3' });
  expect(await due(owed)).toBe('75.00');
  expect(await firm.balances()).toMatchObject({ cash: '-3.00', 'bank-fees': '3.00' });

  await page.goto(`/payments/${payment.id}`);
  await page.getByRole('link', { name: '$75.00 in Main account' }).click();
  await see(panel(page), 'Matched by hand.');
  await page.getByRole('group', { name: 'Matched postings' }).getByRole('link').click();
  await page.waitForURL(`**/payments/${payment.id}`);
});

test('a rule that is made from a line books its like, and can be changed and deleted', async () => {
  const page = await open([line(-90_000, 'Rent 03/2026'), line(-90_000, 'Rent 04/2026')]);
  await pressOn(page, 'Rent 03/2026', 'n');
  await field(dialog(page), 'Book to').click();
  await page.getByRole('option', { name: 'Rent rent' }).click();
  await completeDialog(page, 'Add rule');
  await see(panel(page), 'Matched by the rule “Rent”.');
  expect(await firm.balances()).toMatchObject({ rent: '1800.00' });

  await page.goto('/banking/rules');
  await chooseAction(page, 'Edit', 'Actions for Rent');
  await completeDialog(page, 'Save', { 'At most': '1,000.50' });
  await see(page, 'Money out, with “Rent”, at most 1,000.5, in Main account');
  await chooseAction(page, 'Delete', 'Actions for Rent');
  await completeDialog(page, 'Delete rule');
  await see(page, 'No rules yet');
});

test('a possible duplicate is set aside, or kept as a line of its own', async () => {
  await bank.import(csv([line(500, 'First in CSV'), line(600, 'Second in CSV')]));
  const page = await open([line(500, 'First in camt'), line(600, 'Second in camt')]);
  await page.getByRole('link', { name: 'First in camt' }).click();
  await pressOn(page, 'First in camt', 'd');
  await pressOn(page, 'Second in camt', 's');
  await button(panel(page), 'Choose invoices').waitFor();
  expect((await bank.lines('text status duplicateOf { text }')).slice(2)).toMatchObject([
    { text: 'First in camt', status: 'IGNORED', duplicateOf: { text: 'First in CSV' } },
    { text: 'Second in camt', status: 'UNMATCHED', duplicateOf: null },
  ]);
});
