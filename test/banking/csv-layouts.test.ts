// One statement, as different banks and people save it.
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { previewCsv } from './csv';

const world = useWorld();
let firm: Firm;
// A tenant may upload only so many files a minute.
beforeEach(async () => {
  firm = await world.newFirm();
});

const BOOKED = ['2026-03-02 1200.50', '2026-03-13 -45.10'];

async function expectBoth(file: string[], choices?: object) {
  const preview = await previewCsv(firm, file, choices);
  expect(preview.messages).toEqual([]);
  expect(preview.booked.toSorted()).toEqual(BOOKED);
  return preview;
}

test.each([
  ['English', 'Date,Payee,Description,Amount', '2026-03-02,Acme,INV-1,1200.50', '2026-03-13,Inn,Lunch,-45.10'],
  [
    'German',
    'Buchungstag;Auftraggeber/Empfaenger;Verwendungszweck;Betrag (€)',
    '02.03.26;Acme;INV-1;1.200,50',
    '13.03.26;Inn;Lunch;-45,10',
  ],
  [
    'French',
    'Date opération;Tiers;Libellé;Débit euros;Crédit euros',
    '02/03/2026;Acme;INV-1;;1 200,50',
    '13/03/2026;Inn;Lunch;-45,10;',
  ],
  [
    'Spanish',
    'FECHA\tORDENANTE\tCONCEPTO\tCARGO\tABONO',
    '02/03/2026\tAcme\tINV-1\t0,00\t1200,50',
    '13/03/2026\tInn\tLunch\t45,10\t0,00',
  ],
  [
    'Italian',
    'Data contabile|Controparte|Causale|Uscite|Entrate',
    '2 marzo 2026|Acme|INV-1|-|1.200,50',
    '13 mar 2026|Inn|Lunch|45,10|-',
  ],
  [
    'Dutch',
    '"Datum","Naam / Omschrijving","Af Bij","Bedrag (EUR)","Mededelingen"',
    '"20260302","Acme","Bij","1200,50","INV-1"',
    '"20260313","Inn","Af","45,10","Lunch"',
  ],
])('reads headings in %s', async (_language, ...file) => {
  const { lines } = await expectBoth(file);
  expect(lines).toMatchObject([
    { counterparty: 'Acme', text: 'INV-1' },
    { counterparty: 'Inn', text: 'Lunch' },
  ]);
});

test.each([
  ['€1,200.50', '(€45.10)'],
  ['1.200,50 EUR', '45,10- EUR'],
  ["+1'200.50", '−45.10'],
  ['1\u00a0200,5', 'EUR -45,1'],
  ['1200.50 CR', '45.10DR'],
  ['1.200,50 H', '45,10 S'],
  ['1.2005E+3', '-4.510e1'],
])('reads the amounts %s and %s', async (received, paid) => {
  await expectBoth(['Date;Amount', `2026-03-02;${received}`, `2026-03-13;${paid}`]);
});

test.each([
  ['3/2/2026', '3/13/2026'],
  ['02/03/26', '13/03/26'],
  ['2-3-2026', '13-3-2026'],
  ['2026/03/02', '2026.03.13.'],
  ['Mar 2, 2026', 'Friday, March 13th 2026'],
  ['02-Mar-26', '13. März 2026'],
  ['2 de marzo de 2026', '13 mrt. 2026'],
  ['2026-03-02T23:30:00+01:00', '2026-03-13 00:00:00.000'],
  ['03/02/2026 2:05:09 PM', '03/13/2026 14:05'],
  ['14:05, 02/03/2026', '09:00, 13/03/2026'],
])('reads the dates %s and %s', async (first, second) => {
  await expectBoth(['Date;Amount', `${first};1200.50`, `${second};-45.10`]);
});

test.each([
  ['a line that names the separator', ['sep=;', 'Date;Amount', '2026-03-02;1200,50', '2026-03-13;-45,10']],
  ['no header', ['02.03.2026;INV-1;1200,50', '13.03.2026;Lunch;-45,10']],
  ['a title and no header', ['Account,Current', '2026-03-02,INV-1,Acme,1200.50', '2026-03-13,Lunch,Inn,-45.10']],
  ['headings in another language', ['Päivä;Viesti;Määrä', '2.3.2026;INV-1;1200,50', '13.3.2026;Lunch;-45,10']],
  ['empty rows and columns', ['', ',Date,Amount,', ',,,', ',2026-03-02,1200.50,', '  ', ',2026-03-13,-45.10,', ',,,']],
  ['spaces around cells', ['Date , Text , Amount', '2026-03-02, "a, b", 1200.50', '2026-03-13 , 5" disk , -45.10 ']],
  ['the header repeated', ['Date,Amount', '2026-03-02,1200.50', 'Date,Amount', '2026-03-13,-45.10']],
  [
    'a total',
    ['Date,Text,Amount', '2026-03-02,a,1200.50', '2026-03-13,Total,-45.10', 'Total,,1155.40', ',Summe,1155.40'],
  ],
  ['a dated total', ['Date,Text,Amount', '2026-03-02,a,1200.50', '2026-03-13,b,-45.10', '2026-03-31,Total,1155.40']],
  [
    'a notice',
    [
      'Date,Text,Amount,Balance',
      '2026-03-01,Balance,,0',
      '2026-03-02,a,1200.50,1200.50',
      '2026-03-09,New rate,,1200.50',
      '2026-03-13,b,-45.10,1155.40',
    ],
  ],
  ['a year among its headings', ['Date,Amount,Text,2026', '2026-03-02,1200.50,x,x', '2026-03-13,-45.10,y,y']],
  ['a sum with no word', ['Date,In,Out', '2026-03-02,1200.50,', '2026-03-13,,45.10', ',1200.50,45.10']],
  ['whole lines in quotes', ['Date,Text,Amount', '"2026-03-02,""a, b"",1200.50"', '2026-03-13,c,-45.10']],
  ['a direction under any heading', ['Date,Type,Amount', '2026-03-02,Credit,1200.50', '2026-03-13,Debit,45.10']],
  ['a type beside signed amounts', ['Date,Type,Amount', '2026-03-02,DEBIT,1200.50', '2026-03-13,DEBIT,-45.10']],
  ['signed columns without headings', ['2026-03-02;a;;1200,50', '2026-03-13;b;-45,10;']],
  [
    'the day of the purchase too',
    ['Transaction Date,Post Date,Amount', '2026-02-27,2026-03-02,1200.50', '2026-03-12,2026-03-13,-45.10'],
  ],
  ['only a value date', ['Valuta;Betrag', '02.03.2026;1200,50', '13.03.2026;-45,10']],
  ['a fee on top', ['Date,Amount,Fee,Balance', '2026-03-02,1201.50,1.00,1200.50', '2026-03-13,-45.00,0.10,1155.40']],
])('reads a file with %s', async (_what, file) => {
  await expectBoth(file);
});

test.each([
  [
    'its status',
    [
      'Date,Amount,Info',
      '2026-03-14,-9.99,Umsatz vorgemerkt',
      '2026-03-13,-45.10,Umsatz gebucht',
      '2026-03-02,1200.50,Umsatz gebucht',
    ],
  ],
  ['a word for its date', ['Date,Amount', 'Pending,-9.99', '2026-03-13,-45.10', '2026-03-02,1200.50']],
  [
    'its text',
    ['Date,Text,Amount', '2026-03-14,PENDING: Shop,-9.99', '2026-03-13,a,-45.10', '2026-03-02,Pending invoice,1200.50'],
  ],
  [
    'no booking date',
    [
      'Started,Completed Date,Amount',
      '2026-03-02,2026-03-02,1200.50',
      '2026-03-12,2026-03-13,-45.10',
      '2026-03-14,,-9.99',
    ],
  ],
  [
    'its section',
    [
      'Date,Amount',
      'Pending transactions',
      '2026-03-14,-9.99',
      'Posted transactions',
      '2026-03-13,-45.10',
      '2026-03-02,1200.50',
    ],
  ],
  [
    'no balance yet',
    ['Date,Amount,Balance', '2026-03-14,-9.99,', '2026-03-13,-45.10,1155.40', '2026-03-02,1200.50,1200.50'],
  ],
])('leaves out and counts a line that is pending by %s', async (_sign, file) => {
  expect((await expectBoth(file)).pendingCount).toBe(1);
});

test.each([
  ['a running balance', ['Date,Amount,Balance', '2026-03-02,1200.50,1300.50', '2026-03-13,-45.10,1255.40']],
  [
    'a running balance, newest first',
    ['Date,Amount,Balance', '2026-03-13,-45.10,1255.40', '2026-03-02,1200.50,1300.50'],
  ],
  [
    'rows around the table',
    [
      'Neuer Kontostand;1.255,40 EUR',
      '',
      'Datum;Text;Betrag',
      '02.03.2026;a;1200,50',
      '13.03.2026;b;-45,10',
      'Alter Kontostand;100,00 EUR',
    ],
  ],
  [
    'dated rows',
    [
      'Date,Text,Amount',
      '2026-03-01,Opening balance,100.00',
      '2026-03-02,a,1200.50',
      '2026-03-13,b,-45.10',
      '2026-03-31,Closing balance as of 31 March,1255.40',
    ],
  ],
])('takes the opening and closing balance from %s', async (_where, file) => {
  expect((await expectBoth(file)).balances).toEqual(['100.00', '1255.40']);
});

test.each([
  ['only at the end of a day', ['2026-03-02,10,', '2026-03-02,20,130', '2026-03-03,-5,', '2026-03-03,-1,124']],
  [
    "as the day's on each of its lines",
    ['2026-03-02,10,130', '2026-03-02,20,130', '2026-03-03,-5,124', '2026-03-03,-1,124'],
  ],
  [
    'in rows that were sorted by amount',
    ['2026-03-03,-5,125', '2026-03-03,-1,124', '2026-03-02,10,110', '2026-03-02,20,130'],
  ],
  [
    'within one day, newest first',
    ['2026-03-02,-1,124', '2026-03-02,-5,125', '2026-03-02,20,130', '2026-03-02,10,110'],
  ],
])('follows a balance that is given %s', async (_how, rows) => {
  const { messages, booked, balances } = await previewCsv(firm, ['Date,Amount,Balance', ...rows]);
  expect({ messages, lines: booked.length, balances }).toEqual({
    messages: [],
    lines: 4,
    balances: ['100.00', '124.00'],
  });
});

test('takes the account and currency from the titles, and the other party by the direction', async () => {
  const { accounts, lines, sheet } = await expectBoth(
    [
      'Girokonto;DE89 3704 0044 0532 0130 00',
      'Währung;EUR',
      'Buchung;Wertstellung;Zahlungspflichtige*r;Zahlungsempfänger*in;IBAN;VWZ1;VWZ2;Transaction ID;Betrag',
      '02.03.2026;03.03.2026;Acme;We;NL91 ABNA 0417 1643 00;"Invoice\r\nINV-1";thanks;="00071";1200,50',
      "13.03.2026;;We;Inn;;'=Lunch;;1,23457E+15;-45,10",
    ],
    { currency: null },
  );
  expect(accounts).toMatchObject([{ number: 'DE89370400440532013000', currency: 'EUR' }]);
  expect(sheet.layout).toMatchObject({ separator: 'SEMICOLON', headerLine: 3, decimalMark: 'COMMA' });
  expect(lines).toMatchObject([
    {
      valueOn: '2026-03-03',
      counterparty: 'Acme',
      counterpartyAccount: 'NL91ABNA0417164300',
      text: 'Invoice INV-1 thanks',
      bankReference: '71',
    },
    { valueOn: null, counterparty: 'Inn', text: '=Lunch', bankReference: null },
  ]);
});

test('a payer may write "Closing balance"', async () => {
  await expectBoth(['Date,Name,Text,Amount', '2026-03-13,Inn,Lunch,-45.10', '2026-03-02,Acme,Closing balance,1200.50']);
});

test.each([
  [
    'a text about a balance',
    'Date,Text,Amount',
    '2026-03-13,Lunch,-45.10',
    '2026-03-02,Closing balance on invoice 12,1200.50',
  ],
  ['income and expense', 'Datum;Betrag;Art', '02.03.2026;1200,50;Einnahme', '13.03.2026;45,10;Ausgabe'],
  ['a comma at the end of each row', 'Date,Amount,Check', '2026-03-02,1200.50,,', '2026-03-13,-45.10,101,'],
  [
    'a currency beside each amount',
    'Datum;Saldo;Währung;Betrag;Währung',
    '02.03.2026;1200,50;EUR;1200,50;EUR',
    '13.03.2026;1155,40;EUR;-45,10;EUR',
  ],
])('reads %s', async (_name, ...file) => {
  await expectBoth(file);
});

test('a late row tells the order of all dates, and the decimal mark', async () => {
  const rows = Array.from({ length: 3_000 }, () => '03/02/2026;1,200');
  const { messages, booked } = await previewCsv(firm, ['Date;Amount', ...rows, '03/13/2026;-45.10']);
  expect(messages).toEqual([]);
  expect(new Set(booked)).toEqual(new Set(['2026-03-02 1200.00', '2026-03-13 -45.10']));
});
