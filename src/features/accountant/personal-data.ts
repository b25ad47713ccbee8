import type { Holding } from '../../platform/personal-data';
import { THEIR_CREDIT_NOTES } from '../credit-notes/personal-data';
import { THEIR_INVOICES } from '../invoices/personal-data';
import { documentFiles } from './archived-documents';

/** The PDFs and e-invoices, as the archive has them. */
export const personalData = [
  documentsIn('invoices', `${THEIR_INVOICES} AND series_number IS NOT NULL`),
  documentsIn('credit-notes', THEIR_CREDIT_NOTES),
];

function documentsIn(folder: string, records: string): Holding {
  return {
    name: `files of ${folder}`,
    records,
    files: (services, tenantId, ids) =>
      documentFiles(
        services,
        tenantId,
        ids.map((id) => ({ id, folder })),
      ),
  };
}
