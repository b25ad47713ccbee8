import { stringify } from 'csv-stringify/sync';
import { createBankAccount } from '../../features/banking/bank-accounts';
import { importBankStatement } from '../../features/banking/importing/import-bank-statement';
import { examineSomeLines } from '../../features/banking/matching/examine-lines';
import { createBankRule } from '../../features/banking/matching/rules';
import { netDebits } from '../../features/ledger/balances';
import { createAccount } from '../../features/ledger/create-account';
import { BANK_FEES, CASH } from '../../features/payments/accounts';
import { storeUpload } from '../../features/uploads/store';
import type { Database } from '../../platform/database/database';
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { parseCurrency } from '../../platform/values/currency';
import { addDays, type Day } from '../../platform/values/dates';
import { formatAmount } from '../../platform/values/money';
import { DEMO_FIRM } from './catalogue';
import type { DemoWriter } from './demo-writer';

const USD = parseCurrency('USD');
const DAYS = 7;

interface Line {
  day: Day;
  name: string;
  text: string;
  amount: bigint;
}

interface Debt {
  name: string;
  number: string;
  due: bigint;
}

/** Imports last week's statement. It has what the books have already, and money that waits for a decision. */
export async function importStatement(database: Database, tenantId: string, writer: DemoWriter): Promise<void> {
  const before = addDays(writer.today, -DAYS);
  const details = { name: 'Bank of Fiction', accountCode: CASH, currency: USD, number: DEMO_FIRM.bankDetails.iban };
  const { bankAccount } = await writer.do(createBankAccount, details);
  await writer.do(createAccount, { code: 'software', name: 'Software', type: 'EXPENSE' });
  const rule = { direction: 'OUT', name: 'Account fee', text: 'account fee', accountCode: BANK_FEES.code } as const;
  await writer.do(createBankRule, rule);
  const suggested = {
    direction: 'OUT',
    name: 'Software',
    counterparty: 'Vapourware',
    accountCode: 'software',
  } as const;
  await writer.do(createBankRule, { ...suggested, isAutomatic: false });

  const file = await database.run('read', tenantId, async (transaction) => {
    const [opening] = await netDebits(transaction, [{ accountCode: CASH, currency: USD, asOf: before }]);
    const news = newLines(await findDebts(transaction, before), writer.today);
    return toCsv(present(opening), [...(await findBookedLines(transaction, before)), ...news]);
  });
  const uploadId = await storeUpload({ database, clock: () => new Date() }, tenantId, Buffer.from(file));
  await writer.do(importBankStatement, { bankAccountId: bankAccount.id, uploadId, fileName: 'last-week.csv' });
  while (await examineSomeLines(writer.writer, tenantId));
}

function newLines(debts: Debt[], today: Day): Line[] {
  const ways: ((debt: Debt) => [text: string, amount: bigint])[] = [
    ({ number, due }) => [`Invoice ${number}`, due],
    ({ due }) => ['With thanks', due],
    ({ number, due }) => [`${number} less correspondent bank charges`, due - 1_500n],
    ({ number, due }) => [`First instalment ${number}`, due / 2n],
    ({ number, due }) => [`${number}, rounded up`, (due / 10_000n + 1n) * 10_000n],
  ];
  const payments = debts.slice(0, ways.length).map((debt, index): Line => {
    const [text, amount] = present(ways[index])(debt);
    return { day: addDays(today, index - ways.length), name: debt.name.toUpperCase(), text, amount };
  });
  return [
    ...payments,
    { day: addDays(today, -4), name: 'VAPOURWARE INC', text: 'Subscription, 5 seats', amount: -24_500n },
    { day: addDays(today, -2), name: 'A. NONYMOUS', text: 'As agreed', amount: 31_700n },
    { day: addDays(today, -1), name: '', text: 'Monthly account fee', amount: -1_200n },
  ];
}

/** Each customer's largest open invoice. */
function findDebts(transaction: Transaction, issuedBy: Day): Promise<Debt[]> {
  return transaction.query(
    `SELECT DISTINCT ON (customer.name) customer.name, invoice.number, summary.amount_due AS due
     FROM invoices AS invoice
     JOIN invoice_summaries AS summary USING (tenant_id, id)
     JOIN customers AS customer ON customer.tenant_id = $1 AND customer.id = invoice.customer_id
     WHERE invoice.tenant_id = $1 AND invoice.currency = $2 AND invoice.issued_on <= $3 AND summary.amount_due > 5000
     ORDER BY customer.name, summary.amount_due DESC`,
    [transaction.tenantId, USD, issuedBy],
  );
}

/** A mistake and its correction cancel out, and never reached the bank. */
function findBookedLines(transaction: Transaction, after: Day): Promise<Line[]> {
  return transaction.query(
    `SELECT entry.effective_on AS day, sum(entry.amount)::bigint AS amount,
       coalesce(upper(min(paid.name)), '') AS name, coalesce(min(paid.number), min(posted.description)) AS text
     FROM ledger_entries AS entry
     JOIN ledger_transactions AS posted ON posted.tenant_id = $1 AND posted.sequence = entry.transaction_sequence
     LEFT JOIN (
       SELECT transaction_sequence, min(number) AS number, min(name) AS name FROM movements
       JOIN invoices AS invoice ON invoice.tenant_id = $1 AND invoice.id = movements.invoice_id
       JOIN customers AS customer ON customer.tenant_id = $1 AND customer.id = invoice.customer_id
       WHERE movements.tenant_id = $1 GROUP BY transaction_sequence
     ) AS paid USING (transaction_sequence)
     WHERE entry.tenant_id = $1 AND entry.account_code = $2 AND entry.currency = $3 AND entry.effective_on > $4
     GROUP BY entry.effective_on, abs(entry.amount) HAVING sum(entry.amount) <> 0 ORDER BY 1, 2`,
    [transaction.tenantId, CASH, USD, after],
  );
}

function toCsv(opening: bigint, lines: Line[]): string {
  let balance = opening;
  const rows = lines
    .toSorted((left, right) => left.day.localeCompare(right.day))
    .map(({ day, name, text, amount }) => {
      balance += amount;
      return [day, name, text, formatAmount(amount, USD), formatAmount(balance, USD)];
    });
  return stringify([['Date', 'Name', 'Description', 'Amount', 'Balance'], ...rows]);
}
