// Books what is certain, a short batch of lines to a commit. A line is marked in the commit that books it, so neither a
// crash nor a second worker can make that happen twice, or not at all.
import { serverTask } from '../../../platform/access/principal';
import { queryWithGenericPlan } from '../../../platform/database/planner';
import { type Job, queryAllTenants } from '../../../platform/jobs/job';
import { chunksOf, pluck, present } from '../../../platform/values/collections';
import { addDays, dayIn } from '../../../platform/values/dates';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import type { Writer } from '../../../platform/writer/writer';
import { BankAccount } from '../bank-account.entity';
import { BankLine } from '../bank-line.entity';
import { bookByRules } from './book-by-rules';
import { bookCertain } from './book-certain';
import { CertainPayments } from './certain-payments';
import { type Link, reexamineLinesWaitingFor } from './matches';

const MAX_LINES = 400;
/** PostgreSQL writes so many while the next are decided. */
const LINES_AT_ONCE = 100;
/** Of the batch's texts. A line that names many invoices, or has many items, is as much work as many lines. */
const MAX_CHARACTERS = 80_000;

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

  // A line that is dated ahead waits for its day, which no time zone reaches more than a day before UTC.
  findDue: ({ database, clock }) =>
    queryAllTenants(
      database,
      'SELECT DISTINCT tenant_id AS "tenantId" FROM bank_lines WHERE NOT is_examined AND booked_on + 0 <= $1',
      [addDays(dayIn('UTC', clock()), 1)],
    ),

  run: async ({ writer }, { tenantId }) => ((await examineSomeLines(writer, tenantId)) ? 'now' : undefined),
};

/** False if none was left. */
export async function examineSomeLines(writer: Writer, tenantId: string): Promise<boolean> {
  const { result } = await writer.submit(serverTask(tenantId, 'banking'), examineNextLines, {});
  return result !== undefined;
}

const examineNextLines: Operation<object, object> = {
  name: 'examineBankLines',
  returns: {},

  async decide(books) {
    const batch = await nextBatch(books);
    // Unlike a result, the server's own refusal is not stored.
    if (batch.length === 0) throw new Refusal('NOT_FOUND', [], 'No line is left to examine.');
    await examine(books, batch).catch((cause: unknown) => {
      // What is certain cannot be refused. If it is, the rows that have been sent must roll back.
      throw cause instanceof Refusal ? new Error('A certain match was refused', { cause }) : cause;
    });
    return {};
  },
};

async function examine(books: Books, batch: BankLine[]): Promise<void> {
  const isWaiting = (line: BankLine): boolean => line.status === 'UNMATCHED' && !line.wasUndone && !line.duplicateOfId;
  for (const line of batch) if (!isWaiting(line)) books.update(line, { isExamined: true });
  const lines = batch.filter(isWaiting);
  if (!lines[0]) return;

  const account = present(await books.transaction.find(BankAccount, lines[0].bankAccountId));
  const certain = await CertainPayments.load(books.transaction, account, lines);
  const links: Link[] = [];
  for (const some of chunksOf(lines, LINES_AT_ONCE)) {
    links.push(...(await bookCertain(books, certain, some)));
    await books.staging.startWriting();
  }
  await bookByRules(
    books,
    account,
    lines.filter((line) => isWaiting(line) && !certain.namesAnInvoice(line)),
  );
  await reexamineLinesWaitingFor(books, links);
}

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
