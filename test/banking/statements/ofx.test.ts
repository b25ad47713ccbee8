import { linesOf, read } from './read';

const HEADER = 'OFXHEADER:100\r\nDATA:OFXSGML\r\nVERSION:102\r\nENCODING:USASCII\r\nCHARSET:1252\r\n\r\n';
const transaction = (amount: string, rest = '') => `\n<STMTTRN><DTPOSTED>20260302<TRNAMT>${amount}${rest}</STMTTRN>`;
const file = (transactions: string, rest = '') =>
  `<OFX><STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>000123</BANKACCTFROM>
   <BANKTRANLIST><DTEND>20260331${transactions}</BANKTRANLIST>${rest}</STMTRS></OFX>`;
const balance = (asOf: string) =>
  `<LEDGERBAL><BALAMT>-7.50<DTASOF>${asOf}</LEDGERBAL><AVAILBAL><BALAMT>900<DTASOF>${asOf}</AVAILBAL>`;

test('version 1, with unclosed and empty tags, in the encoding that its header names', async () => {
  const text = file(
    `<STMTTRN><TRNTYPE>XFER\r\n<DTPOSTED>20260302233000.000[-5:EST]\r\n<TRNAMT>-19,78\r\n<FITID>0001\r\n<CHECKNUM>\r\n` +
      `<NAME>AT&T Caf\xe9\r\n<BANKACCTTO><ACCTID>999</BANKACCTTO><MEMO>5 \x80 &lt; 6 &amp; a < b &#233;\r\n` +
      `<STMTTRN><DTPOSTED>20260303<TRNAMT>+1,234.5<FITID>0001<MEMO><NAME>Deposit`,
    balance('20260331'),
  );
  expect(await read(Buffer.from(HEADER + text, 'latin1'))).toMatchObject({
    problems: [],
    statements: [
      { format: 'OFX', accountNumber: '000123', currency: 'USD', closing: { day: '2026-03-31', amount: -750n } },
    ],
    lines: [
      {
        bookedOn: '2026-03-02',
        amount: -1978n,
        bankReference: '0001',
        counterparty: 'AT&T Café',
        counterpartyAccount: '999',
        text: '5 € < 6 & a < b é',
      },
      { amount: 123450n, bankReference: '0001', text: 'Deposit' },
    ],
  });
});

test('version 2, with a bank account and a card, CDATA, comments and pending transactions', async () => {
  const reading = await read(`<?xml version="1.0" encoding="UTF-8"?><?OFX OFXHEADER="200" VERSION="220"?><OFX>
    <STMTRS><CURDEF>EUR</CURDEF><BANKACCTFROM><ACCTID>1</ACCTID></BANKACCTFROM></STMTRS>
    <CCSTMTRS><CURDEF>USD</CURDEF><CCACCTFROM><ACCTID>XXXX1234</ACCTID></CCACCTFROM><BANKTRANLIST>
    <!-- <STMTTRN><TRNAMT>1</TRNAMT></STMTTRN> -->
    <STMTTRN><DTPOSTED>20260302</DTPOSTED><TRNAMT>-.5</TRNAMT><FITID/><PAYEE><NAME>Shop</NAME></PAYEE>
      <MEMO><![CDATA[<b> &amp;]]> é</MEMO></STMTTRN></BANKTRANLIST>
    <BANKTRANLISTP><STMTTRNP><TRNAMT>-9</TRNAMT></STMTTRNP></BANKTRANLISTP></CCSTMTRS></OFX>`);
  expect(reading).toMatchObject({
    problems: [],
    pending: 1,
    statements: [
      { accountNumber: '1', currency: 'EUR', lines: [] },
      {
        accountNumber: 'XXXX1234',
        lines: [{ amount: -50n, bankReference: null, counterparty: 'Shop', text: '<b> &amp; é' }],
      },
    ],
  });
});

test('an amount under CURRENCY is converted, and one under ORIGCURRENCY has been', async () => {
  const [converted, original] = ['CURRENCY', 'ORIGCURRENCY'].map(
    (name) => `<${name}><CURRATE>0.00675<CURSYM>JPY</${name}>`,
  );
  expect(await linesOf(file(transaction('-1001', converted) + transaction('-6.76', original)))).toMatchObject([
    { amount: -676n, instructed: { amount: 1001n, currency: 'JPY' } },
    { amount: -676n, instructed: null },
  ]);
});

test('a balance from after the period does not close it', async () => {
  expect((await read(file(transaction('1'), balance('20260415')))).statements).toMatchObject([{ closing: null }]);
});

test('a file that names no currency takes the chosen one', async () => {
  const text = file(transaction('1')).replace('USD', '');
  expect((await read(text)).problems).toEqual(['The file names no currency. Choose one.']);
  expect(await linesOf(text, { currency: 'JPY' })).toMatchObject([{ amount: 1n }]);
});

test.each([
  [file(transaction('1,234')), 'Line 3: USD has 2 decimals, but 1.234 has more.'],
  [file(transaction('')), 'Line 3: The transaction has no TRNAMT.'],
  [file(transaction('1', '<CORRECTFITID>7')), 'corrects an earlier transaction'],
  [file(transaction('1')).slice(0, -20), 'it was cut short'],
])('problem %#', async (text, message) => {
  expect((await read(text)).problems).toEqual([expect.stringContaining(message)]);
});

test("without a statement, the bank's message is repeated only if its status is an error", async () => {
  const status = (code: number, message: string) => `<STATUS><CODE>${code}<MESSAGE>${message}</STATUS>`;
  const problemsOf = async (...parts: string[]) => (await read(`<OFX>${parts.join('')}</OFX>`)).problems;
  const none = 'This OFX file holds no statement of a bank account or a card.';
  expect(await problemsOf(status(0, 'Success'))).toEqual([none]);
  expect(await problemsOf(status(2003, 'Account not found'), status(0, 'Success'))).toEqual([
    `${none} The bank's message is: Account not found`,
  ]);
  expect(await problemsOf(status(0, 'Success'), '<INVSTMTRS><CURDEF>USD</INVSTMTRS>')).toEqual([
    "This OFX file is an investment account's statement, which cannot be read. Download its cash transactions as CSV.",
  ]);
});

test('the header may lack its first line, as some converters write it', async () => {
  expect(await linesOf(`DATA:OFXSGML\nENCODING:UTF-8\n${file(transaction('1'))}`)).toMatchObject([{ amount: 100n }]);
});
