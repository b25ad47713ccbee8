// One firm's year, in order: each test goes on with the books that the one before it left. They are kept in euros.
// Every expected figure is worked out by hand, in the comment beside it.
import { execFileSync } from 'node:child_process';
import { unzipSync } from 'fflate';
import { examineBankLines } from '../../src/features/banking/matching/examine-lines';
import { rowsIn } from '../accountant/books';
import { bytesOf, eInvoiceOf, SELLER } from '../e-invoices/parties';
import { csv, Files } from '../moving-in/files';
import { income, money, setRates, sheet, transfer, trial } from '../reports/books';
import { type Reply, usd } from '../support/firm';
import { join } from '../support/people';
import { CLERK, Studio } from './studio';

const studio = new Studio();
const [KUNDE, HARBOR, GUEST, LATE] = ['Kunde AG', 'Harbor Inc', 'Guest Travel LLC', 'Säumig GmbH'] as const;
const SUMMARY = { select: 'replayed' };
let hostingId: string;

test('it moves in from three spreadsheets, and invites a clerk', async () => {
  const { owner } = studio;
  await owner.mutate('updateTenant', { ...SELLER, defaultTaxPercent: '19' });
  await owner.mutate('configureNumbering', { series: 'INVOICE', pattern: 'RE-{YYYY}-{000}', restartsYearly: true });
  await owner.mutate('updateAccount', { code: 'cash', number: '1200' });
  await owner.mutate('updateAccount', { code: 'tax-payable', number: '1776' });
  await owner.mutate('configureStripePayouts', { startsOn: '2025-01-01' });
  // The dollar is steady within each quarter.
  const monthly = ['1.25', '1.20', '1.15', '1.10'].flatMap((rate) => [rate, rate, rate]);
  const rates = monthly.map((rate, month) => `2025-${String(month + 1).padStart(2, '0')}-01 USD ${rate}`);
  await setRates(owner, '2024-12-31 USD 1.25', ...rates, '2025-12-31 USD 1.08');

  const clerk = await join(owner, 'WRITER', { email: CLERK });
  const lastDay = { effectiveOn: '2024-12-31' };
  await new Files(clerk, 'CUSTOMERS').import(
    csv(
      'Kundennummer;Firma;E-Mail;Straße;PLZ;Ort;Land;USt-IdNr.;Währung',
      `1001;${KUNDE};eingang@kunde.example;Hafenweg 2;20457;Hamburg;Deutschland;DE987654321;EUR`,
      `1002;${HARBOR};ap@harbor.example;1 Pier Road;02110;Boston;USA;;USD`,
      `1003;${GUEST};ap@guest.example;2 Main Street;80202;Denver;USA;;USD`,
      `1004;${LATE};;;;;;;EUR`,
    ),
  );
  await new Files(clerk, 'OPEN_INVOICES').import(
    csv(
      'Rechnungsnummer;Kunde;Rechnungsdatum;Fällig am;Betrag;Bezahlt;Währung;Steuersatz',
      `RE-2024-118;${KUNDE};20.11.2024;20.12.2024;1.190,00;190,00;EUR;19`,
      `RE-2024-131;${HARBOR};15.12.2024;14.01.2025;500,00;;USD;0`,
      `RE-2024-140;${LATE};16.12.2024;15.01.2025;238,00;;EUR;19`,
      `G-7;${KUNDE};18.12.2024;;-100,00;;EUR;`,
    ),
    lastDay,
  );
  // The old system has the debtors in euros: 1,000 + 500 / 1.25 + 238 − 100.
  await new Files(clerk, 'OPENING_BALANCES').import(
    csv(
      'Konto;Bezeichnung;Typ;Soll;Haben',
      '1200;Bank;;8.000,00;',
      '1400;Forderungen aus Lieferungen und Leistungen;;1.538,00;',
      '1776;Umsatzsteuer;;;950,00',
      '0800;Stammkapital;Eigenkapital;;8.588,00',
    ),
    lastDay,
  );

  expect(await trial(owner, '2024-12-31')).toEqual({
    cash: '8000.00',
    'accounts-receivable': '1638.00',
    'customer-credit': '-100.00',
    'tax-payable': '-950.00',
    '0800': '-8588.00',
  });
});

test('first quarter: two schedules bill with e-invoices, and the bank statement pays them', async () => {
  let clerk = await studio.clerk();
  const [kunde, harbor] = [await studio.customerId(KUNDE), await studio.customerId(HARBOR)];
  await clerk.mutate('updateCustomer', { customerId: kunde, eInvoiceFormat: 'XRECHNUNG_UBL', buyerReference: 'K-1' });
  await clerk.mutate('updateCustomer', { customerId: harbor, eInvoiceFormat: 'FACTUR_X', taxCategory: 'OUT_OF_SCOPE' });
  const hosting = { customerId: kunde, lines: [{ description: 'Hosting', unitPrice: '100' }], applyCredit: true };
  const support = { customerId: harbor, lines: [{ description: 'Support', unitPrice: '1500' }], every: 3 };
  const schedule = (input: object) => clerk.mutate('createRecurringInvoice', { interval: 'MONTH', ...input });
  hostingId = (await schedule({ ...hosting, startsOn: '2025-01-01' })).recurringInvoice.id;
  await schedule({ ...support, startsOn: '2025-01-05' });
  await clerk.mutate('createBankRule', { name: 'Fees', direction: 'OUT', text: 'Entgelt', accountCode: 'bank-fees' });
  await studio.reach('2025-01-01', '2025-01-05', '2025-02-01', '2025-03-01', '2025-03-31');

  // The credit from the old system pays 100.00 of the first 119.00.
  const first = await studio.invoice('RE-2025-001');
  expect(first).toMatchObject({ status: 'OVERDUE', amountDue: { amount: '19.00' } });
  expect((await eInvoiceOf(studio.owner, first, 'XRECHNUNG_UBL')).xml).toMatch(/TaxInclusiveAmount[^>]*>119.00</);

  // 8,000 + 1,000 + 19 + 1,580 − 950 + 2 × 119 − 15 = 9,872
  await studio.importStatement(
    '2025-01-01',
    '2025-03-31',
    [8000_00, 9872_00],
    [
      ['2025-01-10', 1000_00, KUNDE, 'Rest RE-2024-118'],
      ['2025-01-14', 19_00, KUNDE, 'RE-2025-001'],
      ['2025-01-20', 1580_00, HARBOR, 'RE-2024-131 RE-2025-002'],
      ['2025-02-10', -950_00, 'Finanzamt', 'Umsatzsteuer 2024'],
      ['2025-02-14', 119_00, KUNDE, 'RE-2025-003'],
      ['2025-03-14', 119_00, KUNDE, 'RE-2025-004'],
      ['2025-03-31', -15_00, 'Bank', 'Entgelt'],
    ],
  );
  clerk = await studio.clerk();
  const [wire, tax, ...others] = await studio.waitingLines();
  expect(others).toEqual([]);
  expect(wire.suggestions[0].summary).toBe('Harbor Inc pays 2000.00 USD for RE-2024-131, RE-2025-002.');
  await clerk.mutate('matchBankLine', wire.suggestions[0].input, SUMMARY);
  await clerk.mutate('matchBankLine', { lineId: tax.id, splits: [{ accountCode: 'tax-payable' }] }, SUMMARY);

  expect(await income(clerk, '2025-01-01', '2025-03-31')).toEqual({
    revenue: '1500.00', // 3 × 100 + 1,500 / 1.25
    'bank-fees': '15.00',
    exchangeGain: '-20.00', // 1,580 came for 2,000 / 1.25
    netIncome: '1465.00',
  });
});

test('second quarter: one dollar invoice is paid on its page, and a gross-priced one is paid short', async () => {
  await studio.reach('2025-04-01', '2025-04-05', '2025-04-08');
  expect(await studio.payOnPage('RE-2025-006', 0.82)).toMatchObject({ state: 'paid' });
  // Stripe makes 1,500 × 0.82 = 1,230.00 of it, and keeps 2.9% and 0.30: 35.97.
  studio.office.funds.payOut(1194_03, 'eur');

  await studio.reach('2025-05-01', '2025-05-12');
  const seats = ['first', 'second', 'third'].map((seat) => ({
    description: `Workshop, ${seat} seat`,
    unitPrice: '399',
  }));
  const customerId = await studio.customerId(GUEST);
  const { invoice } = await (
    await studio.clerk()
  ).mutate(
    'createInvoice',
    { customerId, lines: seats, pricesIncludeTax: true, send: true },
    { select: 'invoice { id number total { amount } tax { amount } convertedTax { amount { amount } } }' },
  );
  // 1,197.00 / 1.19 = 1,005.88, which leaves 191.12 of tax, or 191.12 / 1.20 in euros.
  expect(invoice).toMatchObject({
    number: 'RE-2025-008',
    total: { amount: '1197.00' },
    tax: { amount: '191.12' },
    convertedTax: { amount: { amount: '159.27' } },
  });

  await studio.reach('2025-06-01', '2025-06-30');
  // 9,872 + 1,194.03 + 3 × 119 + 950 − 15 = 12,358.03
  await studio.importStatement(
    '2025-04-01',
    '2025-06-30',
    [9872_00, 12358_03],
    [
      ['2025-04-10', 1194_03, 'Stripe Payments Europe', 'STRIPE PAYOUT'],
      ['2025-04-14', 119_00, KUNDE, 'RE-2025-005'],
      ['2025-05-14', 119_00, KUNDE, 'RE-2025-007'],
      ['2025-05-20', 950_00, GUEST, 'RE-2025-008'],
      ['2025-06-14', 119_00, KUNDE, 'RE-2025-009'],
      ['2025-06-30', -15_00, 'Bank', 'Entgelt'],
    ],
  );
  const clerk = await studio.clerk();
  const [short, ...others] = await studio.waitingLines();
  expect(others).toEqual([]);
  // 950 × 1.20 is nearly 5% short, which is more than a bank would keep.
  expect(short.suggestions.slice(0, 2)).toMatchObject([
    { summary: "Guest Travel LLC pays 1140.00 USD at the day's rate for RE-2025-008, and 57.00 USD stays due." },
    { summary: 'Guest Travel LLC pays 1197.00 USD for RE-2025-008.' },
  ]);
  // The bank's advice says that 1,170.00 dollars were sent, and that it kept 12.00 euros.
  const payments = [{ customerId, invoiceIds: [invoice.id], amount: usd('1170.00'), fee: '12.00' }];
  await clerk.mutate('matchBankLine', { lineId: short.id, payments }, SUMMARY);
  expect(await studio.invoice('RE-2025-008')).toMatchObject({ amountDue: { amount: '27.00' } });

  expect(await income(clerk, '2025-04-01', '2025-06-30')).toEqual({
    revenue: '2388.23', // 3 × 100 + 1,500 / 1.20 + 1,005.88 / 1.20
    'bank-fees': '62.97', // 35.97 + 12 + 15
    exchangeGain: '-33.00', // 1,230 − 1,500 / 1.20, and 950 + 12 − 1,170 / 1.20
    netIncome: '2292.26',
  });
  await clerk.mutate('updateRecurringInvoice', {
    recurringInvoiceId: hostingId,
    lines: [{ description: 'Hosting', unitPrice: '120' }],
  });
});

test('third quarter: a seat of the short-paid invoice is credited and refunded, and three mistakes are mended', async () => {
  await studio.reach('2025-07-01', '2025-07-05', '2025-07-08');
  await studio.owner.mutate('closePeriod', { through: '2025-06-30' });
  await studio.payOnPage('RE-2025-011', 0.86);
  // 1,500 × 0.86 = 1,290.00, less 37.41 and 0.30.
  studio.office.funds.payOut(1252_29, 'eur');

  const workshop = await studio.invoice('RE-2025-008');
  const { creditNote } = await (
    await studio.clerk()
  ).mutate(
    'issueCreditNote',
    { invoiceId: workshop.id, lines: [{ invoiceLineId: workshop.lines[0].id, gross: '399' }] },
    { select: 'creditNote { id tax { amount } convertedTax { amount { amount } } }' },
  );
  // 399.00 / 1.19 = 335.29, which leaves 63.71, at the invoice's rate of 1.20 and not at July's.
  expect(creditNote).toMatchObject({ tax: { amount: '63.71' }, convertedTax: { amount: { amount: '53.09' } } });
  expect((await eInvoiceOf(studio.owner, creditNote, 'FACTUR_X')).xml).toContain('currencyID="EUR">53.09<');
  // It clears the 27.00 that were due, and the rest is the customer's.
  expect(await studio.invoice('RE-2025-008')).toMatchObject({ status: 'PAID' });
  expect(await studio.owner.balances({ currency: 'USD' })).toMatchObject({ 'customer-credit': '372.00' });

  await studio.reach('2025-08-01', '2025-08-14');
  let clerk = await studio.clerk();
  const august = await studio.invoice('RE-2025-012');
  const mistyped = { customerId: august.customer.id, invoiceIds: [august.id], amount: money('124.80 EUR') };
  const { payment } = await clerk.mutate('recordPayment', { ...mistyped, externalId: 'August' });
  const misaddressed = await clerk.invoice({ customerId: await studio.customerId(LATE), unitPrice: '500' });

  await studio.reach('2025-09-01', '2025-09-15');
  clerk = await studio.clerk();
  await clerk.mutate('correctPayment', { paymentId: payment.id, amount: money('142.80 EUR') });
  await clerk.mutate('cancelInvoice', { invoiceId: misaddressed.id });
  // September's money is taken for a cash sale.
  const sale = await clerk.mutate('postTransaction', transfer('2025-09-15', 'cash', 'revenue', '142.80 EUR'));

  await studio.reach('2025-09-30');
  // 12,358.03 + 1,252.29 + 3 × 142.80 − 330 − 15 = 13,693.72
  await studio.importStatement(
    '2025-07-01',
    '2025-09-30',
    [12358_03, 13693_72],
    [
      ['2025-07-10', 1252_29, 'Stripe Payments Europe', 'STRIPE PAYOUT'],
      ['2025-07-14', 142_80, KUNDE, 'RE-2025-010'],
      ['2025-07-15', -330_00, GUEST, 'Refund RE-2025-008'],
      ['2025-08-14', 142_80, KUNDE, 'RE-2025-012'],
      ['2025-09-15', 142_80, KUNDE, 'RE-2025-014'],
      ['2025-09-30', -15_00, 'Bank', 'Entgelt'],
    ],
  );
  clerk = await studio.clerk();
  const waiting = await studio.waitingLines();
  // The books seem to have September's money already, so it is not booked a second time.
  expect(waiting.map(({ text }) => text)).toEqual(['Refund RE-2025-008', 'RE-2025-014']);
  const [{ summary, input }] = waiting[0].suggestions;
  expect(summary).toBe('The payment of 1170.00 USD from Guest Travel LLC on 2025-05-20 is refunded by 372.00 USD.');
  await clerk.mutate('matchBankLine', { ...input, refunds: [{ ...input.refunds[0], fee: '5.00' }] }, SUMMARY);
  await clerk.mutate('reverseTransaction', { transactionId: sale.transaction.id, effectiveOn: '2025-09-15' });
  await clerk.mutate('reexamineBankLines', {});
  await studio.run(examineBankLines);
  expect(await studio.waitingLines()).toEqual([]);

  expect(await income(clerk, '2025-07-01', '2025-09-30')).toEqual({
    // 3 × 120 + 1,500 / 1.15, and the workshop falls from 838.23 to 670.59 / 1.20 = 558.83.
    revenue: '1384.95',
    'bank-fees': '57.71', // 37.71 + 5 + 15
    // 1,290 came for 1,304.35. The credit of 372 dollars stood at 279.40 + 53.09 − 27 / 1.20 = 309.99, and cost 325.
    exchangeGain: '-29.36',
    netIncome: '1297.88',
  });
});

test('fourth quarter: an old debt is written off, and the bank reconciles', async () => {
  await studio.reach('2025-10-01', '2025-10-05', '2025-11-01', '2025-12-01', '2025-12-31');
  await (await studio.clerk()).mutate('writeOffInvoice', { invoiceId: (await studio.invoice('RE-2024-140')).id });

  await studio.reach('2026-01-01', '2026-01-05');
  // 13,693.72 + 2 × 142.80 − 15 = 13,964.32
  await studio.importStatement(
    '2025-10-01',
    '2025-12-31',
    [13693_72, 13964_32],
    [
      ['2025-11-14', 285_60, KUNDE, 'RE-2025-015 und RE-2025-017'],
      ['2025-12-31', -15_00, 'Bank', 'Entgelt'],
    ],
  );
  const { bankReconciliation } = await studio.owner.query(`{
    bankReconciliation(bankAccountId: "${studio.bank.id}", on: "2025-12-31") {
      ledgerBalance { amount } difference { amount } items { nodes { kind } }
    }
  }`);
  expect(bankReconciliation).toEqual({
    ledgerBalance: { amount: '13964.32' },
    difference: { amount: '0.00' },
    items: { nodes: [] },
  });
  await studio.office.expectSettled();

  expect(await income(studio.owner, '2025-10-01', '2025-12-31')).toEqual({
    revenue: '1723.64', // 3 × 120 + 1,500 / 1.10
    'bad-debt': '238.00',
    'bank-fees': '15.00',
    exchangeGain: '25.25', // 1,500 / 1.08 − 1,500 / 1.10
    netIncome: '1495.89',
  });
});

const YEAR = {
  revenue: '6996.82', // 1,500.00 + 2,388.23 + 1,384.95 + 1,723.64
  'bad-debt': '238.00',
  'bank-fees': '150.68', // 15.00 + 62.97 + 57.71 + 15.00
  exchangeGain: '-57.11', // −20.00 − 33.00 − 29.36 + 25.25
  netIncome: '6551.03',
};

test('the year is closed, and the next one starts afresh', async () => {
  const { owner } = studio;
  const position = {
    cash: '13964.32',
    'accounts-receivable': '1531.69', // 142.80 + 1,500 / 1.08
    'tax-payable': '356.98', // 6 × 19 + 6 × 22.80 + 159.27 − 53.09
    '0800': '8588.00',
  };
  // 13,964.32 + 1,531.69 − 356.98 − 8,588.00 is the net income again.
  expect(await sheet(owner, '2025-12-31')).toEqual({ ...position, currentYearEarnings: YEAR.netIncome });
  const { taxReport, aging } = await owner.query(`{
    taxReport(from: "2025-01-01", through: "2025-12-31", consolidated: true) { total { net { tax { amount } } } }
    aging(asOf: "2025-12-31", consolidated: true) { notDue { amount } days31To60 { amount } }
  }`);
  expect(taxReport.total.net.tax.amount).toBe('356.98');
  expect(aging).toEqual({ notDue: { amount: '142.80' }, days31To60: { amount: '1388.89' } });

  await owner.mutate('postClosingEntry', { through: '2025-12-31' });
  await owner.mutate('closePeriod', { through: '2025-12-31' });
  expect(await owner.refusal('postTransaction', transfer('2025-12-31', 'cash', 'revenue', '1 EUR'))).toBe(
    'PERIOD_CLOSED',
  );
  expect(await income(owner, '2025-01-01', '2025-12-31')).toEqual(YEAR);
  // Revenue and expenses are empty: 6,996.82 − 238.00 − 150.68 is retained. The exchange loss is never posted.
  expect(await trial(owner, '2025-12-31')).toEqual({
    ...position,
    'tax-payable': '-356.98',
    '0800': '-8588.00',
    'retained-earnings': '-6608.14',
    'currency-exchange': '57.11',
  });
  expect(await studio.invoice('RE-2026-001')).toMatchObject({ amountDue: { amount: '142.80' } });
  expect(await studio.office.problems()).toEqual([]);
});

test('hledger finds the same figures in the archive that is handed over', async () => {
  const zip = await bytesOf(studio.owner.fetch('/exports/archive.zip?from=2025-01-01&through=2025-12-31'));
  const files = unzipSync(zip);
  const textOf = (name: string) => Buffer.from(files[name]!).toString();
  function hledger(...query: string[]) {
    const output = execFileSync('hledger', ['-f', '-', '--strict', 'balance', '-N', '-O', 'csv', ...query], {
      input: textOf('journal.hledger'),
      env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' },
    });
    return Object.fromEntries(rowsIn(output).map(({ account, balance }: Reply) => [account, balance]));
  }

  expect(hledger('--value=2025-12-31,EUR', '^assets', '^liabilities')).toEqual({
    'assets:accounts-receivable': '1531.69 EUR',
    'assets:cash': '13964.32 EUR',
    'liabilities:tax-payable': '-356.98 EUR',
  });
  expect(hledger('^revenues', '^expenses', 'not:tag:closing')).toEqual({
    'expenses:bad-debt': '238.00 EUR',
    'expenses:bank-fees': '150.68 EUR',
    // 6 × 100 + 6 × 120, and 4 × 1,500 + 670.59
    'revenues:revenue': '-1320.00 EUR, -6670.59 USD',
  });
  expect(hledger('^revenues', '^expenses')).toEqual({});

  expect(textOf('README.txt')).toContain('The period is closed.');
  expect(rowsIn(textOf('reports/consolidated-EUR/income-statement.csv'))).toContainEqual(
    expect.objectContaining({ account_name: 'Net income', amount: YEAR.netIncome }),
  );
  // Twelve for hosting, four for support, the workshop's and the cancelled one.
  const numbers = Array.from({ length: 18 }, (_, index) => `RE-2025-${String(index + 1).padStart(3, '0')}`);
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining([
      ...numbers.map((number) => `invoices/Invoice-${number}.pdf`),
      'credit-notes/Credit-note-CN-000001.pdf',
    ]),
  );
});
