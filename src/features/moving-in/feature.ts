import type { Feature } from '../../platform/features';
import * as importApi from './api/import.resolver';
import { finishImports } from './finish-import';
import { ImportedRow } from './imported-row.entity';
import { CREDIT_BROUGHT_FORWARD } from './invoices/bring-credit';
import { SpreadsheetImport } from './spreadsheet-import.entity';

export const movingIn: Feature = {
  entities: [SpreadsheetImport, ImportedRow],
  resolvers: [importApi],
  eventTypes: ['spreadsheet_import.started', 'spreadsheet_import.completed', 'spreadsheet_import.stopped'],
  accounts: [CREDIT_BROUGHT_FORWARD],
  jobs: [finishImports],
  visibility: { records: [{ entity: SpreadsheetImport, role: 'READER' }] },
};
