import type { Reply } from '../support/firm';
import { ConsolidatedAudit, readConsolidated } from './audit-consolidated';
import { agree, INVOICE, money, PAYMENT, plain } from './clerk';
import { Accountant } from './outside/accountant';
import { refunded } from './outside/bank';
import { debtOf, EXCHANGED, FEES, REFUNDS_OWED } from './outside/facts';
import { TAX_RATES, totalOf } from './outside/tax-office';
import { type Scene, START } from './scene';
import { DECIMALS, shift, total } from './units';

const BUCKETS = { notDue: 0, days1To30: 30, days31To60: 60, days61To90: 90, over90Days: 9999 };

const REPORTS = `query ($currency: CurrencyCode, $start: Date!, $day: Date!) {
  accounts { nodes { code type balance(currency: $currency, asOf: $day) { minorUnits } } }
  aging(currency: $currency, asOf: $day) { ${money(...Object.keys(BUCKETS), 'total')} }
  customerCredit(currency: $currency, asOf: $day) { minorUnits }
  customers { nodes { id statement(currency: $currency, from: $day, through: $day, first: 250) {
    ${money('opening', 'closing')} lines { ${money('amount', 'balance')} }
  } } }
  taxReport(currency: $currency, from: $start, through: $day) { rates { category percent net { ${money('base', 'tax')} } } }
  invoicedAndCollected(currency: $currency, from: $start, through: $day, interval: MONTH) { ${money('invoiced', 'collected')} }
}`;

/** The API has no dated amounts for one invoice or payment, so the audit reads the movements themselves. */
export const MOVEMENTS = `
  SELECT kind, effective_on::text AS day, movements.customer_id, movements.currency, invoice_id, payment_id,
    due_change, credit_change, due_on::text
  FROM movements LEFT JOIN invoices ON invoices.tenant_id = movements.tenant_id AND invoices.id = invoice_id
  WHERE movements.tenant_id = $1`;

function sum(items: Reply[], field: string) {
  return total(items.map((item) => BigInt(item[field])));
}

function statusOf({ overdueIds }: Scene, invoice: Reply) {
  if (invoice.amountDue > 0n) return overdueIds.has(invoice.id) ? 'OVERDUE' : 'SENT';
  if (invoice.amountWrittenOff > 0n) return 'WRITTEN_OFF';
  return invoice.total > 0n && invoice.amountCredited === invoice.total ? 'CREDITED' : 'PAID';
}

/** Every invoice and payment as it stands, once the clerk has caught up. */
export async function auditRecords(scene: Scene) {
  const { clerk, bank, stripe, taxOffice, facts, today } = scene;
  const invoices: Reply[] = plain(await clerk.firm.list('invoices', INVOICE));
  const payments: Reply[] = plain(await clerk.firm.list('payments', PAYMENT));
  const allocations = payments.flatMap(({ allocations }) => allocations);

  for (const invoice of invoices.filter(({ status }) => status !== 'CANCELLED')) {
    const { id, status, amountDue, amountPaid, amountCredited, amountWrittenOff } = invoice;
    const { charged, creditNotes } = taxOffice.sales.get(id)!;
    agree(
      `Total, parts, credited, paid and status of ${id}`,
      [invoice.total, amountDue + amountPaid + amountCredited + amountWrittenOff, amountCredited, amountPaid, status],
      [
        totalOf(charged),
        totalOf(charged),
        totalOf(...creditNotes),
        sum(
          allocations.filter((each) => each.invoice.id === id),
          'amount',
        ),
        statusOf(scene, invoice),
      ],
    );
  }

  const kept = [
    ...bank.transfers
      .filter(({ hasBounced }) => !hasBounced)
      .map((each) => [each.reference, each.amount, refunded(each)] as const),
    ...stripe.charges
      .filter(({ captured }) => captured > 0n)
      .map((each) => [each.id, each.captured, refunded(each)] as const),
  ];
  const standing = payments.filter(({ reversedOn }) => !reversedOn);
  for (const [reference, amount, refunds] of kept) {
    const entered = standing.filter((payment) => scene.referenceOf(payment) === reference);
    agree(
      `Amount, refunds and rest of ${reference}`,
      entered.map((each) => [each.amount, each.amountRefunded, each.amountUnapplied + sum(each.allocations, 'amount')]),
      [[amount, refunds, amount - refunds]],
    );
  }
  agree('The number of payments that stand', standing.length, kept.length);

  for (const currency of Object.keys(DECIMALS))
    for (const customerId of scene.customerIds) {
      const theirs = (records: Reply[], field: string) =>
        sum(
          records.filter((each) => each.customerId === customerId && each.currency === currency),
          field,
        );
      const debt =
        theirs(invoices, 'amountDue') + theirs(invoices, 'amountWrittenOff') - theirs(payments, 'amountUnapplied');
      agree(`The ${currency} debt of ${customerId}`, debt, facts.on(today, currency, debtOf({ customerId })));
    }
}

/**
 * Every account and report at the end of each day from `start`, and from the first day also the consolidated ones.
 * Returns the share of money balances that were not in doubt.
 */
export async function auditDays(scene: Scene, movements: Reply[], start = START) {
  const checked: boolean[] = [];
  const consolidated = start === START && new ConsolidatedAudit(scene, new Accountant(scene.facts, scene.market));
  for (let day = start; day <= scene.today; day = shift(day, 1)) {
    const soFar = movements.filter((movement) => movement.day <= day);
    auditPockets(soFar, day);
    const audits = Object.keys(DECIMALS).map((currency) =>
      auditDay(
        scene,
        soFar.filter((each) => each.currency === currency),
        currency,
        day,
      ),
    );
    const [reports, ...results] = await Promise.all([consolidated && readConsolidated(scene, day), ...audits]);
    checked.push(...results.flatMap((result) => result.checked));
    if (consolidated)
      consolidated.check(
        day,
        reports,
        results.flatMap(({ books }) => books),
      );
  }
  return checked.filter(Boolean).length / checked.length;
}

function auditPockets(movements: Reply[], day: string) {
  const pockets = new Map<string, bigint>();
  const add = (name: string, amount: bigint) => pockets.set(name, (pockets.get(name) ?? 0n) + amount);
  for (const { kind, invoice_id: invoice, payment_id: payment, due_change: due, credit_change: credit } of movements) {
    add(`due on ${invoice}`, BigInt(due));
    add(`unapplied of ${payment}`, BigInt(credit));
    if (payment) add(`paid by ${payment} on ${invoice}`, -BigInt(due));
    if (kind.startsWith('WRITE_OFF')) add(`written off on ${invoice}`, -BigInt(due));
  }
  agree(
    `Below zero on ${day}`,
    [...pockets].filter(([, amount]) => amount < 0n),
    [],
  );
}

async function auditDay({ clerk, facts }: Scene, movements: Reply[], currency: string, day: string) {
  const reports = plain(await clerk.firm.query(REPORTS, { currency, start: START, day }));
  const { accounts, aging, customerCredit, customers, taxReport, invoicedAndCollected } = reports;
  const tie = (what: string, books: unknown, expected: unknown) =>
    agree(`${what} in ${currency} on ${day}`, books, expected);
  const writtenOff = (some: Reply[]) =>
    -sum(
      some.filter(({ kind }) => kind.startsWith('WRITE_OFF')),
      'due_change',
    );

  const books = accounts.nodes.map(({ code, type, balance }: Reply) => ({
    currency,
    code,
    type,
    balance: ['ASSET', 'EXPENSE'].includes(type) ? balance : -balance,
  }));
  const {
    'accounts-receivable': receivable,
    'customer-credit': credit,
    'bad-debt': badDebt,
    ...figures
  } = Object.fromEntries(books.map(({ code, balance }: Reply) => [code, balance]));
  const [due, unapplied] = [sum(movements, 'due_change'), sum(movements, 'credit_change')];
  tie('Receivables and ageing', [receivable, aging.total], [due, due]);
  tie('Credit', [-credit, customerCredit], [unapplied, unapplied]);
  tie('Bad debt', badDebt, writtenOff(movements));
  const bucketOf = (dueOn: string) => Object.entries(BUCKETS).find(([, days]) => day <= shift(dueOn, days))![0];
  for (const name of Object.keys(BUCKETS))
    tie(
      name,
      aging[name],
      sum(
        movements.filter(({ due_on: dueOn }) => dueOn && bucketOf(dueOn) === name),
        'due_change',
      ),
    );

  for (const { id, statement } of customers.nodes) {
    const { opening, closing, lines } = statement;
    const theirs = movements.filter((movement) => movement.customer_id === id);
    const owed = (some: Reply[]) => sum(some, 'due_change') - sum(some, 'credit_change');
    tie('A statement’s opening', opening, owed(theirs.filter((movement) => movement.day < day)));
    tie(
      'A statement’s closing',
      [closing, opening + sum(lines, 'amount'), lines.at(-1)?.balance ?? opening],
      Array(3).fill(owed(theirs)),
    );
    figures[debtOf({ customerId: id })] = closing + writtenOff(theirs);
  }
  for (const rate of TAX_RATES)
    for (const field of ['base', 'tax'])
      figures[`${field} at ${rate}`] = taxReport.rates.find((each: Reply) => each.rate === rate)?.net[field] ?? 0n;
  for (const field of ['invoiced', 'collected']) figures[field] = sum(invoicedAndCollected, field);
  for (const code of [REFUNDS_OWED, FEES, EXCHANGED]) figures[code] ??= 0n;

  const names = Object.keys(figures).filter((name) => !clerk.doubted(day, currency, name));
  for (const name of names) tie(name, figures[name], facts.on(day, currency, name));
  return { books, checked: ['cash', 'stripe-clearing'].map((name) => names.includes(name)) };
}
