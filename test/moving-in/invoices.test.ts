import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { csv, expectSoundBooks, Files, LAST_DAY } from './files';

const world = useWorld();
let firm: Firm;
let files: Files;
beforeEach(async () => {
  firm = await world.newFirm();
  files = new Files(firm, 'OPEN_INVOICES');
  await new Files(firm, 'CUSTOMERS').import(csv('Id,Name,Terms', 'C1,Acme,10', 'C2,Müller GmbH,'));
});

async function stored() {
  const invoices = await firm.list('invoices', 'number issuedOn dueOn amountDue { amount currency } customer { name }');
  return invoices
    .map((each) =>
      [each.number, each.customer.name, each.issuedOn, each.dueOn, each.amountDue.amount, each.amountDue.currency].join(
        ' ',
      ),
    )
    .sort();
}

test.each([
  [
    "Xero's export, with a row for each line",
    csv(
      'ContactName,InvoiceNumber,Reference,InvoiceDate,DueDate,Total,TaxTotal,InvoiceAmountPaid,InvoiceAmountDue,Description,LineAmount,Currency,Type,Status',
      'Acme,X-9,,01/11/2025,30/11/2025,500.00,0,100.00,400.00,Design,300,GBP,Sales invoice,Awaiting Payment',
      'Acme,X-9,,01/11/2025,30/11/2025,500.00,0,100.00,400.00,Print,200,GBP,Sales invoice,Awaiting Payment',
      'Gone,X-10,,01/11/2025,30/11/2025,90,0,0,90,Filing,90,GBP,Sales invoice,Voided',
      'Gone,X-11,,01/11/2025,30/11/2025,90,0,90,0,Filing,90,GBP,Sales invoice,Paid',
      'Supplier,B-1,,01/11/2025,30/11/2025,70,0,0,70,Paper,70,GBP,Bill,Awaiting Payment',
    ),
    ['X-9 Acme 2025-11-01 2025-11-30 400.00 GBP'],
  ],
  [
    "QuickBooks' report, grouped by customer",
    csv(
      'Open Invoices Report,,,,,,',
      '"As of Dec 31, 2025",,,,,,',
      '',
      ',Date,Transaction type,Num,Term,Due date,Open balance',
      'Acme,,,,,,',
      'Müller GmbH,,,,,,',
      'Total for Müller GmbH,,,,,,$0.00',
      ',11/15/2025,Invoice,1001,Net 15,,"1,500.00"',
      'Total for Acme,,,,,,"$1,500.00"',
      'Müller GmbH,,,,,,',
      ',12/01/2025,Invoice,1002,Net 30,01/05/2026,20.50',
      'Total for Müller GmbH,,,,,,$20.50',
      ',TOTAL,,,,,"$1,520.50"',
    ),
    ['1001 Acme 2025-11-15 2025-11-30 1500.00 USD', '1002 Müller GmbH 2025-12-01 2026-01-05 20.50 USD'],
  ],
  [
    "Stripe's, whose customer is an id and whose amount due ignores payments",
    csv(
      'id,Amount Due,Currency,Customer,Date (UTC),Due Date (UTC),Number,Paid,Total,Status',
      'in_1,40.00,eur,C2,2025-12-02 09:15,2026-01-01 09:15,AB-0001,false,40.00,open',
      'in_2,55.00,eur,C2,2025-12-03 09:15,,AB-0002,true,55.00,paid',
    ),
    ['AB-0001 Müller GmbH 2025-12-02 2026-01-01 40.00 EUR'],
  ],
  [
    "a German list with part payments, and the customer's terms",
    csv(
      'Rechnungs-Nr.;Kunden-Nr.;Kunde;Datum;Brutto;Bezahlt;MwSt %',
      'RE-1;C1;ACME;14.12.2025;1.190,00 €;190,00 €;19%',
      'RE-2;C2;;15.12.2025;50,00 €;50,00 €;19',
      'Summe;;;;1.240,00 €;240,00 €;',
    ),
    ['RE-1 Acme 2025-12-14 2025-12-24 1000.00 EUR'],
  ],
  [
    'a French list',
    csv(
      "N° de facture;Client;Date;Date d'échéance;Total TTC;Reste à payer;Statut",
      'F1;Acme;20/12/2025;19/01/2026;1 200,00;200,00;Partiellement payée',
    ),
    ['F1 Acme 2025-12-20 2026-01-19 200.00 USD'],
  ],
  [
    'kinds of invoice that sound like credit, and one that was paid late',
    csv(
      'Nr,Kunde,Datum,Art,Betrag,Status',
      'A,Acme,2025-12-01,Anzahlungsrechnung,10,offen',
      'B,Acme,2025-12-01,Credit sale,20,open',
      'C,Acme,2025-12-01,Invoice,30,Paid late',
    ),
    ['A Acme 2025-12-01 2025-12-11 10.00 USD', 'B Acme 2025-12-01 2025-12-11 20.00 USD'],
  ],
  [
    "QuickBooks' report in several currencies",
    csv('Customer,Date,Num,Currency,Foreign open balance,Open balance', 'Acme,2025-12-01,1,EUR,100.00,108.00'),
    ['1 Acme 2025-12-01 2025-12-11 100.00 EUR'],
  ],
  [
    'a list with net and gross amounts, and the day of payment',
    csv(
      'No,Customer,Date,Amount,Amount incl. VAT,Date paid',
      'A,Acme,2025-12-01,100,119,',
      'B,Acme,2025-12-01,10,12,2025-12-20',
    ),
    ['A Acme 2025-12-01 2025-12-11 119.00 USD'],
  ],
])('reads %s', async (_name, file, invoices) => {
  await files.import(file);
  expect(await stored()).toEqual(invoices);
  expect(await files.import(file)).toMatchObject({ added: 0, known: invoices.length });
  await expectSoundBooks(world, firm);
});

test('a heading that begins like a total names its customer', async () => {
  await firm.customer({ name: 'Total Fitness' });
  const groups = ['Acme', 'Müller GmbH', 'Total Fitness'].flatMap((name, index) => [
    `${name},,,,`,
    `,A${index},2025-12-01,2025-12-15,10`,
  ]);
  await files.import(csv(',Num,Date,Due date,Balance', ...groups, 'Percentage of total,,,,100%'));
  expect((await stored())[2]).toBe('A2 Total Fitness 2025-12-01 2025-12-15 10.00 USD');
});

test('a row with another separator, and a 1 that may mean paid, are named', async () => {
  const rows = ['A1,Acme,2025-12-01,100,0', 'A2;Müller GmbH;2025-12-01;100;0', 'A3,Acme,2025-12-01,100,1'];
  expect(await files.refusals(csv('No,Customer,Date,Total,Paid', ...rows))).toEqual([
    expect.stringMatching(/^Line 3 .*another separator/),
    expect.stringMatching(/^Line 4 .*may be a yes or an amount/),
  ]);
});

test.each([
  ['S/H', 'S', 'H'],
  ['Type', 'SI', 'SC'],
])('credit without a minus is told by the column %s', async (heading, invoice, credit) => {
  const rows = [`A,Acme,2025-12-01,100,${invoice}`, `B,Acme,2025-12-01,20,${credit}`];
  const { totals } = await files.preview(csv(`No,Customer,Date,Balance,${heading}`, ...rows));
  expect(totals).toEqual([{ debit: usd('100.00'), credit: { amount: '20.00' } }]);
});

test('neither a running balance nor a total without tax is taken as due', async () => {
  const running = csv('No,Customer,Date,Amount,Balance', 'A,Acme,2025-12-01,100,100', 'B,Acme,2025-12-02,50,150');
  expect(await files.refusals(running)).toEqual([expect.stringMatching(/^Line 3 .*running balance/)]);
  const net = csv('No,Customer,Date,Total (excl. VAT)', 'A,Acme,2025-12-01,100');
  expect(await files.refusals(net)).toEqual([expect.stringContaining('Which column is "Amount due"?')]);
});

test("a customer's number does not take in the invoice of a firm with quite another name", async () => {
  await firm.customer({ name: 'Lee Ltd', externalId: '7' });
  const file = csv(
    'No,Customer no,Customer,Date,Balance',
    'A,7,Lee Limited,2025-12-01,5',
    'B,7,Gamma Ltd,2025-12-01,5',
  );
  expect(await files.refusals(file)).toEqual([expect.stringMatching(/^Line 3 .*is that of "Lee Ltd"/)]);
});

const HEADER = 'Number,Customer,Date,Due date,Amount due';

test('every bad row is named, whether the cause is in the file or in the books', async () => {
  for (const name of ['Twin', 'Twin']) await firm.customer({ name });
  await firm.mutate('archiveCustomer', { customerId: (await firm.customer({ name: 'Former' })).id });
  await firm.customer({ name: 'Swiss', currency: 'CHF' });
  const { number } = await firm.invoice();
  const file = csv(
    HEADER,
    'A1,Acme,2025-12-01,2025-12-15,10',
    'A2,Nobody,2025-12-01,2025-12-15,10',
    'A3,Twin,2025-12-01,2025-12-15,10',
    'a1,Acme,2025-12-02,2025-12-15,20',
    `${number},Acme,2025-12-01,2025-12-15,10`,
    'INV-000050,Acme,2025-12-01,2025-12-15,10',
    'A4,Former,2025-12-01,2025-12-15,10',
    'A5,Acme,2026-01-02,2026-01-15,10',
    'A6,Acme,2025-12-01,2025-11-15,10',
    'A7,Acme,2025-02-30,2025-12-15,10',
    'A8,Acme,2025-12-01,2025-12-15,10.0051',
    'A9,Acme,2025-12-01,2025-12-15,',
    ',Acme,2025-12-01,2025-12-15,10',
    'A10,Swiss,2025-12-01,2025-12-15,10',
    'A11,Acme,2025-12-01,2025-12-15,n/a',
  );
  const causes = [
    /^Line 3 \(A2\): There is no customer "Nobody"/,
    /^Line 4 .*Several customers are named "Twin"/,
    /^Line 5 .*also in line 2/,
    /^Line 6 .*issued here has the number INV-000001/,
    /^Line 7 .*would collide with this tenant's own series/,
    /^Line 8 .*This customer is archived/,
    /^Line 9 .*2025-12-31 is too early: the invoice was issued on 2026-01-02/,
    /^Line 10 .*2025-11-15 is too early/,
    /^Line 11 .*is not a date/,
    /^Line 12 .*more than the 2 decimals of USD/,
    /^Line 13 .*amount due is empty/,
    /^Line 14 .*no invoice number/,
    /^Line 15 .*"Swiss" is billed in CHF/,
    /^Line 16 .*is not a number/,
  ];
  expect(await files.refusals(file)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
});

test('the day is required, and a closed period stops only new rows', async () => {
  const file = csv(HEADER, 'A1,Acme,2025-12-01,2025-12-15,10');
  expect(await files.refusals(file, { effectiveOn: null })).toEqual([expect.stringContaining('Give the last day')]);
  await files.import(file);
  await firm.mutate('closePeriod', { through: LAST_DAY });
  expect(await files.import(file)).toMatchObject({ known: 1 });
  expect(await files.refusals(`${file}A2,Acme,2025-12-01,2025-12-15,10`)).toEqual([
    expect.stringMatching(/^Line 3 \(A2\): The books are closed through 2025-12-31/),
  ]);
});

test('dates that can be read in two ways are asked about', async () => {
  const file = csv(HEADER, 'A1,Acme,03/04/2025,05/06/2025,10');
  expect(await files.refusals(file)).toEqual([expect.stringContaining('2025-04-03 or 2025-03-04')]);
  await files.import(file, { layout: { dateOrder: 'MONTH_FIRST' } });
  expect(await stored()).toEqual(['A1 Acme 2025-03-04 2025-05-06 10.00 USD']);
});

test('"Due" is a date or an amount by its cells, and what is assumed for lack of a column is told', async () => {
  const read = async (due: string) => {
    const { rows, notes } = await files.preview(csv('No,Customer,Date,Total,Due', `A1,Acme,2025-12-01,100,${due}`));
    return [rows[0].amount.amount, rows[0].details.slice(-10), ...notes];
  };
  expect(await read('2025-12-24')).toEqual([
    '100.00',
    '2025-12-24',
    expect.stringContaining('No column says what was paid'),
  ]);
  expect(await read('40')).toEqual(['40.00', '2025-12-11', expect.stringContaining('No column has the due date')]);
});

test('amounts that contradict each other, or that leave open what is due, are named', async () => {
  const start = 'Acme,2025-12-01';
  expect(
    await files.refusals(
      csv('No,Customer,Date,Total,Paid,Balance,Status', `A1,${start},100,30,100,`, `A2,${start},100,30,70,Paid`),
    ),
  ).toEqual([
    expect.stringContaining('the total less what is paid is 70.00 USD'),
    expect.stringContaining('marked as paid'),
  ]);
  expect(
    await files.refusals(
      csv('No,Customer,Date,Total,Status', `A1,${start},100,Partly paid`, `A2,${start},100,Not paid`),
    ),
  ).toEqual([expect.stringMatching(/^Line 2 .*does not tell what is still due/)]);
});

test('a resaved file adds nothing twice, even without its leading zeros, and a changed row is named', async () => {
  await files.import(csv(HEADER, '000123,Acme,2025-12-01,2025-12-15,1000.00', 'B,Acme,2025-12-02,2025-12-16,5'));
  const [paid] = (await firm.list('invoices', 'id number')).filter(({ number }) => number === 'B');
  await firm.mutate('settleInvoice', { invoiceId: paid.id });
  const resaved = csv(
    'Kunde;Nr;Datum;Fällig;Offen',
    'C1;C;03.12.2025;17.12.2025;7',
    'acme;B;02.12.2025;16.12.2025;5,00',
    'Acme;123;01.12.2025;15.12.2025;1.000,00',
  );
  expect(await files.import(resaved)).toMatchObject({ added: 1, known: 2 });

  const changed = csv(
    HEADER,
    '123,Acme,2025-12-01,2025-12-15,900.00',
    'B,Müller GmbH,2025-12-02,2025-12-20,5',
    'C,Acme,2025-12-03,2025-12-17,0',
  );
  expect(await files.refusals(changed)).toEqual([
    expect.stringContaining('for 1000.00 USD instead of 900.00 USD'),
    expect.stringContaining('for "Acme", and with the due date 2025-12-16 instead of 2025-12-20'),
    expect.stringContaining('has 7.00 USD due here'),
  ]);
});

test('a customer is found whichever apostrophe was typed, and however a spreadsheet spelled the number', async () => {
  await firm.customer({ name: "O'Neill" });
  await firm.customer({ name: 'L’Atelier', externalId: '1001' });
  const rows = ['A,,O’Neill', 'B,"1,001",l\'atelier', 'C,1001.0,L’Atelier', 'D,1.001E+03,'];
  const file = csv(
    'No,Customer no,Customer,Date,Balance',
    '--,--,--,--,--',
    ...rows.map((row) => `${row},2025-12-01,5`),
  );
  expect(await files.import(file)).toMatchObject({ added: 4, skipped: 0 });
});

test("credit notes and overpayments become the customer's credit, once, and touch no bank account", async () => {
  const file = csv(
    'Type,Num,Customer,Date,Open balance',
    'Invoice,1,Acme,2025-12-01,100.00',
    'Credit Memo,CM-1,Acme,2025-12-02,30.00',
    'Payment,,Acme,2025-12-03,(20.00)',
  );
  expect((await files.preview(file)).totals).toEqual([{ debit: usd('100.00'), credit: { amount: '50.00' } }]);
  await files.import(file);
  expect(await files.import(file)).toMatchObject({ added: 0, known: 3 });
  expect(await firm.balances({ asOf: LAST_DAY })).toEqual({
    'accounts-receivable': '100.00',
    'customer-credit': '50.00',
    'opening-balances': '50.00',
  });
  expect(await files.refusals(file.replace('30.00', '31.00'))).toEqual([
    expect.stringContaining('imported before as 30.00 USD'),
  ]);

  const [{ id: invoiceId }] = await firm.list('invoices');
  await firm.mutate('applyCustomerCredit', { invoiceId });
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '50.00', 'opening-balances': '50.00' });
  await expectSoundBooks(world, firm);
});

test("other books' invoices find the customers of those books' export, also namesakes", async () => {
  const old = await world.newFirm();
  const twins = [
    await old.customer({ name: 'Twin', address: 'North' }),
    await old.customer({ name: 'Twin', address: 'South' }),
  ];
  await old.invoice({ customerId: twins[1].id, dueOn: '2025-06-30' });
  await old.draft({ customerId: twins[0].id });
  const exported = async (name: string) => (await old.fetch(`/exports/${name}.csv`)).text();
  await firm.mutate('updateTenant', { invoicePrefix: 'NEW-' });

  await new Files(firm, 'CUSTOMERS').import(await exported('customers'));
  expect(await files.import(await exported('invoices'))).toMatchObject({ added: 1, skipped: 1 });
  expect(await firm.list('invoices', 'number customer { address }')).toEqual([
    { number: 'INV-000001', customer: { address: 'South' } },
  ]);
});
