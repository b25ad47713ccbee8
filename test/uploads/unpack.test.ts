import { type Zippable, zipSync } from 'fflate';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { upload } from './images';

const world = useWorld();
let firm: Firm;
beforeAll(async () => {
  firm = await world.newFirm();
});

const TEXT = 'Date,Description,Amount\n2025-03-03,Müller 5 €,-1.50\n';
const FILE = Buffer.from(TEXT);

async function preview(bytes: Uint8Array, encoding?: string) {
  const { previewBankStatement: found } = await firm.query(
    `query ($id: ID!, $encoding: String) {
      previewBankStatement(uploadId: $id, currency: "EUR", encoding: $encoding) { lines { text } problems { message } }
    }`,
    { id: (await upload(firm, bytes)).id, encoding },
  );
  return found.problems[0]?.message ?? found.lines[0].text;
}

function changed(files: Zippable, change: (zip: Buffer) => void) {
  const zip = Buffer.from(zipSync(files));
  change(zip);
  return zip;
}

const directoryOf = (zip: Buffer) => zip.lastIndexOf('PK\x01\x02');
const many = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.csv`, FILE]));

test.each<[string, Uint8Array, string | undefined]>([
  ['UTF-8', FILE, undefined],
  ['UTF-8 with a mark, whatever was chosen', Buffer.from(`\ufeff${TEXT}`), 'windows-1252'],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), undefined],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16(), undefined],
  ['windows-1252', Buffer.from(TEXT.replace('€', '\x80'), 'latin1'), 'windows-1252'],
  [
    "a ZIP with macOS's extras",
    zipSync({ folder: { 'a.csv': FILE, '.DS_Store': Buffer.alloc(9) }, '__MACOSX/._a.csv': Buffer.alloc(9) }),
    undefined,
  ],
])('reads %s', async (_, bytes, encoding) => {
  expect(await preview(bytes, encoding)).toBe('Müller 5 €');
});

test('names the line that does not decode, and an unknown encoding', async () => {
  expect(await preview(Buffer.from(TEXT, 'latin1'))).toMatch(/^Line 2 is not UTF-8 text/);
  expect(await preview(FILE, 'Klingon')).toMatch(/"Klingon" is unknown/);
});

test.each<[string, () => Uint8Array, RegExp]>([
  ['is cut short', () => zipSync({ 'a.csv': FILE }).subarray(0, 60), /damaged/],
  [
    'has a changed digit',
    () => changed({ 'a.csv': [FILE, { level: 0 }] }, (zip) => zip.write('9', zip.indexOf('1.50'))),
    /damaged/,
  ],
  [
    'is larger than it says',
    () => changed({ 'a.csv': Buffer.alloc(100_000, 'a') }, (zip) => zip.writeUInt32LE(10, directoryOf(zip) + 24)),
    /damaged/,
  ],
  [
    'unpacks to too much',
    () => changed({ 'a.csv': FILE }, (zip) => zip.writeUInt32LE(25 * 2 ** 20 + 1, directoryOf(zip) + 24)),
    /25 MiB/,
  ],
  ['has too many files', () => zipSync(many(2_001), { level: 0 }), /2000 files/],
  ['has a password', () => changed({ 'a.csv': FILE }, (zip) => zip.writeUInt16LE(1, directoryOf(zip) + 8)), /password/],
  [
    'holds another',
    () => zipSync({ 'inner.zip': zipSync({ 'a.csv': FILE }) }),
    /"inner.zip" in the ZIP is not a text file/,
  ],
  ['is empty', () => zipSync({}), /no file/],
  ['is a workbook', () => zipSync({ '[Content_Types].xml': FILE }), /Save its sheet as CSV/],
])('refuses a ZIP that %s', async (_, make, message) => {
  expect(await preview(make())).toMatch(message);
});
