import { zipSync } from 'fflate';
import { addDays, parseDay } from '../../src/platform/values/dates';
import type { Firm } from '../support/firm';
import { holdHeadLock } from '../support/locks';
import { useWorld } from '../support/world';
import { upload } from '../uploads/images';
import { ecbXml, firmWithRates, problemsOf, rateEvents, ratesOf, storedRates } from './books';

const world = useWorld();

const HISTORY = 'Date,USD,JPY,CYP,ISK,\n2024-01-15,1.25,160.5,N/A,150,\n2024-01-12,1.2,159,0.58,N/A,\n';
const XML = ecbXml({
  '2024-01-15': { USD: '1.2500', JPY: '160.50', ISK: '150.00' },
  '2024-01-12': { USD: '1.2', JPY: '159', CYP: '0.58' },
});
const STORED = [
  'USD 2024-01-15 1.25',
  'JPY 2024-01-15 160.5',
  'ISK 2024-01-15 150',
  'USD 2024-01-12 1.2',
  'JPY 2024-01-12 159',
];

async function importFile(firm: Firm, file: string | Uint8Array, more: object = {}) {
  return firm.attempt('importExchangeRates', { uploadId: (await upload(firm, file)).id, ...more });
}

test.each([
  ['XML', XML],
  ['CSV', HISTORY],
  ['ZIP', zipSync({ 'eurofxref-hist.csv': new Uint8Array(Buffer.from(HISTORY)) })],
  [
    'CSV as the daily file spells it',
    'Date, USD, JPY, ISK, \n15 January 2024, 1.2500, 160.50, 150.00, \n12 January 2024, 1.2, 159, N/A, \n',
  ],
  [
    'CSV from a German spreadsheet, with a title and an empty row',
    '\ufeffEZB-Kurse;;;\r\nDatum;usd;jpy;isk\r\n15.01.2024;1,25;160,5;150\r\n;;;\r\n12.01.2024;1,2;159;N/A\r\n',
  ],
  [
    'CSV from an American spreadsheet, in UTF-16',
    Buffer.from('\ufeffDate\tUSD\tJPY\tISK\r\n1/15/24\t1.25\t160.5\t150\r\n1/12/24\t1.2\t159\t#N/A\r\n', 'utf16le'),
  ],
])('%s gives the same rates, once', async (_name, file) => {
  const firm = await firmWithRates(world, 'EUR');
  expect(await importFile(firm, file)).toMatchObject({ userErrors: [], changed: 5 });
  expect(await storedRates(firm)).toEqual(STORED);
  expect((await importFile(firm, file)).changed).toBe(0);
});

test('another currency is crossed through the euro to ten digits, on the days that it is quoted', async () => {
  const [yen, krona] = [await firmWithRates(world, 'JPY'), await firmWithRates(world, 'ISK')];
  await importFile(yen, HISTORY);
  await importFile(krona, HISTORY);
  expect(await storedRates(yen)).toEqual([
    'USD 2024-01-15 0.007788161994',
    'ISK 2024-01-15 0.9345794393',
    'EUR 2024-01-15 0.006230529595',
    'USD 2024-01-12 0.007547169811',
    'EUR 2024-01-12 0.006289308176',
  ]);
  expect(await storedRates(krona)).toEqual([
    'USD 2024-01-15 0.008333333333',
    'JPY 2024-01-15 1.07',
    'EUR 2024-01-15 0.006666666667',
  ]);
});

test('a rate entered by hand stays, unless the import is told to replace it', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-15 1.3');
  expect(await importFile(firm, XML)).toMatchObject({ changed: 4, skippedAsManual: 1, skippedAsClosed: 0 });
  expect(await storedRates(firm)).toContain('USD 2024-01-15 1.3');
  expect(await importFile(firm, XML, { replaceManual: true })).toMatchObject({ changed: 1, skippedAsManual: 0 });
  expect((await rateEvents(firm)).at(-1)).toMatchObject({ source: 'ECB', changes: [{ old: '1.3', new: '1.25' }] });
});

test('an import fills the gaps of a closed period, and leaves out what would change it', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.1');
  await firm.mutate('closePeriod', { through: '2024-01-14' });
  expect(await importFile(firm, XML)).toMatchObject({ changed: 4, skippedAsClosed: 1 });
  expect(await storedRates(firm)).toEqual([
    ...STORED.filter((rate) => rate !== 'USD 2024-01-12 1.2'),
    'USD 2024-01-01 1.1',
  ]);
});

test.each([
  ['closed_through', '2024-01-14', 'PERIOD_CLOSED'],
  ['currency', 'GBP', 'EDIT_CONFLICT'],
])('an import that waits for the lock while %s changes leaves nothing', async (column, value, code) => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.1');
  const lock = await holdHeadLock(world, firm.tenantId);
  const importing = importFile(firm, XML);
  await lock.waiters(1);
  await world.sql(`UPDATE tenants SET ${column} = $2 WHERE id = $1`, [firm.tenantId, value]);
  await lock.release();
  expect((await importing).userErrors).toMatchObject([{ code }]);
  expect(await storedRates(firm)).toEqual(['USD 2024-01-01 1.1']);
});

test('a long history is logged by its count, and what it replaces one by one', async () => {
  const firm = await firmWithRates(world, 'EUR');
  await importFile(firm, 'Date,USD\n2020-01-01,1.1\n');
  const rows = Array.from({ length: 600 }, (_, offset) => `${addDays(parseDay('2020-01-01'), offset)},1.2,130.5`);
  expect((await importFile(firm, ['Date,USD,JPY', ...rows].join('\n'))).changed).toBe(1200);
  expect((await rateEvents(firm)).slice(1)).toMatchObject([
    { changes: [], unlistedAdditions: 1199 },
    { changes: [{ on: '2020-01-01', old: '1.1', new: '1.2' }], unlistedAdditions: 0 },
  ]);
  await firm.mutate('setExchangeRates', ratesOf('JPY 2020-01-02 131'));
  expect(await problemsOf(world, firm)).toEqual([]);
});

test('a date that can be read in two ways is asked about', async () => {
  const firm = await firmWithRates(world, 'EUR');
  const file = 'Date,USD\n03/04/2024,1.0783\n';
  expect((await importFile(firm, file)).userErrors).toMatchObject([{ field: ['input', 'layout', 'dateOrder'] }]);
  await importFile(firm, file, { layout: { dateOrder: 'DAY_FIRST' } });
  expect(await storedRates(firm)).toEqual(['USD 2024-04-03 1.0783']);
});

test.each([
  ['EUR', XML.slice(0, -30), 'The XML is damaged or incomplete'],
  ['EUR', XML.replace('1.2500', '1,25'), 'Line 4: "1,25" is not a plain number'],
  ['EUR', '<a>'.repeat(100), 'The XML is nested more deeply'],
  ['EUR', `<a ${Array.from({ length: 50_000 }, (_, index) => `b${index}=""`).join(' ')}/>`, 'The XML has a longer tag'],
  ['EUR', '<Document><Stmt/></Document>', 'The file has no rates'],
  ['EUR', 'Date,Currency,Rate\n2024-01-15,USD,1.25\n', 'The file has no rates'],
  ['EUR', HISTORY.replace('159', 'soon'), 'Line 3: "soon" in column 3 ("JPY") is not a number'],
  ['EUR', HISTORY.replace('159', '0'), 'JPY on 2024-01-12 is 0'],
  ['EUR', HISTORY.replace('01-12', '01-15'), 'USD has two rates on 2024-01-15'],
  ['EUR', 'Date,EUR,JPY\n2024-01-15,0.8,128.4\n', 'must be for one euro'],
  ['KWD', HISTORY, 'no rate for KWD'],
])('a bad file is refused whole (%#)', async (currency, file, message) => {
  const firm = await firmWithRates(world, currency);
  expect((await importFile(firm, file)).userErrors).toMatchObject([
    { code: 'INVALID_INPUT', message: expect.stringContaining(message) },
  ]);
  expect(await storedRates(firm)).toEqual([]);
});

test("another tenant's upload is not found", async () => {
  const { id: uploadId } = await upload(await world.newFirm(), XML);
  expect(await (await world.newFirm()).refusal('importExchangeRates', { uploadId })).toBe('NOT_FOUND');
});
