import { readFileSync } from 'node:fs';
import { useWorld } from '../support/world';
import { expectSoundBooks, Files } from './files';

const world = useWorld();

const guide = readFileSync('docs/guides/moving-in.md', 'utf8');
const examples = (language: string) =>
  [...guide.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, text]) => text!);

test("the guide's files and requests move a firm in, and leave nothing in opening-balances", async () => {
  const firm = await world.newFirm();
  const [customers, invoices, balances] = examples('csv');
  await new Files(firm, 'CUSTOMERS').import(customers!);

  const { uploadId } = await new Files(firm, 'OPEN_INVOICES').input(invoices!);
  const [preview, mutation] = examples('graphql').map((text) => text.replace('<upload id>', uploadId));
  expect((await firm.query(preview!)).previewSpreadsheetImport).toMatchObject({
    added: 3,
    problems: [],
    totals: [{ debit: { amount: '1600.00' } }],
  });
  expect((await firm.query(mutation!)).importSpreadsheet.import).toMatchObject({ status: 'COMPLETED', added: 3 });

  await new Files(firm, 'OPENING_BALANCES').import(balances!);
  expect(await firm.balances()).toEqual({
    cash: '8000.00',
    'accounts-receivable': '1600.00',
    'customer-credit': '100.00',
    '0320': '12000.00',
    'tax-payable': '950.00',
    '0800': '20550.00',
  });
  await expectSoundBooks(world, firm);
});
