// What the commands that import a file share: their options, the upload, and how they tell of a layout and of problems.
import { readFile, stat } from 'node:fs/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import type {
  ColumnChoice,
  DateOrder,
  DecimalMark,
  LayoutChoices,
  Separator,
} from '../../features/spreadsheets/layout';
import { describeColumn } from '../../features/spreadsheets/mapping';
import type { SheetPreview } from '../../features/spreadsheets/sheet';
import { requireTenant } from '../../features/tenants/administration';
import { storeUpload } from '../../features/uploads/store';
import { type Principal, serverTask } from '../../platform/access/principal';
import type { Services } from '../../platform/services';
import { BadInputError } from '../../platform/values/errors';
import type { UserError } from '../../platform/values/refusal';
import { MAX_UPLOAD_MIB, MIB } from '../../platform/values/sizes';
import { clearProgress } from '../progress';
import { withServices } from '../services';

export interface FileOptions {
  tenant: string;
  dryRun?: boolean;
  encoding?: string;
  separator?: Separator;
  headerLine?: number;
  column?: ColumnChoice[];
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

export interface UploadedFile {
  services: Services;
  principal: Principal;
  input: { uploadId: string; encoding?: string; layout: LayoutChoices };
}

/** The option that answers a problem, by the end of the problem's field. */
const LAYOUT_OPTIONS = {
  encoding: '--encoding',
  columns: '--column',
  dateOrder: '--date-order',
  decimalMark: '--decimal-mark',
};

export function fileCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .argument('<file>')
    .requiredOption('--tenant <id>', 'whose books')
    .option('--dry-run', 'show how it is read and what it would add, and change nothing')
    .option('--encoding <name>', 'such as windows-1252, for a file that is not UTF-8')
    .addOption(choice('--separator', 'what stands between cells', ['comma', 'semicolon', 'tab', 'bar']))
    .option('--header-line <line>', 'the line of the headings, or 0 if there are none', wholeNumber)
    .option('--column <number=field>', 'what a column holds, such as 3=name; "3=" leaves it out', addColumn)
    .addOption(choice('--date-order', 'how to read 03/04/25', ['day-first', 'month-first', 'year-first']))
    .addOption(choice('--decimal-mark', 'what stands before decimals', ['point', 'comma']));
}

/** Stores the file as an upload of the tenant, and keeps the migrated database open for the work. */
export async function withFile(
  path: string,
  options: FileOptions,
  work: (file: UploadedFile) => Promise<void>,
): Promise<void> {
  const { tenant, encoding, separator, headerLine, column: columns, dateOrder, decimalMark } = options;
  if ((await stat(path)).size > MAX_UPLOAD_MIB * MIB) {
    throw new BadInputError(`${path} is larger than ${MAX_UPLOAD_MIB} MiB. Split it.`);
  }
  const principal = serverTask(tenant.trim(), 'operator');
  async function upload(services: Services): Promise<void> {
    await requireTenant(services.database, principal.tenantId);
    const uploadId = await storeUpload(services, principal.tenantId, await readFile(path));
    const layout = { separator, headerLine, columns, dateOrder, decimalMark };
    await work({ services, principal, input: { uploadId, encoding, layout } }).finally(clearProgress);
  }
  // This process sends no email, so it must not announce that it could.
  await withServices(upload, { mail: undefined });
}

/** A line for each column, with what it is taken for. */
export function describeLayout({ layout, headings, fields }: SheetPreview): string {
  const columns = layout.columns.map(
    ({ number, field }) => `${describeColumn({ number, heading: headings[number - 1] ?? '' })}: ${field ?? 'not used'}`,
  );
  return [...columns, `A column can be: ${fields.map(({ name }) => name).join(', ')}`].join('\n');
}

/** Lists the problems on standard error, each with the option that may answer it, and fails. */
export function refuseWith(problems: UserError[], ownOptions: Record<string, string> = {}): never {
  const options: Partial<Record<string, string>> = { ...LAYOUT_OPTIONS, ...ownOptions };
  clearProgress();
  for (const { message, field } of problems) {
    const option = options[field?.at(-1) ?? ''];
    console.error(option ? `${message} See ${option}.` : message);
  }
  throw new BadInputError('Nothing was imported.');
}

/** It gives the value as the API spells it. */
function choice(flag: string, description: string, values: string[]): Option {
  return new Option(`${flag} <${values.join('|')}>`, description).argParser((text) => {
    const value = text.toLowerCase().replaceAll('_', '-');
    if (!values.includes(value)) throw new InvalidArgumentError(`Choose from ${values.join(', ')}.`);
    return value.toUpperCase().replaceAll('-', '_');
  });
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function addColumn(text: string, earlier: ColumnChoice[] = []): ColumnChoice[] {
  const [, number, field] = /^([1-9]\d{0,3})=(\w+)?$/.exec(text) ?? [];
  if (!number) throw new InvalidArgumentError('Give the number of a column, from 1, and its field, such as 3=name.');
  return [...earlier, { number: Number(number), field: field ?? null }];
}
