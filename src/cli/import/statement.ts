import { basename } from 'node:path';
import { isSameAccount } from '../../features/banking/account-numbers';
import { BankAccount } from '../../features/banking/bank-account.entity';
import { BankHistory } from '../../features/banking/bank-history';
import { importBankStatement } from '../../features/banking/importing/import-bank-statement';
import { sortLines } from '../../features/banking/importing/sort-lines';
import { countWaitingLines, type LineCounts } from '../../features/banking/line-counts';
import { examineSomeLines } from '../../features/banking/matching/examine-lines';
import { readForAccount } from '../../features/banking/read-for-account';
import { findUpload } from '../../features/uploads/store';
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { dayIn } from '../../platform/values/dates';
import { BadInputError } from '../../platform/values/errors';
import { describeMoney } from '../../platform/values/money';
import { Tenant } from '../../platform/writer/tenant.entity';
import { clearProgress, showProgress } from '../progress';
import { describeLayout, fileCommand, type FileOptions, refuseWith, type UploadedFile, withFile } from './file-command';

interface StatementOptions extends FileOptions {
  bankAccount?: string;
  skipOtherAccounts?: boolean;
}

const OWN_OPTIONS = { bankAccountId: '--bank-account', skipOtherAccounts: '--skip-other-accounts' };

export const statementCommand = fileCommand('statement', 'import a bank statement, and book its certain matches')
  .option('--bank-account <account>', 'its id, name or number, if the tenant has several')
  .option('--skip-other-accounts', "for a file that also holds other accounts' statements")
  .action((path: string, options: StatementOptions) =>
    withFile(path, options, async (file) => {
      const bankAccount = await read(file, (transaction) => chooseBankAccount(transaction, options.bankAccount));
      if (options.dryRun) return preview(file, bankAccount, options);
      await store(file, bankAccount, options, basename(path));
      await bookCertainMatches(file, bankAccount);
      await printState(file, bankAccount);
    }),
  );

async function preview(file: UploadedFile, bankAccount: BankAccount, options: StatementOptions): Promise<void> {
  await read(file, async (transaction) => {
    const upload = present(await findUpload(transaction, file.input.uploadId));
    const choices = { ...file.input, skipOtherAccounts: options.skipOtherAccounts };
    const reading = await readForAccount(transaction, upload, bankAccount, choices);
    if (reading.csv?.sheet) console.log(describeLayout(reading.csv.sheet));
    if (reading.problems.length > 0) refuseWith(reading.problems, OWN_OPTIONS);

    const { added, known, possibleDuplicates } = await sortLines(transaction, bankAccount, reading);
    for (const { facts } of added) {
      const amount = describeMoney(facts.amount, bankAccount.currency);
      console.log([facts.bookedOn, amount, facts.counterparty, facts.text].filter(Boolean).join(' · '));
    }
    console.log(`Would add ${describeCounts({ added: added.length, known, possibleDuplicates })}.`);
  });
}

async function store(
  { services, principal, input }: UploadedFile,
  { id: bankAccountId }: BankAccount,
  { skipOtherAccounts }: StatementOptions,
  fileName: string,
): Promise<void> {
  showProgress('importing');
  const whole = { ...input, bankAccountId, fileName, skipOtherAccounts };
  const { result, userErrors } = await services.writer.submit(principal, importBankStatement, whole);
  if (!result) refuseWith(userErrors, OWN_OPTIONS);
  clearProgress();
  console.log(`Added ${describeCounts(result)}.`);
}

/** There may be no worker to do it. If there is one, the two take turns. */
async function bookCertainMatches(file: UploadedFile, bankAccount: BankAccount): Promise<void> {
  while (await examineSomeLines(file.services.writer, file.principal.tenantId)) {
    if (process.stderr.isTTY) showProgress(`matching, ${(await countLines(file, bankAccount)).toExamine} lines to go`);
  }
  clearProgress();
}

async function printState(file: UploadedFile, bankAccount: BankAccount): Promise<void> {
  const { id, name, currency } = bankAccount;
  console.log(`Unmatched lines in ${name}: ${(await countLines(file, bankAccount)).unmatched}.`);
  const history = await read(file, (transaction) => BankHistory.load(transaction, id));
  for (const { from, through, missing } of history.gaps()) {
    console.log(
      `Lines that add up to ${describeMoney(missing, currency)} are missing from ${from} through ${through}.`,
    );
  }
}

function describeCounts(counts: { added: number; known: number; possibleDuplicates: number }): string {
  const { added, known, possibleDuplicates } = counts;
  const waiting = possibleDuplicates > 0 ? `, ${possibleDuplicates} waiting as possible duplicates` : '';
  return `${added} of ${added + known} lines: ${known} known already${waiting}`;
}

async function chooseBankAccount(transaction: Transaction, wanted: string | undefined): Promise<BankAccount> {
  const all = await transaction.select(BankAccount).andWhere('item.archived_at IS NULL').orderBy('item.id').getMany();
  if (all.length === 0)
    throw new BadInputError('This tenant has no bank account. Add one in the dashboard or the API.');
  const text = wanted?.trim().toLowerCase();
  const named = all.filter(({ id, name }) => text === undefined || id === text || name.toLowerCase() === text);
  const [only, second] = named[0] ? named : all.filter(({ number }) => number && text && isSameAccount(number, text));
  if (only && !second) return only;
  const choices = all.map(({ id, name, currency }) => `${id} (${name}, ${currency})`);
  throw new BadInputError(`--bank-account must name one of: ${choices.join(', ')}.`);
}

function countLines(file: UploadedFile, { id }: BankAccount): Promise<LineCounts> {
  return read(file, async (transaction) => {
    const { timeZone } = await transaction.getOwn(Tenant);
    return (await countWaitingLines(transaction, dayIn(timeZone, file.services.clock())))(id);
  });
}

function read<Result>(file: UploadedFile, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
  return file.services.database.run('scan', file.principal.tenantId, work);
}
