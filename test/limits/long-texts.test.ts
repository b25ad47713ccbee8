// All tenants share a thread. Each of these would hold it for minutes if its time grew with the square of a text's length.
import { newBank } from '../banking/bank';
import { erase, exportOf } from '../erasure/support';
import { csv, Files } from '../moving-in/files';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { upload } from '../uploads/images';
import { times } from './documents';

const world = useWorld();
let firm: Firm;
beforeEach(async () => (firm = await world.newFirm()));

const CELL_BYTES = 250_000;
const ROWS = 6;

/** Normalising must sort every one of the second half before all of the first. */
const accents = (bytes: number) => `李${'\u0301'.repeat(bytes / 4)}${'\u0316'.repeat(bytes / 4)}`;

test("a webhook's URL is refused before it is parsed", async () => {
  const input = { url: `http://${accents(4 * CELL_BYTES)}.invalid` };
  expect((await firm.attempt('createWebhookEndpoint', input)).userErrors).toMatchObject([{ field: ['input', 'url'] }]);
}, 30_000);

test.each([
  ['digits', `${'1'.repeat(CELL_BYTES)} x`],
  ['accents', accents(CELL_BYTES)],
  ['short lines', `"a,b${'\nc'.repeat(CELL_BYTES / 2)}"`],
])('a footer of %s among open invoices is passed over', async (_name, footer) => {
  await firm.customer({ name: 'Acme' });
  const file = csv('Number,Customer,Date,Total', '1,Acme,2025-12-01,10.00', ...times(ROWS, () => footer));
  const { added, skipped, bad } = await new Files(firm, 'OPEN_INVOICES').preview(file);
  expect({ added, others: skipped + bad }).toEqual({ added: 1, others: ROWS });
});

test("an account's name of brackets is a bad row", async () => {
  const rows = times(ROWS, (index) => `${1000 + index},${'('.repeat(CELL_BYTES)},Asset,1.00`);
  const { bad } = await new Files(firm, 'OPENING_BALANCES').preview(csv('Code,Name,Type,Debit', ...rows));
  expect(bad).toBe(ROWS);
});

test("a bank's reference of zeros and a text of accents are imported", async () => {
  const rows = times(ROWS, (index) => [
    `2026-01-15,-${index + 1}.00,Fee,${'0'.repeat(CELL_BYTES)}x${index}`,
    `2026-01-16,-${index + 1}.00,${accents(CELL_BYTES)},${index + 1}`,
  ]);
  const file = csv('Date,Amount,Description,Transaction id', ...rows.flat());
  expect(await (await newBank(firm)).import(file)).toMatchObject({ added: 2 * ROWS });
});

test('a customer is found anywhere in a long line of an upload, and only that part of it is exported', async () => {
  const { id } = await firm.customer({ name: 'Zelda Quill' });
  const { id: uploadId } = await upload(firm, `${'x'.repeat(9_994)} Zelda Quill ${accents(8 * CELL_BYTES)}`);
  const exported = (await exportOf(firm, id))[`found-by-name/${uploadId}.txt`];
  expect(exported).toContain('Zelda Quill');
  expect(exported!.length).toBeLessThan(30_000);
  await erase(firm, id);
  expect((await firm.fetch(`/uploads/${uploadId}`)).status).toBe(404);
});
