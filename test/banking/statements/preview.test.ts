import { zipSync } from 'fflate';
import type { Firm } from '../../support/firm';
import { useWorld } from '../../support/world';
import { upload } from '../../uploads/images';
import { newBank } from '../bank';
import { camt, IBAN, mt940, ofx, OTHER_IBAN } from '../files';

const world = useWorld();
let firm: Firm;
beforeEach(async () => {
  firm = await world.newFirm();
});

const LINES = [
  { on: '2026-03-02', cents: 12_345, text: 'INV-1 Café' },
  { on: '2026-03-03', cents: -50, text: 'Parking' },
];
const SHOWN = [
  { bookedOn: '2026-03-02', amount: { amount: '123.45', currency: 'USD' }, text: 'INV-1 Café' },
  { bookedOn: '2026-03-03', amount: { amount: '-0.50', currency: 'USD' }, text: 'Parking' },
];
const PREVIEW = `query ($uploadId: ID!, $encoding: String, $bankAccountId: ID, $offset: Int, $limit: Int) {
  previewBankStatement(uploadId: $uploadId, encoding: $encoding, bankAccountId: $bankAccountId, offset: $offset, limit: $limit) {
    lines { bookedOn amount { amount currency } text } lineCount problems { code field message }
    accounts { format number firstDay lastDay moneyIn { amount } moneyOut { amount } openingBalance { amount } closingBalance { amount } }
  } }`;

async function preview(file: string | Uint8Array, variables: object = {}) {
  const { id: uploadId } = await upload(firm, file);
  return (await firm.query(PREVIEW, { uploadId, ...variables })).previewBankStatement;
}

test.each([
  ['CAMT_053', camt],
  ['MT940', mt940],
  ['OFX', ofx],
])('%s is recognised from its content, also in UTF-16', async (format, write) => {
  const text = write(LINES, { opening: 100 });
  for (const file of [text, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    expect(await preview(file)).toMatchObject({ lines: SHOWN, problems: [], accounts: [{ format, number: IBAN }] });
  }
});

test("a ZIP's statements are added up, and its lines can be read in parts", async () => {
  const zip = zipSync({
    'a.xml': Buffer.from(camt([{ on: '2026-03-04', cents: 5, text: 'Interest' }], { opening: 12_395 })),
    'b.xml': Buffer.from(camt(LINES, { opening: 100 })),
  });
  expect(await preview(zip, { offset: 1, limit: 1 })).toEqual({
    lines: [SHOWN[0]],
    lineCount: 3,
    problems: [],
    accounts: [
      {
        format: 'CAMT_053',
        number: IBAN,
        firstDay: '2026-03-02',
        lastDay: '2026-03-04',
        moneyIn: { amount: '123.50' },
        moneyOut: { amount: '0.50' },
        openingBalance: { amount: '1.00' },
        closingBalance: { amount: '124.00' },
      },
    ],
  });
});

test('a statement that does not add up still shows its lines, and is named', async () => {
  expect(await preview(zipSync({ 'march.sta': Buffer.from(mt940(LINES, { closing: 1 })) }))).toMatchObject({
    lines: SHOWN,
    problems: [{ code: 'AMOUNT_MISMATCH', message: expect.stringMatching(/^march.sta: The statement of 2026-03-03/) }],
  });
});

test('text that does not decode asks for its encoding', async () => {
  const file = Buffer.from(mt940(LINES), 'latin1');
  expect(await preview(file)).toMatchObject({ lines: [], problems: [{ field: ['encoding'] }] });
  expect(await preview(file, { encoding: 'windows-1252' })).toMatchObject({ lines: SHOWN, problems: [] });
});

test('for a bank account, it has the problems that the import would have', async () => {
  const bank = await newBank(firm);
  expect((await preview(camt(LINES), { bankAccountId: bank.id })).problems).toEqual([]);
  const foreign = camt(LINES, { account: OTHER_IBAN });
  const { problems } = await preview(foreign, { bankAccountId: bank.id });
  expect(problems).toMatchObject([
    { field: ['bankAccountId'], message: (await bank.attempt(foreign)).userErrors[0].message },
  ]);
});

test("another tenant's upload and bank account are not found", async () => {
  const other = await world.newFirm();
  const [{ id: uploadId }, bank] = [await upload(other, camt(LINES)), await newBank(other)];
  for (const [field, variables] of Object.entries({
    uploadId: { uploadId },
    bankAccountId: { bankAccountId: bank.id },
  })) {
    expect(await preview(camt(LINES), variables)).toMatchObject({
      lines: [],
      problems: [{ code: 'NOT_FOUND', field: [field] }],
    });
  }
});
