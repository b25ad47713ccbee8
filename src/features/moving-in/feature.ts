import type { Feature } from '../../platform/features';
import * as importApi from './api/import.resolver';
import { finishImports } from './finish-import';
import { ImportedRow } from './imported-row.entity';
import { personalData } from './personal-data';
import { SpreadsheetImport } from './spreadsheet-import.entity';
import { verify } from './verify-rules';

export const movingIn: Feature = {
  entities: [SpreadsheetImport, ImportedRow],
  resolvers: [importApi],
  eventTypes: ['spreadsheet_import.started', 'spreadsheet_import.completed', 'spreadsheet_import.stopped'],
  jobs: [finishImports],
  verify,
  visibility: { records: [{ entity: SpreadsheetImport, role: 'READER' }] },
  personalData,
};
