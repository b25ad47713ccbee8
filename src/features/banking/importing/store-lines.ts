// What an import writes before it takes the tenant's lock.
import { adopt, create } from '../../../platform/database/entity';
import type { Transaction } from '../../../platform/database/transaction';
import type { Services } from '../../../platform/services';
import { makeId, nextTick, tickOf } from '../../../platform/values/ids';
import { withinLimit } from '../../../platform/values/money';
import type { BankAccount } from '../bank-account.entity';
import { BankImport } from '../bank-import.entity';
import { BankLine, toStoredItems } from '../bank-line.entity';
import { BankStatement } from '../bank-statement.entity';
import type { StatementLine } from '../statements/statement';
import { periodOf } from './join-statements';
import { endProgress, reportProgress } from './progress';
import type { SortedLine, SortedLines } from './sort-lines';

const ROWS_AT_ONCE = 2_000;

/** A tenant's imports take turns. So each sees all earlier lines, and lines' ids rise in the order of commits. */
export async function lockImports(transaction: Transaction): Promise<void> {
  await transaction.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [
    `quittance imports ${transaction.tenantId}`,
  ]);
}

/** Gives the id of the import that they belong to. */
export async function storeLines(
  transaction: Transaction,
  services: Pick<Services, 'database' | 'clock'>,
  bankAccount: BankAccount,
  { statements, added }: SortedLines,
): Promise<string> {
  const { tenantId, id: bankAccountId, currency } = bankAccount;
  const newId = await idMaker(transaction, services.clock());
  for (const line of added) line.id = newId(BankLine);
  const periods = statements
    .flatMap((each) => periodOf(each) ?? [])
    .map((each) => [newId(BankStatement), each] as const);
  const importId = newId(BankImport);

  for (const [, { total }] of periods) withinLimit(total, currency, ['uploadId']);
  await transaction.insert(
    BankStatement,
    periods.map(([id, period]) =>
      create(BankStatement, { tenantId, id, bankAccountId, importId, ...period, isWithdrawn: false }),
    ),
  );
  for (let stored = 0; stored < added.length; stored += ROWS_AT_ONCE) {
    const rows = added.slice(stored, stored + ROWS_AT_ONCE).map((line) => rowOf(line, bankAccount, importId));
    await Promise.all([
      transaction.insert(BankLine, rows),
      added.length > ROWS_AT_ONCE && reportProgress(services, bankAccount, { stored, total: added.length }),
    ]);
  }
  await endProgress(transaction, bankAccount);
  return importId;
}

/** As `Books.newId`, but under the lock for imports. An import's own id is the last that it makes. */
async function idMaker(transaction: Transaction, now: Date): Promise<(entity: { idPrefix: string }) => string> {
  const last = await transaction.select(BankImport).orderBy('item.id', 'DESC').limit(1).getOne();
  let tick = last ? tickOf(last.id) : 0n;
  return ({ idPrefix }) => {
    tick = nextTick(tick, now);
    return makeId(idPrefix, tick);
  };
}

function rowOf(line: SortedLine<StatementLine>, bankAccount: BankAccount, importId: string): BankLine {
  const { facts } = line;
  const original = line.original as SortedLine | undefined;
  const row: Readonly<BankLine> = {
    tenantId: bankAccount.tenantId,
    id: line.id,
    bankAccountId: bankAccount.id,
    importId,
    format: line.source.format,
    bookedOn: facts.bookedOn,
    valueOn: facts.valueOn,
    amount: facts.amount,
    currency: bankAccount.currency,
    text: facts.text,
    counterparty: facts.counterparty,
    counterpartyAccount: facts.counterpartyAccount,
    bankReference: facts.bankReference,
    endToEndId: facts.endToEndId,
    isReturn: facts.isReturn,
    charges: facts.charges,
    instructedAmount: facts.instructed?.amount ?? null,
    instructedCurrency: facts.instructed?.currency ?? null,
    items: toStoredItems(facts.items),
    contentHash: line.contentHash,
    occurrence: line.occurrence,
    status: 'UNMATCHED',
    isExamined: original !== undefined,
    wasUndone: false,
    waitsForPaymentId: null,
    duplicateOfId: original?.id ?? null,
  };
  return adopt(BankLine, row);
}
