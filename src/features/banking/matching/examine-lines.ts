// Books what is certain, a short batch of lines to a commit. A line is marked in the commit that books it, so neither a
// crash nor a second worker can make that happen twice, or not at all.
import { serverTask } from '../../../platform/access/principal';
import { queryWithGenericPlan } from '../../../platform/database/planner';
import { type Job, queryAllTenants } from '../../../platform/jobs/job';
import { pluck, present } from '../../../platform/values/collections';
import { toMoneyInput } from '../../../platform/values/money';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import type { Writer } from '../../../platform/writer/writer';
import { postTransaction } from '../../ledger/post-transaction';
import { firstOpenDay } from '../../ledger/posting-date';
import { recordPayment } from '../../payments/record-payment';
import { BankAccount } from '../bank-account.entity';
import { BankLine } from '../bank-line.entity';
import { postingOf } from './arrivals';
import { describeLine, journalEntry, newExternalId } from './bookings';
import { CertainPayments } from './certain-payments';
import { findRules, rulesFor } from './fitting-rules';
import { FEW_DAYS, type Link, reexamineLinesWaitingFor, stagedPostings, stageMatch } from './matches';
import { daysApart, findOpenPostings } from './open-postings';

const MAX_LINES = 250;
/** Of the batch's texts. A line that names many invoices, or has many items, is as much work as many lines. */
const MAX_CHARACTERS = 50_000;

const NEXT_LINES = `
  SELECT id FROM bank_lines WHERE tenant_id = $1 AND NOT is_examined AND booked_on + 0 <= $2 ORDER BY id LIMIT ${MAX_LINES}`;

export const examineBankLines: Job = {
  name: 'examine-bank-lines',
  wakeOn: [
    'bank_import.completed',
    'bank_line.resolved',
    'bank_line.matched',
    'bank_rule.created',
    'bank_rule.updated',
  ],
  concurrency: 4,

  // A line that is dated ahead waits for its day.
  findDue: ({ database, clock }) =>
    queryAllTenants(
      database,
      `SELECT tenants.id AS "tenantId" FROM tenants
       JOIN (SELECT tenant_id, min(booked_on) AS day FROM bank_lines WHERE NOT is_examined GROUP BY tenant_id) AS due
         ON due.tenant_id = tenants.id
       WHERE day <= ($1::timestamptz AT TIME ZONE 'UTC')::date + 1`,
      [clock()],
    ),

  run: async ({ writer }, { tenantId }) => ((await examineSomeLines(writer, tenantId)) ? 'now' : undefined),
};

/** False if none was left. */
export async function examineSomeLines(writer: Writer, tenantId: string): Promise<boolean> {
  const { result, userErrors } = await writer.submit(serverTask(tenantId, 'banking'), examineNextLines, {});
  const unexpected = userErrors.find(({ message }) => message !== NOTHING_LEFT);
  if (unexpected) throw new Error(`A certain match was refused: ${unexpected.message}`);
  return result !== undefined;
}

const NOTHING_LEFT = 'No line is left to examine.';

const examineNextLines: Operation<object, { examined: number }> = {
  name: 'examineBankLines',
  returns: {},

  async decide(books) {
    const batch = await nextBatch(books);
    // Unlike a result, the server's own refusal is not stored.
    if (!batch[0]) throw new Refusal('NOT_FOUND', [], NOTHING_LEFT);
    const account = present(await books.transaction.find(BankAccount, batch[0].bankAccountId));

    for (const line of batch) books.update(line, { isExamined: true });

    const lines = batch.filter((line) => line.status === 'UNMATCHED' && !line.wasUndone && !line.duplicateOfId);
    if (lines.length > 0) {
      const certain = await CertainPayments.load(books.transaction, account, lines);
      const links = await bookPayments(books, account, lines, certain);
      await bookByRules(
        books,
        account,
        lines.filter((line) => line.status === 'UNMATCHED' && !certain.namesAnInvoice(line)),
      );
      await reexamineLinesWaitingFor(books, links);
    }
    return { examined: batch.length };
  },
};

/** Of one account, so that a transfer is in the books before the line on its other side is looked at. */
async function nextBatch({ transaction, today }: Books): Promise<BankLine[]> {
  const due = await queryWithGenericPlan<{ id: string }>(transaction, NEXT_LINES, [transaction.tenantId, today]);
  const lines = await transaction.findAll(BankLine, 'id', pluck(due, 'id'));
  let characters = 0;
  return lines.filter(({ bankAccountId, text, items }) => {
    if (bankAccountId !== lines[0]?.bankAccountId || characters > MAX_CHARACTERS) return false;
    characters += text.length + (items ? JSON.stringify(items).length : 0);
    return true;
  });
}

async function bookPayments(
  books: Books,
  account: BankAccount,
  lines: BankLine[],
  certain: CertainPayments,
): Promise<Link[]> {
  const { accountCode, currency } = account;
  const booked = [];
  for (const line of lines) {
    const { plans, waitsFor } = certain.judge(line);
    books.update(line, { waitsForPaymentId: waitsFor?.id ?? null });
    if (!plans) continue;
    const parts = [];
    for (const plan of plans) {
      const { amount, counterpartyAccount: payerAccount } = plan.part;
      if (plan.existing) {
        parts.push({ payerAccount, existing: plan.existing });
        continue;
      }
      const input = {
        customerId: present(plan.invoices[0]).customerId,
        amount: toMoneyInput({ amount, currency }),
        externalId: newExternalId(books),
        receivedOn: firstOpenDay(books, line.bookedOn),
        accountCode,
        invoiceIds: pluck(plan.invoices, 'id'),
        separate: true,
      };
      const { payment } = await recordPayment.decide(books, input, certain.forNewPayments);
      parts.push({ payerAccount, payment });
    }
    booked.push({ line, parts });
  }

  const postings = stagedPostings(books, account);
  return booked.flatMap(({ line, parts }) => {
    const links = parts.map(({ payerAccount, existing, payment }): Link => {
      if (existing) return { entry: postingOf(existing), payment: existing, payerAccount };
      const entry = present(postings.get(payment.transactionSequence));
      return { entry, booked: { as: 'PAYMENT', id: payment.id }, payment, payerAccount };
    });
    stageMatch(books, line, links, 'CERTAIN');
    return links;
  });
}

/** Only where the rules agree, the day is open, and the books do not seem to have the money already. */
async function bookByRules(books: Books, account: BankAccount, lines: BankLine[]): Promise<void> {
  if (lines.length === 0) return;
  const { transaction } = books;
  const fitting = rulesFor(account, await findRules(transaction));
  const ruled = lines.flatMap((line) => {
    const rules = fitting(line);
    const rule = rules.find(({ isAutomatic }) => isAutomatic);
    const isClear = rule && rules.every(({ accountCode }) => accountCode === rule.accountCode);
    return isClear && !line.isReturn && firstOpenDay(books, line.bookedOn) === line.bookedOn ? [{ line, rule }] : [];
  });
  if (ruled.length === 0) return;

  await books.staging.writeStep();
  const around = ruled.map(({ line }) => line.bookedOn);
  const open = await findOpenPostings(transaction, account, {
    around,
    days: FEW_DAYS,
    amounts: ruled.map(({ line }) => line.amount),
  });
  const entries = ruled
    .filter(
      ({ line }) =>
        !open.some((each) => each.amount === line.amount && daysApart(each.effectiveOn, line.bookedOn) <= FEW_DAYS),
    )
    .map(({ line, rule }) => {
      const splits = [{ accountCode: rule.accountCode, amount: line.amount }];
      return { line, rule, input: journalEntry(account, splits, describeLine(line), line.bookedOn) };
    });
  const loaded = present(await postTransaction.load?.(transaction, pluck(entries, 'input'), Promise.resolve(books)));
  const posted = [];
  for (const { input, ...entry } of entries)
    posted.push({ ...entry, ...(await postTransaction.decide(books, input, loaded)) });

  const postings = stagedPostings(books, account);
  for (const {
    line,
    rule,
    transaction: { id, sequence },
  } of posted) {
    stageMatch(books, line, [{ entry: present(postings.get(sequence)), booked: { as: 'ENTRY', id } }], 'RULE', rule.id);
  }
}
