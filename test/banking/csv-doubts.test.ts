// What a CSV file is asked about or refused for, and what its bank account remembers.
import { encode } from 'iconv-lite';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { newBank } from './bank';
import { previewCsv } from './csv';

const world = useWorld();
let firm: Firm;
// A tenant may upload only so many files a minute.
beforeEach(async () => {
  firm = await world.newFirm();
});

describe('a file that can be read in two ways', () => {
  test.each([
    [['Date,Amount', '03/04/2026,5'], 'dateOrder', ['2026-04-03 5.00', '2026-03-04 5.00']],
    [['Date,Amount', '26-03-15,5'], 'dateOrder', ['2015-03-26 5.00', '2026-03-15 5.00']],
    [['Date;Amount', '2026-03-04;1.230'], 'decimalMark', ['2026-03-04 1.23', '2026-03-04 1230.00']],
    [['2026-03-04,2026-03-05,a,-5'], 'columns', ['2026-03-04 -5.00', '2026-03-05 -5.00']],
    [['Date,Gross,Net', '2026-03-04,5,4'], 'columns', ['2026-03-04 5.00', '2026-03-04 4.00']],
    [['2026-03-04,Lunch,5,', '2026-03-04,Sale,,7'], 'columns', ['2026-03-04 -5.00', '2026-03-04 5.00']],
    [['2026-03-04,Lunch,5,'], 'columns', ['2026-03-04 5.00', '2026-03-04 -5.00']],
    [['Date,Type,Amount', '2026-03-04,Direct debit,5'], 'columns', ['2026-03-04 5.00', '2026-03-04 -5.00']],
    [
      ['Date,Card Member,Amount', '2026-03-04,A,5', '2026-03-05,A,-2'],
      'columns',
      ['2026-03-04 5.00', '2026-03-04 -5.00'],
    ],
    [
      ['Date,Text,Amount', '2026-03-04,Lunch,5', '2026-03-05,PAYMENT - THANK YOU,-2'],
      'columns',
      ['2026-03-04 5.00', '2026-03-04 -5.00'],
    ],
    [['Date,Card used,Amount', '2026-03-04,**** 1234,5'], 'columns', ['2026-03-04 5.00', '2026-03-04 -5.00']],
    [['Date,Amount,Fee', '2026-03-04,5,1'], 'columns', ['2026-03-04 4.00', '2026-03-04 5.00']],
  ])('%j is asked about', async (file, about, firstLines) => {
    const { problems, lines, sheet } = await previewCsv(firm, file);
    expect({ problems, lines }).toMatchObject({ problems: [{ field: ['layout', about] }], lines: [] });

    const answered = await Promise.all(
      sheet.questions[0].answers.map(({ layout }: Reply) => previewCsv(firm, file, { layout })),
    );
    expect(answered.flatMap(({ messages }) => messages)).toEqual([]);
    expect(answered.map(({ booked }) => booked[0])).toEqual(firstLines);
  });

  test('is asked about a column that may be the other side', async () => {
    const file = ['Date,Payments,Deposits', '2026-03-04,0.00,5.00', '2026-03-05,7.00,0.00'];
    const { messages, sheet } = await previewCsv(firm, file);
    expect(messages).toEqual(['Is column 2 ("Payments") money out?']);
    const { booked } = await previewCsv(firm, file, { layout: sheet.questions[0].answers[0].layout });
    expect(booked).toEqual(['2026-03-04 5.00', '2026-03-05 -7.00']);
  });

  test('is told the line, the value and both readings', async () => {
    const { messages } = await previewCsv(firm, ['Date,Amount', '01/01/2026,1', '', '03/04/2026,5']);
    expect(messages).toEqual([
      expect.stringContaining('"03/04/2026" on line 4 can be read as 2026-04-03 or 2026-03-04'),
    ]);
  });
});

test.each([
  ['2026-02-30,b,5', 'Line 4: "2026-02-30" in column 1 ("Date") is not a date.'],
  ['46085,b,5', "is a spreadsheet's number for a day"],
  [',Total Energies,5,2026-03-04', 'Line 4: It has an amount, but no date.'],
  [',Total Energies,5', 'Line 4: It has an amount, but no date.'],
  ['2026-03-04,Solde au 04/03/2026,5', 'Line 4: It is called a balance'],
  ['2026-03-04,b,', 'Line 4: It has a date, but no amount.'],
  ['2026-03-04,b,#DIV/0!', 'Line 4: "#DIV/0!" in column 3 ("Amount") is not a number.'],
  ['2026-03-04,b,"5,50"', 'has another decimal mark than the rest'],
  ['2026-03-04,b,5.505', 'has more than the 2 decimals of EUR'],
  ['2026-03-04,b,$5', 'is not in EUR'],
  ['2026-03-04,b,5 USD', 'Line 4 is in USD, but earlier ones are in EUR'],
  ['2026-03-04,b,1.23457E+11', 'is not a number'],
  ['2026-03-04,b,5,50', 'Line 4: It has 4 cells, but the table has 3 columns.'],
  ['2026-03-04;b;5.50', 'Line 4: It looks like a line, but its cells are not in the columns of the others.'],
  ['2026-03-04,"b,5.50\n2026-03-05,c",6', 'Line 4: One of its cells holds the next row.'],
  ['2026-03-04,"b,5', 'The row on line 4 does not end.'],
  ['Amount,Text,Date', 'Line 4: It starts a table with other columns.'],
])('the row %j is refused, and not dropped', async (row, message) => {
  const { messages } = await previewCsv(firm, ['Date,Text,Amount', '2026-03-02,"two\r\nlines",1.50', row]);
  expect(messages).toEqual([expect.stringContaining(message)]);
});

test.each([
  [
    ['Date,Amount', '13/03/2026,1', '03/14/2026,1'],
    'Line 3: "03/14/2026" in column 1 ("Date") has day and month in another order',
  ],
  [
    ['Date,Amount,Balance', '2026-03-02,10,110', '2026-03-03,10,130'],
    'Line 3 does not add up. The lines give a balance of 120.00 EUR, but it says 130.00 EUR.',
  ],
  [
    ['Opening balance,100', 'Closing balance,130', 'Date,Text,Amount', '2026-03-02,a,10'],
    'give 110.00 EUR, but its closing balance is 130.00 EUR',
  ],
  [
    ['Date,Text,Amount', '2026-03-02,a,1', '2026-03-03,Closing balance,1', '2026-03-04,b,1'],
    'Line 3 is called a balance',
  ],
  [
    ['2026-03-01,a,1.50', 'Date,Text,Amount', '2026-03-02,b,1'],
    'Line 1: It looks like a line, but stands above the headings.',
  ],
  [['Date,Debit,Credit', '2026-03-02,5,', '2026-03-03,-5,'], 'one may be a reversal'],
  [['Date,Amount,Balance', '2026-03-02,,110', '2026-03-03,10,120'], 'Line 2: It has a date, but no amount.'],
  [['Date,Debit,Credit', '2026-03-02,5,7'], 'It has both money in and money out.'],
  [['Date,Amount,D/C', '2026-03-02,5,X'], 'is neither debit nor credit'],
  [['Date,Amount,Status', '2026-03-02,5,Booked', '2026-03-02,5,Disputed'], 'means neither booked nor pending'],
  [['Dear customer', 'Thank you'], 'This is not a bank statement'],
  [['', ' '], 'The file is empty'],
  [[','.repeat(300_000)], 'The row on line 1 does not end.'],
])('file %# is refused with its cause', async (file, message) => {
  expect((await previewCsv(firm, file)).messages).toEqual([expect.stringContaining(message)]);
});

describe('corrections', () => {
  const card = ['Date,Text,Amount,Balance', '2026-03-02,Lunch,45.10,1', '2026-03-03,Refund,-5.00,1'];

  test("turn a card's purchases into money out, and leave a column out", async () => {
    const { messages, booked, sheet } = await previewCsv(firm, card, {
      layout: { columns: [{ number: 3, field: 'debit' }, { number: 4 }] },
    });
    expect({ messages, booked }).toEqual({ messages: [], booked: ['2026-03-02 -45.10', '2026-03-03 5.00'] });
    expect((await previewCsv(firm, card, { layout: sheet.layout })).booked).toEqual(booked);
  });

  test.each([
    [{ columns: [{ number: 9, field: 'text' }] }, 'There is no column 9: the file has 4.'],
    [{ columns: [{ number: 1, field: 'toString' }] }, '"toString" is not a field. Choose from bookedOn,'],
    [{ columns: [3, 4].map((number) => ({ number, field: 'amount' })) }, 'Two columns are chosen for "Amount".'],
    [{ headerLine: 9 }, 'No row near the top starts on line 9.'],
  ])('such as %j are refused', async (layout, message) => {
    expect((await previewCsv(firm, card, { layout })).messages).toEqual([expect.stringContaining(message)]);
  });
});

describe('a bank account', () => {
  async function afterImporting(file: string | Uint8Array, choices: object) {
    const bank = await newBank(await world.newFirm());
    await bank.import(file, choices);
    return (next: string[] | Uint8Array) => previewCsv(bank.firm, next, { bankAccountId: bank.id });
  }

  test('remembers the answers, but only for a file of the same shape that does not contradict them', async () => {
    const layout = { dateOrder: 'DAY_FIRST', columns: [{ number: 3, field: 'amount' }] };
    const preview = await afterImporting('Date,Gross,Net\n03/04/2020,5,4', { layout });

    expect((await preview(['Our account', 'DATE,GROSS,NET', '05/06/2020,7,6'])).booked).toEqual(['2020-06-05 6.00']);
    expect((await preview(['Date,Gross,Net', '05/06/2020,7,6', '05/13/2020,7,6'])).booked[0]).toBe('2020-05-06 6.00');
    for (const other of [
      ['Date,Net,Gross', '05/06/2020,6,7'],
      ['Date,Gross,Net', '05-06-2020,7,6'],
    ]) {
      expect((await preview(other)).problems).toMatchObject([
        { field: ['layout', 'columns'] },
        { field: ['layout', 'dateOrder'] },
      ]);
    }
  });

  test('remembers what an earlier file showed by itself', async () => {
    const preview = await afterImporting('Date;Amount\n03/13/2020;1,50', {});
    expect((await preview(['Date;Amount', '05/06/2020;1.230'])).booked).toEqual(['2020-05-06 1230.00']);
  });

  test('is not garbled by the encoding that an earlier file had', async () => {
    const text = 'Date,Name,Amount\n2020-03-04,Müller,5';
    const bytes = encode(text, 'windows-1252');
    expect((await previewCsv(firm, bytes)).problems).toMatchObject([{ field: ['encoding'] }]);

    const preview = await afterImporting(bytes, { encoding: 'windows-1252' });
    expect((await preview([text])).lines).toMatchObject([{ counterparty: 'Müller' }]);
    expect(await preview(bytes)).toMatchObject({ lines: [], problems: [{ field: ['encoding'] }] });
  });

  test('knows its lines again after a spreadsheet has saved the file', async () => {
    const bank = await newBank(await world.newFirm());
    await bank.import('Date,Description,Reference,Transaction ID,Amount\n2020-03-13,"Rent, March",R-1,00071,-1200.50');
    const resaved =
      '\ufeffAmount;Reference;Transaction ID;Description;Date\r\n-1.200,5;R-1;71;Rent, March;13.03.2020\r\n;;;;';
    expect(await bank.import(resaved)).toMatchObject({ added: 0, known: 1 });
  });
});
