import { unzipSync } from 'fflate';
import { ARCHIVE } from '../../src/features/accountant/archive';
import { printer } from '../../src/features/documents/printer';
import { serverTask } from '../../src/platform/access/principal';
import { beginExport } from '../../src/platform/exports/export';
import { pdfText } from '../documents/pdf-text';
import { BUYER, newSeller } from '../e-invoices/parties';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { dollarSales, rowsIn } from './books';

const world = useWorld();
afterEach(() => jest.restoreAllMocks());

const bytesAt = async (firm: Firm, path: string) => Buffer.from(await (await firm.fetch(path)).arrayBuffer());

function unzipped(zip: Buffer) {
  return Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

const archiveOf = async (firm: Firm, query = '') => unzipped(await bytesAt(firm, `/exports/archive.zip?${query}`));
const documentsIn = (files: object) => Object.keys(files).filter((name) => /^(invoices|credit-notes)\//.test(name));

test("it has the period's journal, reports and documents", async () => {
  const firm = await dollarSales(world);
  await firm.mutate('closePeriod', { through: '2025-01-31' });
  const files = await archiveOf(firm, 'from=2025-01-01&through=2025-01-31');
  const rowsOf = (name: string) => rowsIn(files[name]!);
  const amountsOf = (name: string) =>
    Object.fromEntries(
      rowsOf(`reports/${name}.csv`).map((row) => [row.account_number || row.account_name, row.amount]),
    );

  expect(String(files['README.txt'])).toContain('Period: 2025-01-01 through 2025-01-31\nThe period is closed.');
  expect(new Set(rowsOf('journal.csv').map((row) => row.effective_on))).toEqual(new Set(['2025-01-10', '2025-01-20']));
  expect(rowsOf('journal.csv')[0]).toMatchObject({ account_code: 'accounts-receivable', account_number: '1400' });
  expect(rowsOf('general-ledger.csv')).toContainEqual(
    expect.objectContaining({ row: 'revaluation', converted_debit: '32.70' }),
  );
  expect(String(files['journal.hledger'])).toMatch(
    /^account revenues:revenue {2}; number: 8400$[^]*^P 2025-01-31 EUR 1.05 USD$/m,
  );
  // Made long after the period.
  expect(rowsOf('customers.csv')).toMatchObject([{ name: "'=Dollar Inc" }]);

  // 370.37 in the bank and 571.52 owed, for sales of 909.18.
  expect(amountsOf('consolidated-EUR/income-statement')).toMatchObject({
    8400: '909.18',
    'Exchange gain': '32.71',
    'Net income': '941.89',
  });
  expect(amountsOf('consolidated-EUR/balance-sheet')).toMatchObject({
    990: '370.37',
    1400: '571.52',
    'Current year earnings': '941.89',
  });
  expect(amountsOf('USD/income-statement')).toMatchObject({ 8400: '1000.10' });
  expect(rowsOf('reports/consolidated-EUR/trial-balance.csv').at(-1)).toMatchObject({
    debit: '941.89',
    credit: '941.89',
  });
  expect(rowsOf('reports/consolidated-EUR/aging.csv')).toMatchObject([
    { customer_name: "'=Dollar Inc", total: '571.52' },
  ]);
  expect(rowsOf('reports/USD/tax.csv')).toMatchObject([{ net_base: '1000.10' }]);
  expect(rowsOf('reports/consolidated-EUR/tax.csv')).toMatchObject([{ net_base: '909.18' }]);

  expect(documentsIn(files)).toEqual([1, 2, 3].map((number) => `invoices/Invoice-INV-00000${number}.pdf`));
  expect(await pdfText(files['invoices/Invoice-INV-000001.pdf']!)).not.toMatch(/Paid|Credited/);
  const february = await archiveOf(firm, 'from=2025-02-01&through=2025-02-28&spreadsheet=de-DE');
  expect(documentsIn(february)).toEqual(['credit-notes/Credit-note-CN-000001.pdf']);
  expect(String(february['README.txt'])).toContain('not closed');
  expect(String(february['reports/USD/income-statement.csv'])).toContain(';Net income;-110,00\r\n');
});

test('documents are the very bytes that were handed out, and drafts and imported invoices have none', async () => {
  const firm = await newSeller(world);
  const customerId = (await firm.customer(BUYER)).id;
  const { id } = await firm.invoice({ customerId });
  await firm.draft({ customerId });
  const imported = {
    customerId,
    number: 'OLD-1',
    amountDue: usd('5'),
    effectiveOn: '2025-01-01',
    issuedOn: '2025-01-01',
    dueOn: '2025-01-31',
  };
  await firm.query('mutation ($imports: [InvoiceImport!]!) { importInvoices(imports: $imports) { replayed } }', {
    imports: [{ idempotencyKey: 'old', input: imported }],
  });
  const pdf = await bytesAt(firm, `/documents/${id}.pdf?version=original`);
  const xml = await bytesAt(firm, `/documents/${id}/peppol.xml`);
  await firm.mutate('updateTenant', { name: 'Renamed' });

  const files = await archiveOf(firm);
  expect(documentsIn(files).map((name) => files[name])).toEqual([pdf, xml]);
  expect(rowsIn(files['invoices.csv']!).map(({ number }) => number)).toEqual(['INV-000001', 'OLD-1']);
});

test("it has the e-invoices in a customer's format, also those that were never downloaded or emailed", async () => {
  const firm = await newSeller(world);
  const customerId = (await firm.customer({ ...BUYER, eInvoiceFormat: 'PEPPOL_UBL' })).id;
  const { id } = await firm.invoice({ customerId });
  await firm.mutate('issueCreditNote', { invoiceId: id });
  const { eInvoice } = await firm.read('Invoice', id, 'eInvoice(format: PEPPOL_UBL) { xml }');

  const files = await archiveOf(firm);
  expect(documentsIn(files).filter((name) => name.endsWith('.xml'))).toEqual([
    'invoices/Invoice-INV-000001-peppol.xml',
    'credit-notes/Credit-note-CN-000001-peppol.xml',
  ]);
  expect(String(files['invoices/Invoice-INV-000001-peppol.xml'])).toBe(eInvoice.xml);
  expect(documentsIn(await archiveOf(firm))).toEqual(documentsIn(files));
});

test('it shows one moment, and prints only as far as it is read', async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer()).id;
  await firm.invoice({ customerId });
  const printed = jest.spyOn(printer, 'printInTurn');
  const principal = serverTask(firm.tenantId, 'operator');
  const chunks = await beginExport(world.server.services.database, ARCHIVE, {
    principal,
    services: world.server.services,
  });
  await firm.invoice({ customerId });
  expect(printed).not.toHaveBeenCalled();

  const parts = [];
  for await (const chunk of chunks) parts.push(Buffer.from(chunk));
  const files = unzipped(Buffer.concat(parts));
  expect(documentsIn(files)).toHaveLength(1);
  for (const name of ['journal.csv', 'general-ledger.csv', 'invoices.csv', 'reports/USD/trial-balance.csv']) {
    expect(String(files[name])).toContain('100.00');
    expect(String(files[name])).not.toMatch(/200\.00|INV-000002/);
  }
});

test('one that fails midway breaks off', async () => {
  const firm = await world.newFirm();
  await firm.invoice();
  jest.spyOn(printer, 'printInTurn').mockRejectedValue(new Error('The printer is broken.'));
  await expect(bytesAt(firm, '/exports/archive.zip')).rejects.toThrow('terminated');
});
