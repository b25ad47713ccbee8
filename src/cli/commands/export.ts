import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import '../../features';
import { serverTask } from '../../platform/access/principal';
import { beginExport } from '../../platform/exports/export';
import { listParametersOf, readExportParameters } from '../../platform/exports/parameters';
import { declared } from '../../platform/features';
import { groupBy, pluck } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import { readConfiguration } from '../configuration';
import { withExistingBooks } from '../database-access';
import { clearProgress, showProgress } from '../progress';
import { readKeyring } from '../secret-keys';

interface ExportOptions {
  tenant: string;
  format: string;
  records: string;
  [parameter: string]: string;
}

export const exportCommand = new Command('export')
  .description(`write one of a tenant's exports to standard output: ${exportNames()}`)
  .requiredOption('--tenant <id>', 'whose books')
  .option('--format <format>', "the part of the export's name after the dot", 'csv')
  .option('--records <records>', 'the part before it', 'journal')
  .option('--from <day>', 'only records dated on or after this day, as YYYY-MM-DD')
  .option('--through <day>', 'only records dated on or before this day')
  .option('--spreadsheet <locale>', 'CSV that Excel opens rightly in this locale, such as de-DE')
  .action(write);

const listParameters = declared('exports').flatMap(({ noun, list }) =>
  list ? listParametersOf(list).map((parameter) => ({ ...parameter, noun })) : [],
);
for (const [name, uses] of groupBy(listParameters, (parameter) => parameter.name)) {
  const meanings = [...groupBy(uses, ({ description }) => description)].map(
    ([description, same]) => `${[...new Set(pluck(same, 'noun'))].join(' and ')}: ${description}`,
  );
  exportCommand.option(
    `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} <value>`,
    meanings.join(' '),
  );
}

async function write({ tenant, format, records, ...given }: ExportOptions): Promise<void> {
  const name = `${records}.${format}`.toLowerCase();
  const file = declared('exports').find((each) => each.name === name);
  if (!file) throw new BadInputError(`Cannot export ${records} as ${format}. The exports are ${exportNames()}.`);
  const parameters = readExportParameters(file, given);
  // Progress would be mixed into an export that goes to the same terminal.
  const onProgress = process.stdout.isTTY ? undefined : (count: number) => showProgress(`${count} ${file.noun}`);

  await withExistingBooks(async (database) => {
    const principal = serverTask(tenant.trim(), 'operator');
    const settings = readConfiguration();
    const services = { settings, keyring: await readKeyring(settings.secretKeys) };
    const chunks = await beginExport(database, file, { ...parameters, principal, services, onProgress });
    await pipeline(chunks, process.stdout, { end: false }).finally(clearProgress);
  }).catch((error: unknown) => {
    // The reader, such as `head`, has all it wants.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  });
}

function exportNames(): string {
  return pluck(declared('exports'), 'name').join(', ');
}
