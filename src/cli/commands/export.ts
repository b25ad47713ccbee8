import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { beginExport, type ExportName, EXPORTS } from '../../reports/export/export';
import { BadInputError } from '../../values/errors';
import { withExistingBooks } from '../existing-books';
import { clearProgress, showProgress } from '../progress';

interface ExportOptions {
  tenant: string;
  format: string;
  records: string;
}

export function exportCommand(): Command {
  return new Command('export')
    .description("write a tenant's journal, invoices or payments to standard output")
    .requiredOption('--tenant <id>', 'whose books')
    .option('--format <format>', 'csv, or for the journal also hledger', 'csv')
    .option('--records <records>', 'journal, invoices or payments', 'journal')
    .action(write);
}

async function write({ tenant, format, records }: ExportOptions): Promise<void> {
  const name = `${records}.${format}`.toLowerCase();
  if (!(name in EXPORTS)) {
    throw new BadInputError(
      `Cannot export ${records} as ${format}. The journal comes as csv or hledger, and invoices and payments as csv.`,
    );
  }
  const noun = name.startsWith('journal') ? 'transactions' : records;
  // Progress would be mixed into an export that goes to the same terminal.
  const onProgress = process.stdout.isTTY ? undefined : (count: number) => showProgress(`${count} ${noun}`);

  await withExistingBooks(async (database) => {
    const chunks = await beginExport(database, name as ExportName, { tenantId: tenant.trim(), onProgress });
    await pipeline(chunks, process.stdout, { end: false }).finally(clearProgress);
  }).catch((error: unknown) => {
    // The reader, such as `head`, has all it wants.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  });
}
