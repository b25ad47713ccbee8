import { IBAN, OTHER_IBAN } from '../files';
import { linesOf, read } from './read';

const statement = (fields: string[], closing: string, opening = ':60F:C251230EUR0,') =>
  [':20:STARTUMS', ':25:37040044/532013000', ':28C:1/1', opening, ...fields, closing, '-', ''].join('\r\n');
const withText = async (...lines: string[]) =>
  (await linesOf(statement([':61:260102C1,NTRFNONREF', `:86:${lines.join('\r\n')}`], ':62F:C260102EUR1,')))[0];

test('RC is a debit and RD a credit, with or without a letter of the currency', async () => {
  const marks = ['C1,', 'D2,5', 'CR4,00', 'DR8,', 'RC16,', 'RD32,', 'RCR64,', 'RDR128,'];
  const lines = await linesOf(
    statement(
      marks.map((mark) => `:61:260102${mark}NMSCNONREF`),
      ':62F:C260102EUR74,50',
    ),
  );
  expect(lines.map(({ amount }) => amount)).toEqual([100n, -250n, 400n, -800n, -1600n, 3200n, -6400n, 12800n]);
  expect(lines.map(({ isReturn }) => isReturn)).toEqual([false, false, false, false, true, true, true, true]);
});

test('an entry may lack its type, or have a space before it', async () => {
  const entries = ['C1,NONREF', 'C2,//BANK-2', 'C4, NTRFOWN-4//BANK-4'].map((rest) => `:61:260102${rest}`);
  expect(await linesOf(statement(entries, ':62F:C260102EUR7,'))).toMatchObject([
    { amount: 100n, endToEndId: null, bankReference: null },
    { amount: 200n, endToEndId: null, bankReference: 'BANK-2' },
    { amount: 400n, endToEndId: 'OWN-4', bankReference: 'BANK-4' },
  ]);
});

test('the entry date takes the year that is nearest to the value date, and 30 February is its last day', async () => {
  const dates = ['2512310102', '2601021231', '260105', '2602300302', '2402300229'];
  const lines = await linesOf(
    statement(
      dates.map((date) => `:61:${date}C1,NMSC`),
      ':62F:C260302EUR5,',
    ),
  );
  expect(lines.map(({ valueOn, bookedOn }) => [valueOn, bookedOn])).toEqual([
    ['2025-12-31', '2026-01-02'],
    ['2026-01-02', '2025-12-31'],
    ['2026-01-05', '2026-01-05'],
    ['2026-02-28', '2026-03-02'],
    ['2024-02-29', '2024-02-29'],
  ]);
});

test("an account's first statement may open on no day", async () => {
  const first = statement([':61:260102C1,NMSC'], ':62F:C260102EUR1,', ':60F:C000000EUR0,00');
  expect(await linesOf(first)).toMatchObject([{ amount: 100n }]);
});

test('German subfields, wrapped within words and within their own numbers', async () => {
  const line = await withText(
    '166?00GUTSCHRIFT?109310?20EREF+PO-7?21SVWZ+Rechnung INV-0017, INV?2',
    `2-0018?30BYLADEM1001?31${OTHER_IBAN}?32Müller und Söhne Maschinenb?`,
    '33au GmbH',
  );
  expect(line).toMatchObject({
    text: 'Rechnung INV-0017, INV-0018',
    endToEndId: 'PO-7',
    counterparty: 'Müller und Söhne Maschinenbau GmbH',
    counterpartyAccount: OTHER_IBAN,
  });
  expect(await withText('051?00GUTSCHRIFT?20Miete?21INV-0017')).toMatchObject({ text: 'Miete INV-0017' });
  expect(await withText('109?00RUECKLASTSCHRIFT?20EREF+NOTPROVIDED?21INV-0017')).toMatchObject({
    text: 'RUECKLASTSCHRIFT EREF+NOTPROVIDED INV-0017',
    isReturn: true,
  });
});

test('code words, with the amount that was sent and the fee', async () => {
  const paid = { counterparty: 'Jansen BV', counterpartyAccount: OTHER_IBAN, text: 'INV/2026/17', endToEndId: 'PO-7' };
  expect(
    await withText(`/EREF/PO-7//CNTP/${OTHER_IBAN}/BYLADEM1/Jansen BV///REMI/USTD//IN`, 'V/2026/17/'),
  ).toMatchObject(paid);
  expect(
    await withText(
      `/TRTP/SEPA/IBAN/${OTHER_IBAN}/NAME/Jansen BV/REMI/INV/2026/17/EREF/PO-7`,
      '/OCMT/USD1,20//CHGS/EUR0,10/',
    ),
  ).toMatchObject({ ...paid, instructed: { amount: 120n, currency: 'USD' }, charges: 10n });
});

test('free text is joined within a word only after a full line, which may continue like a tag', async () => {
  expect((await withText(`${'x'.repeat(58)} INV-00`, '17', 'INV-0018'))!.text).toBe(
    `${'x'.repeat(58)} INV-0017 INV-0018`,
  );
  expect((await withText(`${'x'.repeat(62)} 13`, ':20:11 INV-1'))!.text).toBe(`${'x'.repeat(62)} 13:20:11 INV-1`);
});

test('statements in SWIFT envelopes, of several accounts and pages', async () => {
  const enveloped = (account: string, ...fields: string[]) =>
    `{1:F01BANKDEFFXXXX0000000000}{2:O940BANKDEFFXXXXN}{4:\n:20:1\n:25:${account}\n${fields.join('\n')}\n-}{5:}`;
  const { statements, problems } = await read(
    enveloped(IBAN, ':60F:D260101EUR5,', ':61:260102D1,NCHGNONREF//B-1', ':62M:D260102EUR6,') +
      enveloped(IBAN, ':60M:D260102EUR6,', ':61:260102D1,NCHGNONREF', ':62F:D260102EUR7,', ':86:Our new prices') +
      enveloped(OTHER_IBAN, ':60F:C260101JPY0,', ':61:260102C500,NTRF', ':62F:C260102JPY500,'),
  );
  expect(problems).toEqual([]);
  expect(statements).toMatchObject([
    { accountNumber: IBAN, opening: { amount: -500n }, hasNextPage: true, lines: [{ bankReference: 'B-1' }] },
    { closing: { day: '2026-01-02', amount: -700n }, hasNextPage: false, lines: [{ bankReference: null, text: '' }] },
    { accountNumber: OTHER_IBAN, currency: 'JPY', lines: [{ amount: 500n }] },
  ]);
});

test.each([
  [statement([':61:260102C1,NTRF'], ':62F:C260102EUR2,'), 'give 1.00 EUR, but its closing balance is 2.00 EUR'],
  [statement([':61:260102C1,NTRF'], ''), 'Line 4: The statement has no closing balance'],
  [statement([':61:260102C1,NTRF'], ':62F:C260102EUR1,', ''), 'Line 5: The statement has no opening balance'],
  [statement([':61:260102C1.000,00NTRF'], ':62F:C260102EUR1000,'), 'Line 5: "1.000,00" is not an amount.'],
  [statement([':61:260102X1,NTRF'], ':62F:C260102EUR1,'), 'Line 5: "260102X1,NTRF" is not an entry'],
  [statement([':61:260102C1 000,NTRF'], ':62F:C260102EUR1,'), 'Line 5: "260102C1 000,NTRF" is not an entry'],
  [statement([], ':62F:C260102USD0,'), 'opens in EUR, but closes in USD'],
  [statement([':61:260102C1,NTRF'], '', ':34F:EUR0,'), '(MT942), whose lines are not final'],
])('problem %#', async (text, message) => {
  expect((await read(text)).problems).toEqual([expect.stringContaining(message)]);
});
