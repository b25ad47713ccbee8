import { Invoice } from '../../features/invoices/invoice.entity';
import { importSpreadsheet } from '../../features/moving-in/import-spreadsheet';
import type { ImportKind } from '../../features/moving-in/spreadsheet-import.entity';
import { storeUpload } from '../../features/uploads/store';
import type { Database } from '../../platform/database/database';
import { present } from '../../platform/values/collections';
import { addDays } from '../../platform/values/dates';
import type { DemoWriter } from './demo-writer';

/** Brings one customer, their open invoice and the balances over from the old system. Gives that invoice. */
export async function moveIn(database: Database, tenantId: string, writer: DemoWriter): Promise<Invoice> {
  const { today } = writer;
  async function importFile(kind: ImportKind, ...lines: string[]): Promise<void> {
    const uploadId = await storeUpload({ database, clock: () => new Date() }, tenantId, Buffer.from(lines.join('\n')));
    await writer.do(importSpreadsheet, { kind, uploadId, effectiveOn: today, sendsReminders: true });
  }

  await importFile(
    'CUSTOMERS',
    'Name,Email,Cc',
    'Vanishing Act Ltd,accounts@vanishing-act.example,liquidator@vanishing-act.example',
  );
  await importFile(
    'OPEN_INVOICES',
    'Invoice number,Customer,Invoice date,Due date,Amount due',
    `OLD-0917,Vanishing Act Ltd,${addDays(today, -40)},${addDays(today, -10)},640.00`,
  );
  await importFile(
    'OPENING_BALANCES',
    'Account name,Account type,Debit,Credit',
    'Cash,Asset,12000.00,',
    'Accounts receivable,Asset,640.00,',
    'Share capital,Equity,,12640.00',
  );
  const [invoice] = await database.run('read', tenantId, (each) => each.findAll(Invoice, 'number', ['OLD-0917']));
  return present(invoice);
}
