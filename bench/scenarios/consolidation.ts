import { BenchBooks, DAYS, type Firm } from '../books';
import { type Figures, format } from '../figures';
import { CURRENCIES, internationalBooks } from '../international-books';
import type { Lab } from '../lab';
import { daysAgo, period } from '../lines/line';
import { Caller, percentile, range, within } from '../load';

const SECTION = '{ total { amount } rows { account { code } amount { amount } } }';
const INCOME = `{ revenue ${SECTION} expenses ${SECTION} netIncome { amount } }`;
const AGES = '{ total { amount } over90Days { amount } }';
const YEAR = period(365, 10);
const DAY = `asOf: "${daysAgo(10)}"`;
const FIRST_YEAR_END = `asOf: "${daysAgo(DAYS - 365)}"`;
const BALANCES = '{ rows { account { code } debit { amount } credit { amount } } }';
const ONE_STATEMENT = "A year's income statement";

/** `SCOPE` stands for the currency, or for `consolidated`. */
const REPORTS = {
  [ONE_STATEMENT]: `incomeStatement(${YEAR}, SCOPE) ${INCOME}`,
  'The same by month': `incomeStatements(${YEAR}, interval: MONTH, SCOPE) ${INCOME}`,
  'The same against last year': `incomeStatements(${YEAR}, earlierYears: 1, SCOPE) ${INCOME}`,
  'Balance sheet': `balanceSheet(${DAY}, SCOPE) { assets ${SECTION} liabilities ${SECTION} retainedEarnings { amount } }`,
  'Trial balance after one year': `trialBalance(${FIRST_YEAR_END}, SCOPE) ${BALANCES}`,
  'Trial balance after three years': `trialBalance(${DAY}, SCOPE) ${BALANCES}`,
  Ageing: `aging(${DAY}, SCOPE) ${AGES}`,
  'Ageing by customer': `agingByCustomer(${DAY}, SCOPE) { total ${AGES} nodes { aging ${AGES} } }`,
  'Customer credit': `customerCredit(${DAY}, SCOPE) { amount }`,
  "A year's tax": `taxReport(${YEAR}, SCOPE) { rates { percent net { base { amount } tax { amount } } } }`,
  'A year invoiced and collected': `invoicedAndCollected(${YEAR}, SCOPE) { invoiced { amount } collected { amount } }`,
};

/** Each consolidated report against the same report in each of its currencies, asked one after another. */
export async function consolidation(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const firms = new Map<number, Firm>();
  for (const perDay of [3, lab.scaled(60)]) firms.set(perDay * DAYS, await internationalBooks(books, perDay));
  await books.tidyUp();
  const server = await lab.serve(books.url);
  for (const [invoices, { apiKey }] of firms) await timeReports(server.url, apiKey, invoices, figures);
  await Promise.all([server.stop(), books.verifyAndClose()]);
}

export async function timeReports(url: string, apiKey: string, invoices: number, figures: Figures): Promise<void> {
  const nameOf = (report: string, scope: string): string => `${report}, ${format(invoices)} invoices, ${scope}, ms`;
  const scopes = {
    'in each currency': CURRENCIES.map((currency) => `currency: "${currency}"`),
    consolidated: ['consolidated: true'],
  };
  const caller = new Caller(url);

  await figures.repeat(async () => {
    for (const [report, query] of Object.entries(REPORTS)) {
      // In turns, so that whatever else the machine does slows both alike.
      const sides = Object.entries(scopes).map(([name, each]) => ({ name, each, samplesMs: Array<number>() }));
      for (const turn of within(1, range(25))) {
        for (const { each, samplesMs } of sides) {
          const start = performance.now();
          for (const scope of each) await caller.send(apiKey, `{ ${query.replace('SCOPE', scope)} }`);
          samplesMs[turn] = performance.now() - start;
        }
      }
      for (const { name, samplesMs } of sides) figures.record(nameOf(report, name), percentile(samplesMs, 0.5));
    }
  });
  caller.close();
  for (const report of Object.keys(REPORTS)) {
    figures.compare(nameOf(report, 'consolidated'), nameOf(report, 'in each currency'), { atMost: 3 });
  }
  for (const report of ['The same by month', 'The same against last year']) {
    for (const scope of Object.keys(scopes)) {
      figures.compare(nameOf(report, scope), nameOf(ONE_STATEMENT, scope));
    }
  }
}
