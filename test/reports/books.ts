import { sumEntries } from '../../src/features/ledger/period-totals';
import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm, Reply } from '../support/firm';
import { runOnce } from '../support/jobs';
import type { World } from '../support/world';
import { amounts } from './amounts';

const SECTION = '{ rows { account { code } amount { amount } } }';
const INCOME = `{ revenue ${SECTION} expenses ${SECTION} exchangeGain { amount } netIncome { amount } }`;

/** From "1000.00 USD". */
export function money(text: string) {
  const [amount, currency] = text.split(' ');
  return { amount, currency };
}

/** Each is a day, a currency and a rate. */
export function setRates(firm: Firm, ...rates: string[]) {
  const fields = rates.map((text) => text.split(' '));
  return firm.mutate('setExchangeRates', { rates: fields.map(([on, currency, rate]) => ({ on, currency, rate })) });
}

export function sell(firm: Firm, issuedOn: string, price: string, more: object = {}) {
  const { amount: unitPrice, currency } = money(price);
  return firm.invoice({ issuedOn, unitPrice, currency, ...more });
}

export function credit(firm: Firm, invoice: Reply, issuedOn: string, net: string) {
  const lines = [{ invoiceLineId: invoice.lines[0].id, net }];
  return firm.mutate('issueCreditNote', { invoiceId: invoice.id, issuedOn, lines });
}

/** The input of `postTransaction`. */
export function transfer(effectiveOn: string, debited: string, credited: string, amount: string) {
  const entries = [
    { accountCode: debited, direction: 'DEBIT', amount: money(amount) },
    { accountCode: credited, direction: 'CREDIT', amount: money(amount) },
  ];
  return { description: 'Transfer', effectiveOn, entries };
}

/** Runs the checks on entries that no worker has added up yet, and again once one has. */
export async function beforeAndAfterSumming(world: World, { tenantId }: Firm, check: () => Promise<void>) {
  await check();
  await runOnce(world.server.services, sumEntries, tenantId);
  await check();
  expect((await verifyBooks(world.server.services.database, tenantId)).problems).toEqual([]);
}

/** A report's accounts and figures side by side, without the zeros. */
export function figures(report: Reply): Record<string, string> {
  const pairs = Object.entries<Reply>(amounts(report)).flatMap(([name, value]) =>
    value.rows ? value.rows.map((row: Reply) => [row.account.code, row.amount]) : [[name, value]],
  );
  return Object.fromEntries(pairs.filter(([, amount]) => Number(amount) !== 0));
}

export async function income(firm: Firm, from: string, through: string, scope = 'consolidated: true') {
  const { report } = await firm.query(
    `{ report: incomeStatement(from: "${from}", through: "${through}", ${scope}) ${INCOME} }`,
  );
  return figures(report);
}

export async function compared(firm: Firm, args: string) {
  const { reports } = await firm.query(`{ reports: incomeStatements(${args}) { from through ... ${INCOME} } }`);
  return reports.map(figures);
}

export async function sheet(firm: Firm, asOf: string, scope = 'consolidated: true') {
  const { report } = await firm.query(`{
    report: balanceSheet(asOf: "${asOf}", ${scope}) {
      assets ${SECTION} liabilities ${SECTION} equity ${SECTION} retainedEarnings { amount } currentYearEarnings { amount }
    }
  }`);
  return figures(report);
}

/** Debits less credits by account, without the zeros. */
export async function trial(firm: Firm, asOf: string) {
  const { report } = await firm.query(`{
    report: trialBalance(asOf: "${asOf}", consolidated: true) {
      balanced rows { account { code } debit { amount } credit { amount } }
    }
  }`);
  expect(report.balanced).toBe(true);
  const rows = amounts(report.rows).filter(({ debit, credit }: Reply) => debit !== credit);
  return Object.fromEntries(
    rows.map(({ account, debit, credit }: Reply) => [account.code, Number(debit) ? debit : `-${credit}`]),
  );
}
