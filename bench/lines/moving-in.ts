import { randomUUID } from 'node:crypto';
import { importSpreadsheet } from '../../src/features/moving-in/import-spreadsheet';
import type { ImportKind } from '../../src/features/moving-in/spreadsheet-import.entity';
import { storeUpload } from '../../src/features/uploads/store';
import { range } from '../load';
import { daysAgo, type Line, type Lines } from './line';
import type { Scene } from './scene';

/** Ten times as many are still one slice, so the mutation's time is the whole import's. */
const ROWS = 25;

const FILES: Record<ImportKind, { header: string; row: (name: string, scene: Scene) => string }> = {
  CUSTOMERS: { header: 'Name,Email,City,Country', row: (name) => `${name},${name}@example.com,Bern,Switzerland` },
  OPEN_INVOICES: {
    header: 'Number,Customer id,Date,Amount due',
    row: (name, scene) => `${name},${scene.nextCustomerId()},${daysAgo(40)},100.00`,
  },
  OPENING_BALANCES: { header: 'Account,Type,Debit', row: (name) => `Account ${name},Asset,100.00` },
};

/** Its rows are new to the books. */
function aFile(scene: Scene, kind: ImportKind, usualRows = ROWS): Promise<string> {
  const { header, row } = FILES[kind];
  const rows = range(scene.sized(usualRows)).map(() => row(`x${randomUUID()}`, scene));
  const services = { database: scene.books.database, clock: () => new Date() };
  return storeUpload(services, scene.firm.tenantId, Buffer.from([header, ...rows].join('\n')));
}

function anImport(kind: ImportKind, noun: string, rows = ROWS): Line {
  return {
    mutation: 'importSpreadsheet',
    label: `${rows} ${noun}`,
    grows: true,
    input: async (scene) => ({
      kind,
      uploadId: await aFile(scene, kind, rows),
      effectiveOn: daysAgo(0),
      acceptsDifference: true,
    }),
  };
}

export const movingIn: Lines = {
  async examples(scene) {
    const done = await scene.do(importSpreadsheet, { kind: 'CUSTOMERS', uploadId: await aFile(scene, 'CUSTOMERS', 1) });
    return { spreadsheetImportId: done.import.id, openInvoicesFileId: await aFile(scene, 'OPEN_INVOICES', 500) };
  },
  lines: [
    anImport('CUSTOMERS', 'customers'),
    anImport('OPEN_INVOICES', 'open invoices'),
    // A tenant's accounts are limited, and each call makes new ones.
    anImport('OPENING_BALANCES', 'opening balances', 2),
    {
      query: `previewSpreadsheetImport(input: { kind: OPEN_INVOICES, uploadId: $openInvoicesFileId, effectiveOn: "${daysAgo(0)}" }) { added rows(limit: 50) { line outcome } }`,
      label: '500 open invoices',
      grows: true,
    },
    { query: 'spreadsheetImport(id: $spreadsheetImportId) { status added }' },
    { query: 'spreadsheetImports { nodes { kind status added } }' },
  ],
};
