import type { Command } from 'commander';
import { ImportSpreadsheetInput } from '../../features/moving-in/api/import.inputs';
import { type Checked, checkFile } from '../../features/moving-in/check-file';
import { finishImport } from '../../features/moving-in/finish-import';
import { importSpreadsheet } from '../../features/moving-in/import-spreadsheet';
import type { RowReport } from '../../features/moving-in/importer';
import { describeRow } from '../../features/moving-in/slices';
import {
  type Counts,
  type ImportKind,
  rowsDone,
  type SpreadsheetImport,
} from '../../features/moving-in/spreadsheet-import.entity';
import { type Currency, parseCurrency } from '../../platform/values/currency';
import { type Day, parseDay } from '../../platform/values/dates';
import { BadInputError } from '../../platform/values/errors';
import { describeMoney } from '../../platform/values/money';
import { inputErrorsOf } from '../../platform/writer/input-errors';
import { clearProgress, showProgress } from '../progress';
import { describeLayout, fileCommand, type FileOptions, refuseWith, type UploadedFile, withFile } from './file-command';

interface MovingOptions extends FileOptions {
  on?: Day;
  currency?: Currency;
  country?: string;
  reminders?: boolean;
  acceptDifference?: boolean;
  skipBadRows?: boolean;
}

const OWN_OPTIONS = { acceptsDifference: '--accept-difference', country: '--country' };
const SKIP_BAD_ROWS = ['--skip-bad-rows', 'import the other rows although some are bad'] as const;

export const movingInCommands = [
  importing('CUSTOMERS', fileCommand('customers', 'import customers from CSV'))
    .option('--country <code>', 'the country of addresses that name none')
    .option(...SKIP_BAD_ROWS),
  importing('OPEN_INVOICES', posting(fileCommand('invoices', "import open invoices and customers' credit from CSV")))
    .option('--reminders', 'opt the invoices in to overdue reminders')
    .option(...SKIP_BAD_ROWS),
  importing('OPENING_BALANCES', posting(fileCommand('balances', 'import a trial balance from CSV'))).option(
    '--accept-difference',
    'post a difference between debits and credits to opening-balances',
  ),
];

function posting(command: Command): Command {
  return command
    .requiredOption('--on <day>', "the old system's last day, as YYYY-MM-DD", parseDay)
    .option('--currency <code>', "the currency of amounts that name none (default: the tenant's)", parseCurrency);
}

function importing(kind: ImportKind, command: Command): Command {
  return command.action((path: string, options: MovingOptions) =>
    withFile(path, options, async (file) => {
      const { on: effectiveOn, currency, country, reminders, acceptDifference, skipBadRows } = options;
      const choices = { sendsReminders: reminders, acceptsDifference: acceptDifference, skipsBadRows: skipBadRows };
      const input = Object.assign(new ImportSpreadsheetInput(), {
        kind,
        ...file.input,
        effectiveOn,
        currency,
        country,
        ...choices,
      });
      const checked = await check(file, input, options.dryRun ?? false);
      if (options.dryRun) console.log(`Would add ${describeCounts(checked)}.`);
      else await write(file, input, checked);
    }),
  );
}

async function check(
  { services, principal }: UploadedFile,
  input: ImportSpreadsheetInput,
  isDryRun: boolean,
): Promise<Checked> {
  const inputErrors = inputErrorsOf(importSpreadsheet, input);
  if (inputErrors.length > 0) refuseWith(inputErrors, OWN_OPTIONS);

  let count = 0;
  const checked = await checkFile(services, principal.tenantId, input, (rows) => {
    clearProgress();
    for (const row of rows) {
      if (row.outcome === 'BAD') console.error(describeRow(row));
      else if (isDryRun) console.log(describeOutcome(row));
    }
    showProgress(`checked ${(count += rows.length)} rows`);
  });
  clearProgress();
  if (isDryRun && checked.sheet) console.log(describeLayout(checked.sheet));
  if (checked.fileProblems.length > 0 || checked.badRows.length > 0) refuseWith(checked.fileProblems, OWN_OPTIONS);
  for (const note of checked.notes) console.log(note);
  for (const [currency, { debit, credit }] of checked.totals) {
    console.log(
      `Its debits are ${describeMoney(debit, currency)}, and its credits ${describeMoney(credit, currency)}.`,
    );
  }
  return checked;
}

async function write(
  { services, principal }: UploadedFile,
  input: ImportSpreadsheetInput,
  checked: Checked,
): Promise<void> {
  const alreadyChecked = { ...importSpreadsheet, prepare: () => Promise.resolve(checked) };
  const { result, userErrors } = await services.writer.submit(principal, alreadyChecked, input);
  if (!result) refuseWith(userErrors, OWN_OPTIONS);

  const onProgress = (record: SpreadsheetImport): void =>
    showProgress(`wrote ${rowsDone(record)} of ${record.rowCount} rows`);
  const record = await finishImport(services, result.import, { onProgress }).finally(clearProgress);
  console.log(`Added ${describeCounts(record)}.`);
  if (record.status === 'COMPLETED' && record.bad <= checked.bad) return;
  for (const { message } of record.problems) console.error(message);
  throw new BadInputError('Not every row was imported, since the books changed meanwhile.');
}

function describeOutcome({ outcome, amount, details, message, ...row }: RowReport): string {
  const parts = [outcome.toLowerCase(), amount && describeMoney(amount.amount, amount.currency), details, message];
  return describeRow({ ...row, outcome, message: parts.filter(Boolean).join(' · ') });
}

function describeCounts({ added, known, skipped, bad }: Counts): string {
  return `${added} of ${added + known + skipped + bad} rows: ${known} known already, ${skipped} skipped, ${bad} bad`;
}
