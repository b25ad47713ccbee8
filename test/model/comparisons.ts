import type { Firm, Reply } from '../support/firm';
import { CREDIT, RECEIVABLE } from './billing-rules';
import { type Model, total } from './model';
import { DECIMALS, shift } from './units';
import { TAX_RATES } from './workload';

const BUCKETS = { notDue: 0, days1To30: 30, days31To60: 60, days61To90: 90, over90Days: Infinity };

function moneyFields(...names: string[]) {
  return names.map((name) => `${name} { minorUnits }`).join(' ');
}

/** Money and bigints as digits, which Jest can show when a test fails. */
function inDigits(value: unknown): Reply {
  return JSON.parse(
    JSON.stringify(value, (_name, each) => (typeof each === 'bigint' ? String(each) : (each?.minorUnits ?? each))),
  );
}

function expectSame(actual: unknown, expected: unknown) {
  expect(inDigits(actual)).toEqual(inDigits(expected));
}

/** Every invoice and payment, as it stands now. */
export async function compareRecords(firm: Firm, model: Model) {
  const invoiceFields = moneyFields('total', 'amountDue', 'amountPaid', 'amountCredited', 'amountWrittenOff');
  const paymentFields = moneyFields('amountUnapplied', 'amountRefunded', 'amountReversed');

  expectSame(
    (await firm.list('invoices', `id status ${invoiceFields}`)).reverse(),
    model.invoices.map((invoice) => ({
      id: invoice.id,
      status: model.status(invoice),
      total: invoice.total,
      amountDue: model.amount(`due ${invoice.id}`),
      amountPaid: total(model.shares(model.payments, [invoice]).map(({ amount }) => amount)),
      amountCredited: model.amount(`credited ${invoice.id}`),
      amountWrittenOff: model.amount(`written off ${invoice.id}`),
    })),
  );
  expectSame(
    (await firm.list('payments', `id ${paymentFields} allocations { invoice { id } amount { minorUnits } }`)).reverse(),
    model.payments.map((payment) => ({
      id: payment.id,
      amountUnapplied: model.amount(`unapplied ${payment.id}`),
      amountRefunded: total(
        model.refunds.filter((refund) => refund.payment === payment).map(({ id }) => model.amount(`refunded ${id}`)),
      ),
      amountReversed: model.amount(`reversed ${payment.id}`),
      allocations: model
        .shares([payment], model.invoices)
        .map(({ invoice, amount }) => ({ invoice: { id: invoice.id }, amount })),
    })),
  );
}

/** Every account, both tie-outs and the dated reports, in each currency on each day. */
export async function compareEveryDay(firm: Firm, model: Model, firstDay: string) {
  for (let day = firstDay; day <= model.today; day = shift(day, 1))
    await Promise.all(Object.keys(DECIMALS).map((currency) => compareDay(firm, model, currency, day)));
}

async function compareDay(firm: Firm, model: Model, currency: string, day: string) {
  const [asOf, onDay] = ['currency: $currency, asOf: $day', 'currency: $currency, from: $day, through: $day'];
  const reply = await firm.query(
    `query ($currency: CurrencyCode, $day: Date!) {
      accounts { nodes { code type balance(${asOf}) { minorUnits } } }
      aging(${asOf}) { ${moneyFields(...Object.keys(BUCKETS), 'total')} }
      customerCredit(${asOf}) { minorUnits }
      customers { nodes { id statement(${onDay}) { ${moneyFields('opening', 'closing')} lines { balance { minorUnits } } } } }
      taxReport(${onDay}) { rates { percent net { tax { minorUnits } } } }
      invoicedAndCollected(${onDay}) { ${moneyFields('invoiced', 'collected')} }
    }`,
    { currency, day },
  );
  const { accounts, aging, customerCredit, customers, taxReport, invoicedAndCollected } = inDigits(reply);
  const same = (what: string, actual: unknown, expected: unknown) => {
    expectSame({ what, currency, day, value: actual }, { what, currency, day, value: expected });
  };
  const change = (name: string) =>
    model.amount(`${currency} ${name}`, day) - model.amount(`${currency} ${name}`, shift(day, -1));
  const invoices = model.invoices.filter((invoice) => invoice.currency === currency);
  const payments = model.payments.filter((payment) => payment.currency === currency);
  const due = (some: { id: string }[], on = day) => total(some.map(({ id }) => model.amount(`due ${id}`, on)));
  const credit = (some: { id: string }[], on = day) => total(some.map(({ id }) => model.amount(`unapplied ${id}`, on)));

  for (const { code, type, balance } of accounts.nodes)
    same(code, balance, model.amount(`${currency} ${code}`, day) * (['ASSET', 'EXPENSE'].includes(type) ? 1n : -1n));

  const balanceOf = (wanted: string) => accounts.nodes.find(({ code }: Reply) => code === wanted).balance;
  same('tie-outs', [aging.total, customerCredit], [balanceOf(RECEIVABLE), balanceOf(CREDIT)]);
  same('due and credit', [aging.total, customerCredit], [due(invoices), credit(payments)]);

  const bucketOf = (dueOn: string) =>
    Object.entries(BUCKETS).find(([, most]) => most === Infinity || day <= shift(dueOn, most))![0];
  for (const name of Object.keys(BUCKETS))
    same(name, aging[name], due(invoices.filter(({ dueOn }) => bucketOf(dueOn) === name)));

  for (const { id, statement } of customers.nodes) {
    const isTheirs = ({ customerId }: { customerId: string }) => customerId === id;
    const owed = (on: string) => due(invoices.filter(isTheirs), on) - credit(payments.filter(isTheirs), on);
    const { opening, closing, lines } = statement;
    same(
      'statement',
      [opening, closing, lines.at(-1)?.balance ?? opening],
      [owed(shift(day, -1)), owed(day), owed(day)],
    );
  }

  for (const rate of TAX_RATES) {
    const reported = taxReport.rates.find(({ percent }: Reply) => percent === rate);
    same(`tax at ${rate}`, reported?.net.tax ?? '0', change(`tax at ${rate}`));
  }
  same('takings', invoicedAndCollected, [{ invoiced: change('invoiced'), collected: change('collected') }]);
}

/** The API has no dated amounts for one invoice or payment, so this reads the movements themselves. */
export const NEGATIVE_ON_SOME_DAY = `
  SELECT * FROM (
    SELECT pocket, effective_on, sum(change) OVER (PARTITION BY pocket ORDER BY effective_on) AS amount
    FROM movements, LATERAL (VALUES
      ('due ' || invoice_id, due_change),
      ('unapplied ' || payment_id, credit_change),
      ('applied ' || payment_id || ' ' || invoice_id, -due_change),
      (CASE WHEN kind LIKE 'WRITE_OFF%' THEN 'written off ' || invoice_id END, -due_change)
    ) AS changes (pocket, change)
    WHERE tenant_id = $1 AND pocket IS NOT NULL
  ) AS dated WHERE amount < 0`;
