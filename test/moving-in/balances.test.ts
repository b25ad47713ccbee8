import { setRates } from '../reports/books';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { csv, expectSoundBooks, Files, LAST_DAY } from './files';

const world = useWorld();
let firm: Firm;
let files: Files;
beforeEach(async () => {
  firm = await world.newFirm();
  files = new Files(firm, 'OPENING_BALANCES');
});

async function importOpenInvoices() {
  await firm.customer({ name: 'Acme' });
  await new Files(firm, 'OPEN_INVOICES').import(
    csv('No,Customer,Date,Balance', 'A,Acme,2025-12-01,320.00', 'B,Acme,2025-12-02,-20.00'),
  );
}

const XERO = csv(
  'Trial Balance,,,,,,,',
  'As at 31 December 2025,,,,,,,',
  'Account Code,Account,Account Type,Debit - Month,Credit - Month,Debit - Year to date,Credit - Year to date,31 Dec 2024',
  '090,Business Bank,Bank,5.00,,"1,000.00",,7.00',
  '200,Sales,Revenue,,5.00,,900.00,',
  '310,Materials,Direct Costs,,,100.00,,',
  '610,Owed to us,Accounts Receivable,,,300.00,,',
  '730,Equipment,Fixed Asset,,,,,4.00',
  '820,Sales Tax,Current Liability,,,,150.00,',
  '960,Owner,Equity,,,,350.00,',
  ',Total,,5.00,5.00,"1,400.00","1,400.00",',
);
const XERO_BOOKS = { '090': '1000.00', 200: '900.00', 310: '100.00', 820: '150.00', 960: '350.00' };

test.each(['before', 'after'])('receivables count once if the open invoices come %s the balances', async (order) => {
  if (order === 'before') await importOpenInvoices();
  const { notes } = await files.preview(XERO);
  expect(notes).toEqual([
    ...(order === 'before' ? [] : [expect.stringMatching(/owe 300.00 USD by this file, and 0.00 USD/)]),
    expect.stringMatching(/^No row goes to cash, tax-payable or revenue,/),
  ]);
  expect(await files.import(XERO)).toMatchObject({ added: 5, skipped: 3 });
  if (order === 'after') await importOpenInvoices();

  expect(await firm.balances({ asOf: LAST_DAY })).toEqual({
    ...XERO_BOOKS,
    'accounts-receivable': '320.00',
    'customer-credit': '20.00',
  });
  expect(await firm.list('accounts', 'code number name type')).toEqual(
    expect.arrayContaining([
      { code: '090', number: '090', name: 'Business Bank', type: 'ASSET' },
      { code: '310', number: '310', name: 'Materials', type: 'EXPENSE' },
      { code: '820', number: '820', name: 'Sales Tax', type: 'LIABILITY' },
    ]),
  );
  await expectSoundBooks(world, firm);
});

test("foreign invoices count towards the receivables at the last day's rate", async () => {
  await importOpenInvoices();
  await new Files(firm, 'OPEN_INVOICES').import(csv('No,Customer,Date,Total,Currency', 'C,Acme,2025-12-01,80.00,EUR'));
  const owing = (amount: number, name = 'Trade debtors') =>
    csv('Account,Type,Debit,Credit', `${name},Asset,${amount},`, `Owner,Equity,,${amount}`);
  const notesFor = async (amount: number) => (await files.preview(owing(amount))).notes;
  expect(await notesFor(400)).toEqual([expect.stringContaining('and 300.00 USD and 80.00 EUR by the invoices')]);

  // 300 + 80 / 0.80
  await setRates(firm, `${LAST_DAY} EUR 0.80`);
  expect(await notesFor(400)).toEqual([]);
  expect(await notesFor(410)).toEqual([expect.stringContaining('owe 410.00 USD by this file, and 400.00 USD by')]);
  expect(await files.refusals(owing(400, 'Owed to us'))).toEqual([expect.stringContaining('must not count twice')]);
});

test('receivables under an unknown name are not made a second time', async () => {
  await importOpenInvoices();
  const file = csv('Account,Type,Debit,Credit', 'Owed to us,Asset,300,', 'Owner,Equity,,300');
  expect(await files.refusals(file)).toEqual([
    expect.stringContaining('"Owed to us" in line 2 equals what the open invoices add up to'),
  ]);
});

test.each([
  ['codes and one signed column', csv('Account,Balance', 'cash,500.00', 'tax-payable,-500.00')],
  ['names, each on its normal side', csv('Name,Balance', 'CASH,500', 'Tax payable,500')],
  ["the firm's numbers, and sides after the amounts", csv('Konto;Saldo', '1200;500,00 S', '1776;500,00 H')],
  ['a column for the side', csv('Konto;Bezeichnung;Saldo;S/H', '1200;Bank;500,00;S', '1776;USt;500,00;H')],
  [
    'numbers before names, under no heading',
    csv('Trial Balance', ',Debit,Credit', '1200 Checking,500.00,', '1776 · Tax,,500.00', 'TOTAL,$500.00,$500.00'),
  ],
  [
    'closing balances beside movements',
    csv('Compte;Libellé;Débit;Crédit;Solde débiteur;Solde créditeur', '1200;Banque;9;1;500;', '1776;TVA;1;9;;500'),
  ],
])('reads %s', async (_name, file) => {
  await firm.mutate('updateAccount', { code: 'cash', number: '1200' });
  await firm.mutate('updateAccount', { code: 'tax-payable', number: '1776' });
  await files.import(file);
  expect(await firm.balances()).toEqual({ cash: '500.00', 'tax-payable': '500.00' });
});

test('a column with credits above zero is not guessed at', async () => {
  const file = csv('Account,Balance', 'cash,-500', 'revenue,500');
  expect(await files.refusals(file)).toEqual([expect.stringContaining('choose Credit')]);
  await files.import(file, { layout: { columns: [{ number: 2, field: 'credit' }] } });
  expect(await firm.balances()).toEqual({ cash: '500.00', revenue: '500.00' });
});

test('each currency must balance, unless the difference is accepted', async () => {
  const file = csv('Account,Currency,Debit,Credit', 'cash,USD,100,', 'revenue,USD,,100', 'cash,JPY,5000,');
  expect(await files.refusals(file)).toEqual([expect.stringMatching(/^Debits exceed credits by 5000 JPY/)]);
  await files.import(file, { acceptsDifference: true });
  expect(await firm.balances()).toEqual({ cash: '100.00', revenue: '100.00' });
  expect(await firm.balances({ currency: 'JPY' })).toEqual({ cash: '5000', 'opening-balances': '5000' });
});

test('every bad row is named, and none can be skipped', async () => {
  for (const code of ['revenue', 'fee-revenue']) await firm.mutate('updateAccount', { code, number: '8400' });
  const entries = [
    { accountCode: 'bad-debt', direction: 'DEBIT', amount: usd('1') },
    { accountCode: 'opening-balances', direction: 'CREDIT', amount: usd('1') },
  ];
  await firm.mutate('postTransaction', { description: 'By hand', effectiveOn: '2025-06-01', entries });
  const file = csv(
    'Account,Type,Debit,Credit',
    'cash,,10,',
    'Van,,10,',
    'Van,Vehicle,10,',
    '8400,,,10',
    'Cash,,10,',
    'tax-payable,Asset,,10',
    'bad-debt,,10,',
    'disputes,,ten,',
    'Loan,Liability,,10',
  );
  expect(await files.refusals(file, { skipsBadRows: true })).toEqual([
    expect.stringMatching(/^Line 3 \(Van\): There is no account "Van"/),
    expect.stringMatching(/^Line 4 .*"Vehicle" is no type of account/),
    expect.stringMatching(/^Line 5 .*It may be the account fee-revenue or revenue/),
    expect.stringMatching(/^Line 6 .*also in line 2/),
    expect.stringMatching(/^Line 7 .*has the type LIABILITY here/),
    expect.stringMatching(/^Line 8 .*already has 1.00 USD debit/),
    expect.stringMatching(/^Line 9 .*is not a number/),
  ]);
});

test('a later file adds only its new accounts, and changes nothing until the first is reversed', async () => {
  const header = 'Code,Name,Type,Balance';
  const first = ['090,Bank,Asset,100', '300,Owner,Equity,-100'];
  await files.import(csv(header, ...first));
  const extended = csv(
    header,
    '700,Van,Asset,40',
    '300,Owner,Equity,-100',
    '90,Bank,Asset,100',
    '800,Loan,Liability,-40',
  );
  expect(await files.import(extended)).toMatchObject({ added: 2, known: 2 });
  expect(await firm.balances()).toEqual({ '090': '100.00', 300: '100.00', 700: '40.00', 800: '40.00' });

  const before = expect.stringContaining('was imported before with 100.00 USD');
  expect(await files.refusals(csv(header, ...first), { effectiveOn: '2025-11-30' })).toEqual([before, before]);
  const moved = csv(header, '091,Savings,Asset,100', '300,Owner,Equity,-100');
  expect(await files.refusals(moved)).toEqual([expect.stringContaining('also had 090, which this file lacks')]);

  const [posted] = (await firm.list('transactions', 'id sequence')).filter(({ sequence }) => sequence === '1');
  await firm.mutate('reverseTransaction', { transactionId: posted.id, effectiveOn: LAST_DAY });
  await files.import(moved);
  expect(await firm.balances()).toEqual({ '091': '100.00', 300: '100.00', 700: '40.00', 800: '40.00' });
});

test('a closed period is named', async () => {
  await firm.mutate('closePeriod', { through: LAST_DAY });
  const closed = expect.stringContaining('The books are closed through 2025-12-31');
  expect(await files.refusals(csv('Account,Balance', 'cash,5', 'revenue,-5'))).toEqual([closed, closed]);
});

test('more accounts than one entry may have are posted in one commit', async () => {
  const rows = Array.from({ length: 1_001 }, (_, index) => `${index + 1},Account ${index},Asset,1`);
  expect(await files.import(csv('Code,Name,Type,Balance', ...rows, 'revenue,,,-1001'))).toMatchObject({
    status: 'COMPLETED',
    added: 1_002,
  });
  const { account } = await firm.query('{ account(code: "opening-balances") { balance { amount } } }');
  expect(account.balance.amount).toBe('0.00');
});

test('debit and credit beside an opening balance are asked about', async () => {
  const file = csv('Account,Type,Opening balance,Debit,Credit', 'cash,,500,100,', 'Capital,Equity,-500,,100');
  expect(await files.refusals(file)).toEqual([expect.stringContaining('may be movements')]);
  expect(await files.import(file, { layout: { columns: [{ number: 3 }] } })).toMatchObject({ added: 2 });
});

test('S and H may each have a column', async () => {
  await files.import(csv('Konto;Typ;Saldo;S;H', 'cash;;100,00;;H', 'Verlust;Passiv;100,00;S;'));
  expect(await firm.balances()).toMatchObject({ cash: '-100.00' });
});

test('a balance below zero is refused for an account that allows no overdraft', async () => {
  await firm.mutate('createAccount', { code: 'till', name: 'Till', type: 'ASSET', noOverdraft: true });
  const file = csv('Code,Account,Type,Debit,Credit', 'till,Till,Bank,,5.00', '310,Materials,Direct Costs,5.00,');
  expect(await files.refusals(file)).toEqual([expect.stringContaining('till allows no overdraft')]);
});
